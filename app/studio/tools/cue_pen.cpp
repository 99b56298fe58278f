#include "app/studio/qt_types.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

class CuePen : public Tool {
public:
    using Tool::Tool;

    bool is_a_pen() const override { return true; }

    QString hint() const override {
        return missed_ ? QObject::tr(
                             "A cue has to start on one curve and end on another. Watch for the dot that "
                             "shows where it takes hold.")
                       : QObject::tr(
                             "Drag from one curve to another, and those two points happen together. Click a "
                             "cue's label for \"after\".");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        playback_.pause();
        first_ = pick_cue_end(sight, pointer.pixel, 1);
        samples_ = {pointer};
        missed_ = !first_;
    }

    void drag(const Sight& /*sight*/, const PenSample& pointer) override {
        if (first_ && (pointer.pixel - samples_.back().pixel).norm() >= 1.5) samples_.push_back(pointer);
    }

    void release(const Sight& sight) override {
        if (!first_) return;
        const std::optional<CurvePick> second = pick_cue_end(sight, samples_.back().pixel, 0);
        missed_ = !second || (second->stroke == first_->stroke && second->share == first_->share);
        const scene::Stroke cue = lift_cue(sight, samples_, *first_, second);
        cancel();
        if (!missed_) commit(QObject::tr("Draw a cue"), cue);
    }

    void cancel() override { first_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        const std::optional<CurvePick> hold = pick_cue_end(sight, pointer, first_ ? 0 : 1);
        if (first_) {
            feedback.markers.add_dashes(scene::Curve(lift_cue(sight, samples_, *first_, hold).points),
                                        0.7 * radius, view::palette::cue);
            feedback.markers.add_ball(first_->place, 3 * radius, view::palette::cue);
        }
        if (hold) {
            feedback.markers.add_ball(hold->place, 4 * radius, view::palette::highlight);
            const QString where = hold->share == 0   ? QObject::tr("start of %1")
                                  : hold->share == 1 ? QObject::tr("end of %1")
                                                     : QObject::tr("during %1");
            feedback.caption = where.arg(spoken(sight.performance.tree.readings[hold->stroke].label));
        }
        return feedback;
    }

private:
    std::optional<CurvePick> first_;
    std::vector<PenSample> samples_;
    bool missed_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_cue_pen(Document& document, Playback& playback) {
    return std::make_unique<CuePen>(document, playback);
}

}  // namespace cueline::studio
