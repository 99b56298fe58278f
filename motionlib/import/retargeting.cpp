#include "motionlib/import/retargeting.h"

#include "motionlib/body/rig.h"
#include "motionlib/import/capture.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

const scene::Posture& posture_of(const Controls& pose) {
    const bool is_upright =
        (chest_frame(standard_body(), pose).position - pose.pelvis).normalized().y() > 0.55;
    const bool faces_up = (rotation_of(pose.pelvis_turn) * Vec3::UnitZ()).y() > 0;
    return built_in_posture(pose.pelvis.y() > 0.66  ? "stand"
                            : pose.pelvis.y() > 0.3 ? "crouch"
                            : is_upright            ? "sit"
                            : faces_up              ? "lie"
                                                    : "prone");
}

}  // namespace

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording) {
    Clip clip{recording.name, capture(model, humanoid, recording)};
    Footage& footage = clip.footage;
    set_travelling(footage);
    clip.cycle = find_cycle(footage);
    clip.contacts = pin_feet(footage);

    clip.starts = posture_of(footage.frames.front()).id;
    clip.ends = posture_of(footage.frames.back()).id;
    const Mark start = mark_under(standard_body(), footage.frames.front(), built_in_postures()[clip.starts]);
    for (Controls& frame : footage.frames)
        frame = placed(frame, {start.to_local(Vec3::Zero()), -start.facing});
    return clip;
}

}  // namespace cueline::motionlib
