#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

class MotionPen : public Tool {
public:
    using Tool::Tool;

    bool is_a_pen() const override { return true; }

    QString hint() const override {
        if (document_.performance().stage.cast.empty())
            return QObject::tr("The stage is empty. Pick Actor, and click on the floor.");
        if (entry_called(document_.scene().crowds, document_.selection()) != nullptr)
            return QObject::tr("Drag from inside a crowd's outline to send them all along a path.");
        if (laying_waypoints()) return QObject::tr("Click on the floor to lay waypoints. Esc ends the path.");
        return QObject::tr(
            "Drag from an actor's feet to walk. Hold Shift and draw an arch to jump. Circle the body to "
            "turn.");
    }

    void press(const Sight& /*sight*/, const PenSample& pointer) override {
        playback_.pause();
        samples_ = {pointer};
    }

    void drag(const Sight& /*sight*/, const PenSample& pointer) override {
        if (!samples_.empty() && (pointer.pixel - samples_.back().pixel).norm() >= 1.5)
            samples_.push_back(pointer);
    }

    void release(const Sight& sight) override {
        const std::vector<PenSample> samples = std::exchange(samples_, {});
        if (samples.empty()) return;
        if (is_click(samples)) return click(sight, samples.front());
        cancel();
        commit(QObject::tr("Draw"), lift(sight, samples, true).stroke);
    }

    void cancel() override {
        samples_.clear();
        waypoints_.reset();
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (!samples_.empty()) {
            const Lifted lifted = lift(sight, samples_, false);
            view::add_ink(feedback.markers, sight.performance.stage.set, scene::Curve(lifted.stroke.points),
                          radius, view::palette::pencil);
            for (const Vec3& part : lifted.held) light_up(feedback, sight, part);
        } else if (const std::optional<std::size_t> camera = pick_camera(sight, pointer)) {
            light_up(feedback, sight, sight.scene.cameras[*camera].at);
            feedback.caption = text_of(sight.performance.film.cameras[*camera].name) +
                               QObject::tr(" · draw a move, or a line to an actor");
        } else if (const std::optional<PartPick> pick = pick_part(sight, pointer)) {
            if (pick->part == scene::Part::feet) {
                add_mark(feedback.markers, pick->figure.mark, 0.3 * pick->figure.scale, 0.8 * radius,
                         view::palette::highlight);
            } else {
                light_up(feedback, sight, pick->place());
            }
            feedback.caption = text_of(sight.performance.stage.cast[pick->figure.actor].name) + " · " +
                               spoken(name_of(pick->part));
        }
        return feedback;
    }

private:
    /// The dot is moved toward the eye, out of the body that would hide it.
    static void light_up(Feedback& feedback, const Sight& sight, const Vec3& place) {
        feedback.markers.add_ball(place + 0.25 * (sight.camera.eye() - place).normalized(),
                                  3.2 * view::ink_radius(sight.camera), view::palette::highlight);
    }

    bool laying_waypoints() const { return waypoints_ && made_ == document_.state().scene; }

    /// A click on the feet is a dot, and so a wait. Clicks on the floor after it turn it into a path.
    void click(const Sight& sight, const PenSample& pointer) {
        const std::optional<Vec3> floor = pick_floor(sight, pointer.pixel);
        const bool extends = laying_waypoints() && floor;
        if (extends) {
            const double gap = (sight.camera.project(waypoints_->points.back()) - pointer.pixel).norm();
            if (gap < 2 * click_radius) return cancel();  // a double click
            waypoints_->points.push_back(rounded(*floor));
        } else if (const auto pick = pick_part(sight, pointer.pixel);
                   pick && pick->part == scene::Part::feet) {
            waypoints_ = {.points = {rounded(pick->place())},
                          .on = {{pick->figure.anchor, pick->part}},
                          .when = pick->figure.when};
        } else {
            const std::optional<CurvePick> stroke = pick_stroke(sight, pointer.pixel);
            return document_.select(stroke ? sight.scene.strokes[stroke->stroke].id : "");
        }
        commit(QObject::tr("Draw"), *waypoints_, extends);
        made_ = document_.state().scene;
    }

    std::vector<PenSample> samples_;
    std::optional<scene::Stroke> waypoints_;
    std::shared_ptr<const scene::Scene> made_;  ///< by the last click; any other edit ends the path
};

}  // namespace

std::unique_ptr<Tool> make_motion_pen(Document& document, Playback& playback) {
    return std::make_unique<MotionPen>(document, playback);
}

}  // namespace cueline::studio
