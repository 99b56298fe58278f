#include "app/studio/editing/action_line.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/performing.h"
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
            "Draw a line through a figure, from beside it or with Ctrl, or out from a shoulder or a hip. "
            "Drag a dot, a limb, a prop (Shift lifts it) or its ring.");
    }

    bool shows_the_drawing() const override { return false; }

    void press(const Sight& sight, const PenSample& pointer) override {
        // Shift adds, as Ctrl does, but on a prop it lifts.
        const bool insists = pointer.adds && (!pointer.air || pick_grip(sight, pointer.pixel));
        insists || root_at(sight, pointer.pixel) ? playback_.pause() : DraggingTool::press(sight, pointer);
        if (!is_dragging()) line_ = {pointer};
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        DraggingTool::drag(sight, pointer);
        add_sample(line_, pointer);
    }

    void release(const Sight& sight) override {
        if (!is_click(line_)) follow_line(sight);
        DraggingTool::release(sight);
    }

    void cancel() override {
        DraggingTool::cancel();
        line_.clear();
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        if (!is_click(line_)) return line_so_far(sight);
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        const std::optional<LimbRoot> root = is_dragging() ? std::nullopt : root_at(sight, pointer);
        if (root) {
            add_dot(feedback.markers, sight, root->place, true);
            feedback.caption = QObject::tr("draw the %1").arg(text_of(name_of_chain(root->joint)));
        }
        const std::optional<Grip> under = is_dragging() || root ? std::nullopt : pick_grip(sight, pointer);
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
    /// A dot that is there too is taken first.
    static std::optional<LimbRoot> root_at(const Sight& sight, const Vec2& pixel) {
        const std::optional<Grip> grip = pick_grip(sight, pixel);
        return grip && grip->part ? std::nullopt : pick_limb_root(sight, pixel);
    }

    Feedback line_so_far(const Sight& sight) const {
        Feedback feedback;
        const std::optional<ActionLine> drawn = read_action_line(sight, line_);
        // It is drawn near the eye, so that no body hides it.
        std::vector<Vec3> points;
        for (const PenSample& sample : line_)
            points.push_back(sight.camera.at_depth(sample.pixel, sight.camera.distance / 2));
        feedback.markers.add_tube(scene::Curve(points), 2 * sight.camera.metres_per_pixel(points.front()),
                                  drawn ? view::palette::highlight : view::palette::pencil);
        if (drawn) {
            feedback.caption = text_of(sight.performance.stage.cast[drawn->actor].name) + " · " +
                               text_of(name_of_chain(drawn->line.root));
        }
        return feedback;
    }

    void follow_line(const Sight& sight) {
        const std::optional<ActionLine> drawn = read_action_line(sight, line_);
        if (!drawn) {
            Q_EMIT document_.noted(QObject::tr(
                "That line poses nobody. Draw it past the hips and the head, or from a shoulder or a hip."));
        } else if (document_.edit(QObject::tr("Key a pose"), keying(sight, key_for(sight, *drawn)))) {
            document_.select(made_);
        }
    }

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
    std::vector<PenSample> line_;  ///< of action, while one is drawn
};

}  // namespace

std::unique_ptr<Tool> make_pose_tool(Document& document, Playback& playback) {
    return std::make_unique<PoseTool>(document, playback);
}

}  // namespace cueline::studio
