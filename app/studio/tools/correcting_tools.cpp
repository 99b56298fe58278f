// The redrawing pen and the eraser. They are tools of their own, so that no scribble is taken for either.
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"

namespace cueline::studio {
namespace {

constexpr double reach_of_the_pen = 22;  // pixels

class RedrawingPen : public Tool {
public:
    using Tool::Tool;

    bool is_a_pen() const override { return true; }

    QString hint() const override {
        return QObject::tr(
            "Start on a curve and draw its new course. Come back to it to replace that stretch, or end "
            "elsewhere to give it a new end.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        playback_.pause();
        first_ = start_at(sight, pointer.pixel);
        samples_ = {pointer};
    }

    void drag(const Sight& /*sight*/, const PenSample& pointer) override {
        if (first_ && (pointer.pixel - samples_.back().pixel).norm() >= 1.5) samples_.push_back(pointer);
    }

    void release(const Sight& sight) override {
        const std::optional<CurvePick> second = first_ ? rejoining(sight) : std::nullopt;
        const std::optional<CurvePick> first = std::exchange(first_, std::nullopt);
        if (!first) return;
        const std::string id = sight.scene.strokes[first->stroke].id;
        document_.select(id);
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            redraw(scene, tree, first->stroke, first->share,
                   second ? std::optional(second->share) : std::nullopt,
                   lift_over(sight, samples_, *first, second));
        };
        if (!is_click(samples_) && document_.edit(QObject::tr("Redraw"), change)) play(id);
    }

    void cancel() override { first_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        const std::optional<CurvePick> hold = first_ ? rejoining(sight) : start_at(sight, pointer);
        if (hold) feedback.markers.add_ball(hold->place, 3.5 * radius, view::palette::highlight);
        if (first_)
            feedback.markers.add_tube(scene::Curve(lift_over(sight, samples_, *first_, hold)), radius,
                                      view::palette::pencil);
        return feedback;
    }

private:
    /// Where curves meet, the selected one wins.
    std::optional<CurvePick> start_at(const Sight& sight, const Vec2& pixel) const {
        std::optional<CurvePick> best;
        double least = HUGE_VAL;
        for (std::size_t i = 0; i < sight.scene.strokes.size(); ++i) {
            if (sight.scene.strokes[i].pen == scene::Pen::cue) continue;
            const auto [pick, distance] = nearest_on_screen(sight, i, pixel);
            const double score =
                distance - (sight.scene.strokes[i].id == document_.selection() ? reach_of_the_pen / 2 : 0);
            if (distance < reach_of_the_pen && score < least) least = score, best = pick;
        }
        return best;
    }

    std::optional<CurvePick> rejoining(const Sight& sight) const {
        const auto [pick, distance] = nearest_on_screen(sight, first_->stroke, samples_.back().pixel);
        const bool is_elsewhere =
            (sight.camera.project(pick.place) - sight.camera.project(first_->place)).norm() >
            reach_of_the_pen;
        return distance < reach_of_the_pen && is_elsewhere ? std::optional(pick) : std::nullopt;
    }

    std::optional<CurvePick> first_;
    std::vector<PenSample> samples_;
};

class Eraser : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr("Click or wipe over curves to erase them, with all that is drawn on them.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        playback_.pause();
        last_ = pointer.pixel;
        drag(sight, pointer);
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        if (!last_) return;
        const int steps = 1 + int((pointer.pixel - *last_).norm() / 8);
        for (int i = 1; i <= steps; ++i) {
            const std::optional<CurvePick> pick =
                pick_stroke(sight, *last_ + (pointer.pixel - *last_) * i / steps);
            if (pick && std::ranges::count(touched_, sight.scene.strokes[pick->stroke].id) == 0)
                touched_.push_back(sight.scene.strokes[pick->stroke].id);
        }
        last_ = pointer.pixel;
    }

    void release(const Sight& /*sight*/) override {
        const std::vector<std::string> ids = touched_;
        cancel();
        if (!ids.empty()) document_.remove(ids);
    }

    void cancel() override {
        last_.reset();
        touched_.clear();
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const std::optional<CurvePick> under = pick_stroke(sight, pointer);
        for (std::size_t i = 0; i < sight.scene.strokes.size(); ++i) {
            if ((under && under->stroke == i) || std::ranges::count(touched_, sight.scene.strokes[i].id) > 0)
                feedback.markers.add_tube(view::shown_curve(sight.scene, sight.performance.tree, i),
                                          2 * view::ink_radius(sight.camera), view::palette::conflict);
        }
        return feedback;
    }

private:
    std::optional<Vec2> last_;
    std::vector<std::string> touched_;
};

}  // namespace

std::unique_ptr<Tool> make_redrawing_pen(Document& document, Playback& playback) {
    return std::make_unique<RedrawingPen>(document, playback);
}

std::unique_ptr<Tool> make_eraser(Document& document, Playback& playback) {
    return std::make_unique<Eraser>(document, playback);
}

}  // namespace cueline::studio
