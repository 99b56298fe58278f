#include "motionlib/body/joint_limits.h"

#include <algorithm>

#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

const std::vector<ik::Axis>& axes_of_joint(int joint) {
    return standard_body().skeleton.joints[joint].axes;
}

Quat turn_about(const ik::Axis& axis, double angle) {
    return Quat(Eigen::AngleAxisd(angle, axis.direction));
}

double middle_angle(const ik::Axis& axis) {
    return (axis.least + axis.greatest) / 2;
}

double twist_about(const ik::Axis& axis, const Quat& rotation) {
    return scene::wrapped(2 * std::atan2(axis.direction.dot(rotation.vec()), rotation.w()));
}

/// Two of a shoulder's axes line up just where the arm hangs, so its angles cannot be clamped one by one. The
/// arm swings within the cone that holds their ranges, and twists about itself.
Quat within_the_shoulder(std::span<const ik::Axis> axes, const Quat& rotation, const Quat& usual) {
    constexpr double middle_twist = scene::radians(-35);  // an arm turns further outward than inward
    const Quat middle = turn_about(axes[0], middle_angle(axes[0])) * turn_about(axes[2], middle_twist);
    const auto swing_and_twist = [&](const Quat& whole) {
        const Quat rest = middle.conjugate() * whole;
        const double twist = twist_about(axes[2], rest);
        return std::pair(Eigen::AngleAxisd(rest * turn_about(axes[2], -twist)), twist);
    };
    auto [swing, twist] = swing_and_twist(rotation);
    const auto [usual_swing, usual_twist] = swing_and_twist(usual);
    const double widest = std::max(axes[0].greatest - middle_angle(axes[0]), usual_swing.angle());
    swing.angle() = std::min(swing.angle(), widest);
    twist = std::clamp(twist, std::min(axes[2].least, usual_twist), std::max(axes[2].greatest, usual_twist));
    return middle * Quat(swing) * turn_about(axes[2], twist);
}

}  // namespace

std::array<double, 3> angles_of(int joint, const Quat& rotation) {
    const std::vector<ik::Axis>& axes = axes_of_joint(joint);
    std::array<double, 3> angles{};
    Quat rest = rotation;
    // Where the last axis is carried to tells the turns before it.
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Vec3& last = axes.back().direction;
        const Vec3 carried = rest * last;
        const double angle = i + 1 < axes.size()
                                 ? std::atan2(axes[i].direction.dot(last.cross(carried)), last.dot(carried))
                                 : twist_about(axes[i], rest);
        angles[i] = middle_angle(axes[i]) + scene::wrapped(angle - middle_angle(axes[i]));
        rest = turn_about(axes[i], -angle) * rest;
    }
    return angles;
}

Quat within_limits(int joint, const Quat& rotation, const Quat& usual) {
    const std::vector<ik::Axis>& axes = axes_of_joint(joint);
    if (joint == joint::left_arm || joint == joint::right_arm)
        return within_the_shoulder(axes, rotation, usual);
    const std::array<double, 3> wanted = angles_of(joint, rotation);
    const std::array<double, 3> allowed = angles_of(joint, usual);
    Quat limited = Quat::Identity();
    for (std::size_t i = 0; i < axes.size(); ++i) {
        limited *= turn_about(axes[i], std::clamp(wanted[i], std::min(axes[i].least, allowed[i]),
                                                  std::max(axes[i].greatest, allowed[i])));
    }
    return limited;
}

Euler turn_within_limits(int joint, const Quat& rotation, const Euler& turn) {
    constexpr double slight = scene::radians(20);
    constexpr double longest_push = scene::radians(10);
    const Quat wanted = rotation_of(turn) * rotation;
    Quat reached = within_limits(joint, wanted, rotation);
    if (reached.angularDistance(wanted) > slight) {
        // Far past a limit, the angles no longer say which limit it was. So the joint is pushed up to it.
        const int pushes = int(std::ceil(turn.norm() / longest_push));
        reached = rotation;
        for (int i = 0; i < pushes; ++i) {
            const Quat push =
                rotation_of(turn * (i + 1) / pushes) * rotation_of(turn * i / pushes).conjugate();
            reached = within_limits(joint, push * reached, rotation);
        }
    }
    return euler_of(reached * rotation.conjugate(), Vec3::Zero());
}

}  // namespace cueline::motionlib
