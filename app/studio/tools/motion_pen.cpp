#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/foresight.h"
#include "app/studio/editing/party.h"
#include "app/studio/editing/performing.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/frame_tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

class MotionPen : public Tool {
public:
    using Tool::Tool;

    bool is_a_pen() const override { return true; }
    bool runs_ahead() const override { return true; }
    bool can_perform() const override { return true; }

    QString hint() const override {
        if (document_.performance().stage.cast.empty())
            return QObject::tr("The stage is empty. Pick Actor, and click on the floor.");
        if (entry_called(document_.scene().crowds, document_.selection()) != nullptr)
            return QObject::tr("Drag from inside a crowd's outline to send them all along a path.");
        if (laying_waypoints()) return QObject::tr("Click on the floor to lay waypoints. Esc ends the path.");
        if (document_.selected_actors().size() > 1)
            return QObject::tr(
                "Drag a path from one of the yellow rings, and they all go. Click on the floor to part "
                "them.");
        return QObject::tr(
            "Drag from an actor's feet to walk. Hold Shift and draw an arch to jump. Click over a head for "
            "all actions.");
    }

    void press(const Sight& /*sight*/, const PenSample& pointer) override {
        playback_.pause();
        samples_ = {pointer};
        live_.reset();
        reader_.emplace(document_.assets());
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        const std::size_t had = samples_.size();
        add_sample(samples_, pointer);
        if (samples_.size() > had && !is_click(samples_)) live_ = reader_->read(sight, samples_);
    }

    void release(const Sight& sight) override {
        const std::vector<PenSample> samples = std::exchange(samples_, {});
        if (samples.empty()) return;
        if (is_click(samples)) return click(sight, samples.front());
        cancel();
        if (frames_a_shot(sight, samples)) {
            const ShotSetup setup = shot_in(sight, box_round(samples));
            document_.settle();
            return void(add_shot(document_, playback_, setup));
        }
        const scene::Stroke stroke = lift(sight, samples, true).stroke;
        followers_ = followers_of(sight, document_.all_selected(), stroke);
        draw(stroke, false);
    }

    void cancel() override {
        samples_.clear();
        waypoints_.reset();
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (frames_a_shot(sight, samples_)) return feedback_for_a_frame(sight, box_round(samples_));
        if (!samples_.empty()) {
            if (live_) show_foresight(feedback, sight, *live_);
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
        } else if (const auto air = laying_waypoints() ? std::nullopt : pick_overhead(sight, pointer)) {
            light_up(feedback, sight, air->figure.place_of(scene::Part::head));
            feedback.caption = text_of(sight.performance.stage.cast[air->figure.actor].name) +
                               QObject::tr(" · draw a sign, or click for all actions");
        }
        return feedback;
    }

private:
    /// A rectangle round somebody or something, unless it starts on what could go that way itself.
    bool frames_a_shot(const Sight& sight, std::span<const PenSample> samples) const {
        if (!is_a_rectangle(samples) || !frame_in(sight, box_round(samples))) return false;
        const Vec2& start = samples.front().pixel;
        return !pick_camera(sight, start) &&
               (!live_ || live_->label.empty() || !(pick_part(sight, start) || pick_prop(sight, start)));
    }

    /// The dot is moved toward the eye, out of the body that would hide it.
    static void light_up(Feedback& feedback, const Sight& sight, const Vec3& place) {
        feedback.markers.add_ball(place + 0.25 * sight.camera.toward_the_eye(place).normalized(),
                                  3.2 * view::ink_radius(sight.camera), view::palette::highlight);
    }

    static void show_foresight(Feedback& feedback, const Sight& sight, const Foresight& live) {
        const double radius = view::ink_radius(sight.camera);
        view::add_ink(feedback.markers, sight.performance.stage.set, scene::Curve(live.lifted.stroke.points),
                      radius, view::palette::pencil);
        for (const Vec3& part : live.lifted.held) light_up(feedback, sight, part);
        add_footprints(feedback.markers, live.footprints, radius);
        feedback.ghost = live.ghost;
        QStringList words{text_of(live.who), spoken(live.label)};
        if (live.landing) {
            add_ring(feedback.markers, live.landing->base, live.landing->radius, 1.6 * radius,
                     view::palette::highlight);
            light_up(feedback, sight, live.lifted.stroke.points.back());
            words << text_of(live.landing->name);
        }
        words.removeAll(QString());
        feedback.caption = live.label.empty() ? QObject::tr("not read yet") : words.join(" · ");
    }

    bool laying_waypoints() const {
        return waypoints_ && (document_.is_busy() || made_ == document_.state().scene);
    }

    /// Those who go together stay selected, for their next path.
    void draw(const scene::Stroke& stroke, bool amend) {
        const auto remember = [this](const std::string& /*id*/) { made_ = document_.state().scene; };
        if (followers_.empty()) return commit(QObject::tr("Draw"), stroke, amend, remember);
        const auto added = std::make_shared<PartyPath>();
        const auto add = [=, this, followers = followers_](scene::Scene& scene,
                                                           const grammar::ParseTree& tree) {
            *added =
                add_party_path(scene, tree, document_.performance().stage, stroke, followers,
                               [this](const scene::Scene& tried) {
                                   return director::perform(tried, document_.assets(), stop_if_called_off);
                               });
        };
        const auto done = [=, this] {
            QStringList names;
            for (const std::size_t actor : added->left_behind)
                names << text_of(document_.performance().stage.cast[actor].name);
            if (!names.isEmpty())
                Q_EMIT document_.noted(QObject::tr("There is no room there for %1.").arg(names.join(", ")));
            if (!document_.glimpse()) play(added->stroke);
            remember(added->stroke);
        };
        document_.edit_soon({QObject::tr("Draw"), add, amend, done, stroke});
    }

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
            followers_ = followers_of(sight, document_.all_selected(), *waypoints_);
        } else {
            const std::optional<CurvePick> stroke = pick_stroke(sight, pointer.pixel);
            if (!stroke) palette_wanted = pick_overhead(sight, pointer.pixel);
            return document_.select(stroke ? sight.scene.strokes[stroke->stroke].id : "");
        }
        draw(*waypoints_, extends);
    }

    std::vector<PenSample> samples_;
    std::optional<LiveReader> reader_;  ///< of the stroke that was begun last
    std::optional<Foresight> live_;
    std::optional<scene::Stroke> waypoints_;
    std::vector<ShownFigure> followers_;        ///< of the stroke that was begun last
    std::shared_ptr<const scene::Scene> made_;  ///< by the last stroke; any other edit ends the path
};

}  // namespace

std::unique_ptr<Tool> make_motion_pen(Document& document, Playback& playback) {
    return std::make_unique<MotionPen>(document, playback);
}

}  // namespace cueline::studio
