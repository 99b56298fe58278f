#include "app/studio/editing/edits.h"
#include "app/studio/editing/posing.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/dragging_tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

constexpr std::size_t most_dots = 60;

class PoseTool : public DraggingTool {
public:
    using DraggingTool::DraggingTool;

    QString hint() const override {
        return QObject::tr(
            "At the playhead, drag a dot to move it, or a limb to turn it. Drag a prop (Shift lifts it) or "
            "its ring; right-click to scale or hide it.");
    }

    bool shows_the_drawing() const override { return false; }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        const std::optional<Grip> under = is_dragging() ? std::nullopt : pick_grip(sight, pointer);
        const std::vector<Grip> grips = grips_of(sight);
        for (const Grip& grip : grips) {
            const bool is_near = under && under->actor == grip.actor;
            if (grips.size() <= most_dots || is_near)
                add_dot(feedback.markers, sight, grip.place, is_near && under->part == grip.part);
        }
        if (under) {
            if (!under->part) add_dot(feedback.markers, sight, under->pivot, true);
            const std::string& joint =
                sight.performance.take.body(under->actor).skeleton.joints[under->joint].name;
            feedback.caption = under->part ? QObject::tr("move the %1").arg(spoken(name_of(*under->part)))
                                           : QObject::tr("turn %1").arg(text_of(joint));
        }
        if (const std::optional<std::size_t> prop = selected_prop(sight)) {
            const Ring ring = ring_of(sight, *prop);
            add_mark(feedback.markers, ring.mark, ring.radius, radius,
                     ring.is_at(sight, pointer) ? view::palette::highlight : ring.color);
        }
        return feedback;
    }

private:
    std::optional<std::size_t> selected_prop(const Sight& sight) const {
        const scene::Key* key = entry_called(sight.scene.keys, document_.selection());
        return find_prop(sight.scene, key != nullptr ? key->of : document_.selection());
    }

    static Ring ring_of(const Sight& sight, std::size_t prop) {
        return ring_round(sight.performance.stage.set.props[prop],
                          sight.performance.take.prop(prop, sight.time));
    }

    Document::Change keying(const Sight& sight, const scene::Key& key) {
        return [this, sight, key](scene::Scene& scene, const grammar::ParseTree&) {
            made_ = set_key(scene, sight.performance, key, sight.time);
        };
    }

    void grab(const Sight& sight, const Vec2& pixel) override {
        before_ = document_.state();
        if (const std::optional<Grip> grip = pick_grip(sight, pixel)) {
            return start_slide(QObject::tr("Key a pose"), grip->place, Slide::facing,
                               [=, this](const Vec3& shift) {
                                   return keying(sight, key_for(sight, *grip, grip->place + shift));
                               });
        }
        if (const auto prop = selected_prop(sight); prop && ring_of(sight, *prop).is_at(sight, pixel)) {
            return start_turn(
                QObject::tr("Key a prop"), ring_of(sight, *prop).mark,
                [=, this](double facing) { return keying(sight, key_for(sight, *prop, {}, facing)); });
        }
        const std::optional<PropPick> pick = pick_prop(sight, pixel, true);
        document_.select(pick ? sight.scene.props[pick->prop].id : "");
        if (!pick) return;
        start_slide(QObject::tr("Key a prop"), pick->place, Slide::level, [=, this](const Vec3& shift) {
            return keying(sight, key_for(sight, pick->prop, ring_of(sight, pick->prop).mark.at + shift, {}));
        });
    }

    void dragged() override { document_.select(made_); }

    Document::State before_;  ///< what the sight of the drag refers to
    std::string made_;
};

}  // namespace

std::unique_ptr<Tool> make_pose_tool(Document& document, Playback& playback) {
    return std::make_unique<PoseTool>(document, playback);
}

}  // namespace cueline::studio
