// The actors and their ghosts. Only the view's own sources include this.
#pragma once

#include "app/view/layer.h"
#include "app/view/paint/tableau.h"
#include "app/view/stage_view.h"
#include "motionlib/people/person.h"

namespace cueline::view {

class CastView {
public:
    CastView(vtkRenderer& renderer, TextureCache& textures) : renderer_(renderer), textures_(textures) {}

    /// It has to outlive the calls that follow.
    void show(const director::Performance& performance);

    /// Besides those of the drawing, and in place of the last that was added.
    void add_ghost(const std::optional<grammar::Figure>& figure) { added_figure_ = figure; }
    /// Returns whether they are others than before.
    bool stand_in(StandIns stand_ins);

    /// Each person is made as finely as their size through the camera calls for, in a picture that is so many
    /// pixels high.
    std::vector<Item> pose(double time, const Camera& camera, int pixels);

    /// After pose(), as a ghost makes way for its actor. The one that was added is shown in any case.
    void show_ghosts(bool shown, const Camera& camera);

private:
    /// All that a skin is made from. A model stands for itself.
    using Look =
        std::tuple<std::shared_ptr<const motionlib::Skin>, scene::Appearance, double, motionlib::Detail>;

    struct Figure {
        std::shared_ptr<const motionlib::Skin> skin;
        std::unique_ptr<Model> model;
        std::optional<double> time;  ///< at which it is posed
        Vec3 hips = Vec3::Zero();
    };
    struct Ghost {
        std::shared_ptr<const motionlib::Skin> skin;
        std::unique_ptr<Layer> layer;
        scene::Fingerprint posed_as{};
    };

    const std::shared_ptr<const motionlib::Skin>& skin_for(std::size_t actor, motionlib::Detail detail);

    /// False if they are not there, or cannot be seen.
    bool pose_actor(std::size_t actor, double time, const Camera& camera, int pixels);
    void pose_ghost(Ghost& ghost, const grammar::Figure* figure, const Camera& camera);

    vtkRenderer& renderer_;
    TextureCache& textures_;
    const director::Performance* performance_ = nullptr;
    std::vector<Figure> bodies_;
    std::map<std::size_t, Ghost> ghosts_;  ///< by figure
    Ghost added_ghost_;
    std::optional<grammar::Figure> added_figure_;
    StandIns stand_ins_;
    std::map<Look, std::shared_ptr<const motionlib::Skin>> skins_;
};

}  // namespace cueline::view
