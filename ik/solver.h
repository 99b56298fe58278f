// The general solver: any joints, several targets at once, joint limits, pinned feet and balance.
#pragma once

#include <optional>
#include <vector>

#include "ik/skeleton.h"

namespace cueline::ik {

/// A pose as the solver sees it: the root's place, and an angle for each axis of each joint, in order.
struct Configuration {
    Vec3 root = Vec3::Zero();
    std::vector<double> angles;
};

/// Where the angles of `joint` begin in Configuration::angles.
std::size_t first_angle(const Skeleton& skeleton, int joint);

Pose pose_of(const Skeleton& skeleton, const Configuration& configuration);

/// The angles, inside their limits, that come nearest to `pose`. A joint's axes must be square to each other.
Configuration configuration_of(const Skeleton& skeleton, const Pose& pose);

struct Target {
    int joint = 0;
    Vec3 position = Vec3::Zero();  ///< world
    std::optional<Quat> rotation;  ///< world
    bool pinned = false;  ///< holds even if other targets must be missed for it, as a planted foot does
};

/// Keeps the centre of mass over a patch of floor, even if a target must be missed for it.
struct Balance {
    Vec3 centre = Vec3::Zero();  ///< world; its height is ignored
    double radius = 0;
};

/// A joint that the solver may turn.
struct Freedom {
    int joint = 0;
    double stiffness = 1;  ///< above 0; a stiffer joint takes less of the work
};

struct Problem {
    std::vector<Target> targets;
    std::vector<Freedom> freedoms;
    std::optional<double> root_stiffness;  ///< if set, the root may travel; a metre counts as a radian
    std::optional<Balance> balance;
    double tolerance = 1e-4;  ///< metres, and radians for rotations
    /// Fresh starts to try when the first ends short. 0 keeps the answer near the start, as animation needs.
    int restarts = 0;
};

enum class Outcome : std::uint8_t { reached, closest };

struct Solution {
    Configuration configuration;  ///< finite and inside the limits, whatever was asked
    Outcome outcome = Outcome::closest;
    double miss = 0;  ///< metres by which the worst target is missed
};

/// Deterministic. Moves as little from `start` as the targets allow.
Solution solve(const Skeleton& skeleton, const Configuration& start, const Problem& problem);

}  // namespace cueline::ik
