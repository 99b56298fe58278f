// The actors and their ghosts. Only the view's own sources include this.
#pragma once

#include "app/view/model_layers.h"
#include "director/perform.h"
#include "motionlib/people/person.h"

namespace cueline::view {

class CastView {
public:
    CastView(vtkRenderer& renderer, TextureCache& textures) : renderer_(renderer), textures_(textures) {}

    /// It has to outlive the calls to pose().
    void show(const director::Performance& performance);

    /// Each person is made as finely as their size through the camera calls for, in a picture that is so many
    /// pixels high.
    void pose(double time, bool with_ghosts, const Camera& camera, int pixels);

private:
    /// All that a skin is made from. A model stands for itself.
    using Look =
        std::tuple<std::shared_ptr<const motionlib::Skin>, scene::Appearance, double, motionlib::Detail>;

    struct Figure {
        std::shared_ptr<const motionlib::Skin> skin;
        std::unique_ptr<ModelLayers> layers;
        std::optional<double> time;  ///< at which it is posed
        Vec3 hips = Vec3::Zero();
    };

    /// Returns whether its layers are new.
    bool dress(Figure& figure, Layer::Finish finish, std::size_t actor, motionlib::Detail detail);
    void pose_actor(std::size_t actor, double time, const Camera& camera, int pixels);

    vtkRenderer& renderer_;
    TextureCache& textures_;
    const director::Performance* performance_ = nullptr;
    std::optional<double> time_;  ///< of the round shadows
    std::vector<Figure> bodies_;
    std::vector<Figure> ghosts_;
    Layer shadows_{renderer_, Layer::Finish::ghost};  ///< on a level, where a flattened mesh would float
    std::vector<std::size_t> ghost_figures_;
    std::map<Look, std::shared_ptr<const motionlib::Skin>> skins_;
};

}  // namespace cueline::view
