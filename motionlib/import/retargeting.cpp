#include "motionlib/import/retargeting.h"

#include "motionlib/body/rig.h"
#include "motionlib/generators/play_clip.h"
#include "motionlib/import/capture.h"
#include "motionlib/import/own_rig.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"
#include "motionlib/pose/signal.h"

namespace cueline::motionlib {
namespace {

constexpr double spare_sink = 1.25;  // of what a leg needs to reach, so that its knee does not snap straight

/// Footage only comes near to where a rig has its feet. Planted afresh from where they really are, they move
/// no more than they slid.
void plant_own_feet(const Body& body, Clip& clip) {
    std::vector<Controls>& frames = clip.unpinned.frames;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Controls played = retargeted(body, frames[i]);
        ik::Pose own = clip.own(double(i) * clip.unpinned.frame_time).joints;
        own.root = played.pelvis;
        const std::vector<ik::Frame> joints = ik::forward_kinematics(body.skeleton, own);
        for (const Side side : both_sides)
            frames[i].legs[side].sole +=
                (joints[on_side(side, joint::left_foot)].position - ankle_place(body, played.legs[side])) /
                body.scale;
    }
    clip.footage = clip.unpinned;
    pin_feet(clip.footage);

    // That has lowered the hips for the standard body's legs, and these are others.
    const double step = clip.footage.frame_time;
    Signal<double> sink(0, clip.footage.duration(), step, [&](double time) {
        const std::size_t i = std::min(std::size_t(std::lround(time / step)), frames.size() - 1);
        Controls planted = clip.footage.frames[i];
        planted.pelvis = frames[i].pelvis;
        ik::Pose own = clip.own(time).joints;
        return spare_sink * plant_feet(body, retargeted(body, planted), own) / body.scale;
    });
    sink.cover(0.08);
    for (std::size_t i = 0; i < frames.size(); ++i)
        clip.footage.frames[i].pelvis.y() = frames[i].pelvis.y() - sink(double(i) * step);
}

}  // namespace

Clip make_clip(const Model& model, const Humanoid& humanoid, const Model::Recording& recording) {
    Clip clip{recording.name, capture(model, humanoid, recording)};
    Footage& footage = clip.footage;
    set_travelling(footage);
    clip.cycle = find_cycle(footage);
    clip.unpinned = footage;
    clip.contacts = pin_feet(footage);

    clip.starts = posture_of(footage.frames.front()).id;
    clip.ends = posture_of(footage.frames.back()).id;
    const Mark start = mark_under(standard_body(), footage.frames.front(), built_in_postures()[clip.starts]);
    clip.facing = start.facing;
    for (Footage* each : {&footage, &clip.unpinned}) {
        for (Controls& frame : each->frames)
            frame = placed(frame, {start.to_local(Vec3::Zero()), -start.facing});
    }
    return clip;
}

std::optional<Clip> as_own_clip(const Clip& clip, const Model& model, const Model::Recording& recording,
                                const std::shared_ptr<const OwnRig>& rig) {
    std::optional<Model::Recording> adopted = rig->adopt(model, recording);
    if (!adopted) return std::nullopt;
    const double start = std::max(recording.duration - clip.footage.duration(), 0.0);  // of the footage
    // The footage has been stood upright and turned to face forward, and its hips tell by how much.
    const Quat turn = rotation_of(clip.footage.frames.front().pelvis_turn) *
                      rig->recorded(*adopted, start).joints.rotations[joint::hips].conjugate();
    Clip result = clip;
    result.own = [=, own = *std::move(adopted)](double time) {
        OwnPose pose = rig->recorded(own, start + time);
        pose.joints.rotations[joint::hips] = turn * pose.joints.rotations[joint::hips];
        return pose;
    };
    plant_own_feet(rig->body(), result);
    return result;
}

}  // namespace cueline::motionlib
