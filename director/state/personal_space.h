#pragma once

namespace cueline::director {

/// Metres that the middle of a person of the standard height keeps from things, and from other people's.
struct PersonalSpace {
    static constexpr double trunk_radius = 0.215;  ///< two who are nearer than twice this have collided
    static constexpr double from_walls = 0.27;     ///< and from props, in walking
    static constexpr double standing = 0.48;       ///< nobody takes a place nearer than this to another's
    static constexpr double passing = 0.55;
    static constexpr double comfortable = 0.75;  ///< nearer, neither could leave without brushing the other
    static constexpr double talking = 0.95;
};

/// Metres within which an actor is already there.
inline constexpr double same_place = 0.02;

/// Seconds within which two times are one.
inline constexpr double same_time = 1e-6;

}  // namespace cueline::director
