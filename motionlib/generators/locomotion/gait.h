// The shape of a stride, for each gait and speed. All is at the standard height, in metres and radians.
#pragma once

#include <string_view>

#include "motionlib/body/body.h"
#include "scene/gait_style.h"

namespace cueline::motionlib {

enum class Gait : std::uint8_t { walk, run, sprint, sneak, crawl, skip, walk_backward, sidestep, march };

/// What a gait can do.
struct Pace {
    double speed = 0;         ///< metres a second, when nothing says otherwise
    double acceleration = 0;  ///< along the path, and across it
    double turn_rate = 0;     ///< radians a second
    double longest_step = 0;
    double top_speed = 0;  ///< that a fit adult keeps up in it
};
const Pace& pace_of(Gait gait);

struct Cycle;

/// Two steps, from a touchdown of the left foot. Strides blend linearly.
struct Stride {
    /// Over the stride: the mean, then the cosine and the sine of each harmonic. Of the left arm.
    enum Wave : std::uint8_t {
        sway,
        bob,
        surge,
        pelvis_yaw,
        pelvis_roll,
        chest_yaw,
        chest_roll,
        chest_pitch,
        arm_swing,
        arm_spread,
        elbow,
        wave_count
    };
    /// Over a foot's swing: the first value, the last, then a sine series.
    enum Arc : std::uint8_t { swing_pitch, swing_travel, swing_lift, arc_count };
    using Waves = Eigen::Matrix<double, wave_count, 1>;

    double speed = 0;
    double cadence = 0;  ///< steps a second
    double duty = 0;     ///< the share of the stride for which a foot is down
    double lead = 0;     ///< the share of that time that passes before the body is over the foot
    double rise = 0;     ///< the hip joints' mean height over the ankle of a flat foot
    double track = 0;    ///< from the line of travel to each foot
    double hop = 0;      ///< 1 if each foot comes down twice
    Eigen::Matrix<double, wave_count, 9> waves;
    Eigen::Matrix<double, arc_count, 7> arcs;

    /// A clip's poses, and how far they take the place of the waves.
    struct Recorded {
        const Cycle* cycle = nullptr;
        double weight = 0;
    } recorded;

    /// `phase` counts strides.
    Waves waves_at(double phase) const;
    Vec3 arcs_at(double share) const;
};

Stride mix(const Stride& a, const Stride& b, double share_of_b);

/// `top_speed` is the fastest that this path gets. Well below it, a gait that leaves the ground walks, as
/// people do in starting and stopping.
Stride stride_of(Gait gait, double speed, double top_speed, double energy);
Stride stride_of(const Cycle& cycle, double speed, double top_speed);

Stride styled(Stride stride, const scene::GaitStyle& style);

/// The text of gaits.json: the mean strides of recordings.
std::string_view recorded_gaits();

}  // namespace cueline::motionlib

template <>
inline constexpr auto cueline::scene::names<cueline::motionlib::Gait> = std::to_array<std::string_view>(
    {"walk", "run", "sprint", "sneak", "crawl", "skip", "walk_backward", "sidestep", "march"});
