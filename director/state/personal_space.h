#pragma once

#include "director/load/ids.h"
#include "scene/stage.h"

namespace cueline::director {

/// Metres that the middle of a person of the standard height keeps from things, and from other people's.
struct PersonalSpace {
    static constexpr double trunk_radius = 0.215;
    static constexpr double from_walls = 0.27;  ///< and from props, in walking
    static constexpr double touching = 0.36;    ///< two who are nearer have collided, whatever their sizes
    static constexpr double standing = 0.48;    ///< nobody takes a place nearer than this to another's
    static constexpr double passing = 0.55;
    static constexpr double comfortable = 0.75;  ///< nearer, neither could leave without brushing the other
    static constexpr double talking = 0.95;

    /// Of the disc that this one takes up, with any large head or belly.
    static double radius_of(const scene::CastMember& member) {
        return std::max(0.2, trunk_radius * member.scale() + member.bulk);
    }
};

/// Where and how a body is.
struct Stance {
    scene::Mark mark;
    PostureId posture = scene::standing;
};

/// The ends of the line on the floor that the body lies along. They are one place for one who stands.
inline std::pair<Vec3, Vec3> extent_of(const scene::CastMember& member, const Stance& stance) {
    if (stance.posture == scene::standing) return {stance.mark.at, stance.mark.at};
    const auto along = [&](scene::Part part) { return member.place_of(part, stance.posture).z(); };
    const double hips = along(scene::Part::hips);
    const double feet = std::lerp(hips, along(scene::Part::left_foot), 0.7);
    const auto [back, front] = std::minmax({hips, feet, along(scene::Part::head)});
    return {stance.mark.to_world({0, 0, back}), stance.mark.to_world({0, 0, front})};
}

/// Metres within which an actor is already there.
inline constexpr double same_place = 0.02;

/// Seconds within which two times are one.
inline constexpr double same_time = 1e-6;

}  // namespace cueline::director
