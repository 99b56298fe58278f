// The built-in humanoid. It rests in a T-pose on the floor at the origin, facing +Z, with its left at +X.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "ik/skeleton.h"
#include "scene/memo.h"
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

constexpr scene::Part hand_of(Side side) {
    return side == left ? scene::Part::left_hand : scene::Part::right_hand;
}

constexpr scene::Limbs arm_of(Side side) {
    return scene::limbs(side == left ? scene::Limb::left_arm : scene::Limb::right_arm);
}

/// The sign of X on that side of the body.
constexpr double outward(Side side) {
    return side == left ? 1 : -1;
}

constexpr int on_side(Side side, int left_joint) {
    return side == left ? left_joint : left_joint + joint::right_side;
}

/// Metres from hip joint to ankle, at the standard height.
inline constexpr double standard_leg = 0.84;

class OwnRig;
struct Skin;

/// A skeleton, and the measures in metres that skills are written against.
struct Body {
    ik::Skeleton skeleton;
    std::shared_ptr<const Skin> skin;   ///< an imported model's
    std::shared_ptr<const OwnRig> rig;  ///< that model's skeleton, as it was authored
    bool is_standard = false;           ///< it has the mannequin's proportions, whatever its height

    // Over the standard body's. The mannequin's are all alike; an imported character's need not be.
    double scale = 1;    ///< of the legs, and so of every step and jump
    double stature = 1;  ///< of the height
    double breadth = 1;  ///< between the hip joints
    double girth = 1;    ///< from the hip joints to the back
    double arm_scale = 1;
    /// What durations are multiplied by: a pendulum's period goes with the root of its length.
    double tempo = 1;

    double thigh = 0;
    double shank = 0;
    double upper_arm = 0;
    double forearm = 0;
    double hip_height = 0;    ///< of the Hips joint, with straight legs
    double ankle_height = 0;  ///< above the sole
    double heel = 0;          ///< from under the ankle back to where the heel meets the floor
    double shoulder_height = 0;
    double front = 0;       ///< from the hip joints to the foremost point of trunk or head
    double arm_spread = 0;  ///< radians by which a stout body's arms hang farther out

    double leg() const { return thigh + shank; }
    double arm() const { return upper_arm + forearm; }
    const Vec3& offset(int joint) const { return skeleton.joints[joint].offset; }

    /// By how much thick soles raise all that stands on them, beyond what `scale` says.
    double lift() const { return hip_height - 0.97 * scale; }

    /// By how much the belly or the head sticks out farther than a slim person's.
    double stoutness() const { return std::max(front - 0.125 * stature, 0.0); }

    /// Below 1 for hips that are wide for their legs, which have to turn and tilt less for the feet to stay
    /// down.
    double litheness() const { return std::min(1.1 * scale / breadth, 1.0); }

    /// Of the height that a raised hand gets to.
    double reach_scale() const { return (shoulder_height + arm()) / 1.975; }
};

/// A body's proportions, in any one unit.
struct Build {
    std::array<Vec3, joint::count> offsets;  ///< in the T-pose; the right side's are not read
    double height = scene::standard_height;
    double heel = 0.05;
    double back = 0.118;  ///< from the hip joints
    double front = 0.12;
    double arm_spread = 0;
};

const Build& standard_build();

/// The mannequin's.
Body make_body(double height);
Body make_body(const Build& build, double height);

const Body& standard_body();

/// A body stands for itself by its address, so whoever uses a memo has to keep the body in it.
inline void add_to(scene::Recipe& recipe, const Body& body) {
    recipe.add(reinterpret_cast<std::uintptr_t>(&body));
}

}  // namespace cueline::motionlib
