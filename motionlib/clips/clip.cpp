#include "motionlib/clips/clip.h"

#include "motionlib/clips/capture.h"
#include "motionlib/postures.h"
#include "motionlib/rig.h"

namespace cueline::motionlib {
namespace {

using scene::Posture;

Posture posture_of(const Controls& pose) {
    const Quat pelvis = rotation_of(pose.pelvis_turn);
    if (pose.pelvis.y() > 0.66) return Posture::stand;
    if (pose.pelvis.y() > 0.3) return Posture::crouch;
    if ((chest_frame(standard_body(), pose).position - pose.pelvis).normalized().y() > 0.55)
        return Posture::sit;
    return (pelvis * Vec3::UnitZ()).y() > 0 ? Posture::lie : Posture::prone;
}

}  // namespace

Mark mark_under(const Body& body, const Controls& pose, Posture posture) {
    const Quat pelvis = rotation_of(pose.pelvis_turn);
    const double facing = posture == Posture::lie     ? scene::yaw_of(pelvis * -Vec3::UnitY())
                          : posture == Posture::prone ? scene::yaw_of(pelvis * Vec3::UnitY())
                                                      : scene::yaw_of(pelvis * Vec3::UnitX()) - scene::pi / 2;
    return {scene::level(pose.pelvis - scene::turned(resting(body, posture).pelvis, facing)), facing};
}

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording) {
    Clip clip{recording.name, capture(model, humanoid, recording)};
    Footage& footage = clip.footage;
    set_travelling(footage);
    clip.cycle = find_cycle(footage);
    clip.contacts = pin_feet(footage);

    clip.starts = posture_of(footage.frames.front());
    clip.ends = posture_of(footage.frames.back());
    const Mark start = mark_under(standard_body(), footage.frames.front(), clip.starts);
    for (Controls& frame : footage.frames)
        frame = placed(frame, {start.to_local(Vec3::Zero()), -start.facing});
    return clip;
}

}  // namespace cueline::motionlib
