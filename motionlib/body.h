// The built-in humanoid. It rests in a T-pose on the floor at the origin, facing +Z, with its left at +X.
#pragma once

#include <array>
#include <cstdint>

#include "ik/skeleton.h"
#include "scene/scene.h"

namespace cueline::motionlib {

using scene::Mark;
using scene::Quat;
using scene::Vec3;

/// Indices into Body::skeleton. Each right-hand joint is `right_side` places after its left-hand twin.
namespace joint {
enum : std::uint8_t {
    hips,
    spine,
    spine1,
    spine2,
    neck,
    head,
    head_end,
    left_shoulder,
    left_arm,
    left_forearm,
    left_hand,
    left_hand_end,
    left_up_leg,
    left_leg,
    left_foot,
    left_toe,
    left_toe_end,
    right_shoulder,
    right_arm,
    right_forearm,
    right_hand,
    right_hand_end,
    right_up_leg,
    right_leg,
    right_foot,
    right_toe,
    right_toe_end,
    count,
};
inline constexpr int right_side = right_shoulder - left_shoulder;
}  // namespace joint

enum Side : std::uint8_t { left, right };
inline constexpr std::array<Side, 2> both_sides{left, right};

constexpr Side opposite(Side side) {
    return side == left ? right : left;
}

/// The sign of X on that side of the body.
constexpr double outward(Side side) {
    return side == left ? 1 : -1;
}

constexpr int on_side(Side side, int left_joint) {
    return side == left ? left_joint : left_joint + joint::right_side;
}

/// A skeleton, and the measures in metres that skills are written against.
struct Body {
    ik::Skeleton skeleton;
    double scale = 1;  ///< height over the standard height
    double tempo =
        1;  ///< what durations are multiplied by: a pendulum's period goes with the root of its length

    double thigh = 0;
    double shank = 0;
    double upper_arm = 0;
    double forearm = 0;
    double hip_height = 0;    ///< of the Hips joint, with straight legs
    double ankle_height = 0;  ///< above the sole
    double heel = 0;          ///< from under the ankle back to where the heel meets the floor

    double leg() const { return thigh + shank; }
    double arm() const { return upper_arm + forearm; }
    const Vec3& offset(int joint) const { return skeleton.joints[joint].offset; }
};

Body make_body(double height);

}  // namespace cueline::motionlib
