#include <utility>

#include "app/studio/editing/moments.h"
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
        const CurvePick first = *std::exchange(first_, std::nullopt);
        if (missed_) return;
        scene::Stroke cue = lift_cue(sight, samples_, first, second);
        cue.joins = {{end_at(sight, first, second).anchor, end_at(sight, *second, first).anchor}};
        missed_ = (*cue.joins)[0] == (*cue.joins)[1];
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
            const End first = end_at(sight, *first_, hold);
            feedback.markers.add_ball(first.place, 3 * radius, view::palette::cue);
            if (first.anchor.moment) feedback.caption = first.words;
        }
        if (hold) {
            const End end = end_at(sight, *hold, first_);
            feedback.markers.add_ball(end.place, 4 * radius, view::palette::highlight);
            const bool names_both = !feedback.caption.isEmpty() && feedback.caption != end.words;
            feedback.caption = names_both ? feedback.caption + " → " + end.words : end.words;
        }
        return feedback;
    }

private:
    struct End {
        scene::Anchor anchor;
        Vec3 place;
        QString words;
    };

    static End end_at(const Sight& sight, const CurvePick& pick, const std::optional<CurvePick>& other) {
        const InkHold hold = hold_on_ink(
            sight.performance, {pick.stroke, pick.share},
            other ? std::optional(grammar::StrokePoint{other->stroke, other->share}) : std::nullopt);
        const grammar::Reading& reading = sight.performance.tree.readings[pick.stroke];
        const QString where = hold.moment       ? QObject::tr("%1 of %2").arg(spoken(*hold.moment))
                              : hold.share == 0 ? QObject::tr("start of %1")
                              : hold.share == 1 ? QObject::tr("end of %1")
                                                : QObject::tr("during %1");
        return {{.of = sight.scene.strokes[pick.stroke].id,
                 .at = hold.moment ? 0 : hold.share,
                 .moment = hold.moment},
                reading.ink.at(hold.share),
                where.arg(spoken(reading.label))};
    }

    std::optional<CurvePick> first_;
    std::vector<PenSample> samples_;
    bool missed_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_cue_pen(Document& document, Playback& playback) {
    return std::make_unique<CuePen>(document, playback);
}

}  // namespace cueline::studio
