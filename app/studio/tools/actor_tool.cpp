#include "app/studio/editing/edits.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

class ActorTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr("Click on the floor to add an actor. Drag to say which way they face.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        std::optional<Vec3> floor = pick_floor(sight, pointer.pixel);
        // A vehicle hides floor that is well behind it.
        if (const std::optional<PropPick> pick = pick_prop(sight, pointer.pixel)) {
            const scene::StagedProp& prop = sight.performance.stage.set.props[pick->prop];
            if (!prop.kind->seats.empty()) floor = prop.start.mark.at;
        }
        if (floor && add({*floor, sight.camera.yaw}, false)) place_ = floor;
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        const std::optional<Vec3> floor = sight.camera.ray(pointer.pixel).hit_floor(place_ ? place_->y() : 0);
        if (!place_ || !floor || (sight.camera.project(*place_) - pointer.pixel).norm() < 2 * click_radius)
            return;
        add({*place_, scene::yaw_of(*floor - *place_)}, true);
    }

    void release(const Sight& /*sight*/) override { place_.reset(); }
    void cancel() override { place_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        if (const std::optional<Vec3> floor = pick_floor(sight, pointer)) {
            const scene::Mark mark = place_ ? sight.performance.stage.cast[sight.scene.actors.size() - 1].mark
                                            : scene::Mark{*floor, sight.camera.yaw};
            add_mark(feedback.markers, mark, 0.3, 0.8 * view::ink_radius(sight.camera),
                     view::palette::highlight);
        }
        return feedback;
    }

private:
    bool add(const scene::Mark& mark, bool amend) {
        return document_.edit(
            QObject::tr("Add an actor"),
            [&](scene::Scene& scene, const grammar::ParseTree& tree) {
                remember_attachments(scene, tree);
                add_actor(scene, mark);
                seat_actor(scene.actors.back(), document_.performance().stage.set);
            },
            amend);
    }

    std::optional<Vec3> place_;
};

}  // namespace

std::unique_ptr<Tool> make_actor_tool(Document& document, Playback& playback) {
    return std::make_unique<ActorTool>(document, playback);
}

}  // namespace cueline::studio
