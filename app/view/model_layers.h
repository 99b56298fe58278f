// Meshes on the screen, in as few layers as their materials allow. Only the view's own sources include this.
#pragma once

#include <deque>
#include <map>

#include "app/view/layer.h"
#include "motionlib/body/skin.h"

namespace cueline::view {

/// Gives each texture to the graphics card once.
class TextureCache {
public:
    vtkTexture& of(const scene::Material& material);

    /// Lets go of those that no layer shows.
    void sweep();

private:
    std::map<std::pair<std::shared_ptr<const scene::Texture>, bool>, vtkSmartPointer<vtkTexture>> textures_;
};

class ModelLayers {
public:
    /// A ghost is plain, in its owner's colour.
    ModelLayers(vtkRenderer& renderer, TextureCache& textures, Layer::Finish finish,
                std::shared_ptr<const scene::Meshes> meshes, scene::Color owner);

    bool shows(const scene::Meshes& meshes, scene::Color owner) const {
        return &meshes == meshes_.get() && owner == owner_;
    }

    void pose(const motionlib::PosedSkin& skin);

    /// `model.each(&Layer::set_visible, true)`.
    template <class Method, class... Arguments>
    void each(Method method, const Arguments&... arguments) {
        for (Layer& layer : layers_) std::invoke(method, layer, arguments...);
    }

private:
    std::shared_ptr<const scene::Meshes> meshes_;
    scene::Color owner_;
    std::deque<Layer> layers_;
    std::vector<std::vector<const scene::Mesh*>> members_;  ///< of each layer
};

}  // namespace cueline::view
