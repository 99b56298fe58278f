// The actors and their ghosts. Only the view's own sources include this.
#pragma once

#include "app/view/model_layers.h"
#include "director/perform.h"

namespace cueline::view {

class CastView {
public:
    CastView(vtkRenderer& renderer, TextureCache& textures) : renderer_(renderer), textures_(textures) {}

    /// It has to outlive the calls to pose().
    void show(const director::Performance& performance);
    void pose(double time, bool with_ghosts);

private:
    using Models = std::vector<std::unique_ptr<ModelLayers>>;

    const std::shared_ptr<const motionlib::Skin>& skin(std::size_t actor);
    ModelLayers& dress(Models& models, std::size_t place, Layer::Finish finish, std::size_t actor);

    vtkRenderer& renderer_;
    TextureCache& textures_;
    const director::Performance* performance_ = nullptr;
    std::optional<std::pair<double, bool>> posed_;  ///< as pose() was last called
    Models bodies_;
    Models ghosts_;
    Layer shadows_{renderer_, Layer::Finish::ghost};  ///< on a level, where a flattened mesh would float
    std::vector<std::size_t> ghost_figures_;
    std::map<double, std::shared_ptr<const motionlib::Skin>> mannequins_;  ///< by height
};

}  // namespace cueline::view
