// The poses in which a body rests, and the key poses that lead from standing to each.
#pragma once

#include <vector>

#include "motionlib/body/controls.h"
#include "scene/posture.h"
#include "scene/stage.h"

namespace cueline::motionlib {

/// Radians by which each foot turns out, and metres from the middle to each, at the standard height.
inline constexpr double toe_out = scene::radians(7);
inline constexpr double half_stance = 0.1;

/// A pose at the origin whose arms are given by where the hands are, so that a hand on the floor stays there.
struct KeyPose {
    double seconds = 0;  ///< from the key before
    Controls pose;
    Vec3 wrist = Vec3::Zero();  ///< the left; the right mirrors it
    double wing = 0;            ///< see arm_to()
    double flat = 0;            ///< 1 lays the hands flat
    double fingers = 0;         ///< the yaw at which they lie
};

/// Metres.
inline constexpr double usual_seat = 0.45;

const scene::Posture& standing_posture();

/// From standing to the posture. Two postures' keys are the same for as long as their ways are.
/// `seat` is the height in metres of the seat or bed, whose edge is just behind the feet.
std::vector<KeyPose> keys_to(const Body& body, const scene::Posture& posture, double seat = usual_seat);

Controls with_arms(const Body& body, const KeyPose& key);

/// At the origin.
Controls resting(const Body& body, const scene::Posture& posture = standing_posture());

/// The mark on which the body would rest in that posture, to be where the pose has it.
Mark mark_under(const Body& body, const Controls& pose, const scene::Posture& posture);

/// Where the parts that can be drawn on are, in a posture at the origin.
scene::PartPlaces part_places(const Body& body, const scene::Posture& posture);

}  // namespace cueline::motionlib
