#include "app/studio/tools/frame_tool.h"

#include "app/studio/editing/lanes.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"
#include "director/film/subjects.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

class FrameTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr(
            "Drag across what should be seen, or draw round it, to cut to that shot. 0 looks through it.");
    }

    void press(const Sight& /*sight*/, const PenSample& pointer) override {
        playback_.pause();
        box_ = ScreenBox(pointer.pixel);
    }

    void drag(const Sight& /*sight*/, const PenSample& pointer) override {
        if (!box_.isEmpty()) box_.extend(pointer.pixel);
    }

    void release(const Sight& sight) override {
        if (has_a_box()) add_shot(document_, playback_, shot_in(sight, box_));
        cancel();
    }

    void cancel() override { box_.setEmpty(); }

    Feedback feedback(const Sight& sight, const Vec2& /*pointer*/) const override {
        return has_a_box() ? feedback_for_a_frame(sight, box_) : Feedback();
    }

private:
    bool has_a_box() const { return !box_.isEmpty() && box_.sizes().minCoeff() > 2 * click_radius; }

    ScreenBox box_;
};

}  // namespace

std::unique_ptr<Tool> make_frame_tool(Document& document, Playback& playback) {
    return std::make_unique<FrameTool>(document, playback);
}

bool add_shot(Document& document, Playback& playback, const ShotSetup& setup) {
    playback.pause();
    std::string shot;
    const auto add = [&](scene::Scene& scene, const grammar::ParseTree&) {
        shot = cut_to(scene, document.performance(), setup, playback.time());
    };
    if (!document.edit(QObject::tr("Add a shot"), add) || !has_entry(document.scene(), shot)) return false;
    document.select(shot);
    // The cut is to the millisecond, and the playhead must not be left just before it.
    playback.seek(time_of_entry(document.scene(), document.performance(), shot).value_or(playback.time()));
    return true;
}

Feedback feedback_for_a_frame(const Sight& sight, const ScreenBox& box) {
    const double depth = 0.25 * sight.camera.distance;  // in front of the set
    std::vector<Vec3> corners;
    for (const auto corner :
         {ScreenBox::BottomLeft, ScreenBox::BottomRight, ScreenBox::TopRight, ScreenBox::TopLeft})
        corners.push_back(sight.camera.at_depth(box.corner(corner), depth));
    Feedback feedback;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        feedback.markers.add_tube(scene::Curve({corners[i], corners[(i + 1) % corners.size()]}),
                                  1.5 * sight.camera.metres_per_pixel(corners[i]), view::palette::camera);
    }
    const std::optional<scene::ShotFrame> frame = frame_in(sight, box);
    feedback.caption = frame ? text_of(director::filming::name_of_frame(*frame, sight.performance.stage))
                             : QObject::tr("A camera on this");
    return feedback;
}

}  // namespace cueline::studio
