// Skills that take the body somewhere. Each starts and ends standing, unless it says otherwise.
#pragma once

#include "motionlib/generators/locomotion/route.h"
#include "motionlib/playback/skill.h"
#include "scene/posture.h"

namespace cueline::motionlib {

std::shared_ptr<const Route> route_of(const Body& body, const Journey& journey);

/// Any gait on two feet. It has one phase for each lap.
Skill go(const Body& body, const Journey& journey);

/// Along a route that others share.
Skill go(const Body& body, const Journey& journey, const std::shared_ptr<const Route>& route);

/// On all fours, from start to end. It has one phase for each lap.
Skill crawl(const Body& body, const Journey& journey, const std::shared_ptr<const Route>& route);
const scene::Posture& crawling_posture();

/// The phases of a journey, one for each lap.
std::vector<Phase> phases_of(const Route& route);

/// Steps round on the spot.
Skill turn(const Body& body, const Mark& mark, double angle, double energy);

/// Breaks off a journey on two feet in mid-stride, going at `velocity`, and comes to rest on `mark`.
Skill halt(const Body& body, const Vec3& velocity, const Mark& mark);

/// How a jump joins what comes before it, or after.
enum class Link : std::uint8_t {
    rest,     ///< standing
    rebound,  ///< another jump, from the bottom of the crouch between them
    stride,   ///< a journey, on one foot
};

struct Jump {
    Mark from;
    Mark to;
    double height = 0;  ///< of the arch, in metres
    double spin = 0;    ///< radians of somersault, positive forward; whole turns
    double energy = 0.5;
    Link take_off = Link::rest;
    Link landing = Link::rest;
    double speed_before = 0;  ///< metres a second, for a stride
    double speed_after = 0;
    std::optional<Vec3> hand_on = {};  ///< where a hand bears the weight, in a vault
    Side hand = left;
};

inline void add_to(scene::Recipe& recipe, const Jump& jump) {
    recipe.add(jump.from, jump.to, jump.height, jump.spin, jump.energy, jump.take_off, jump.landing,
               jump.speed_before, jump.speed_after, jump.hand_on);
}

/// From the crouch until settled.
Skill jump(const Body& body, const Jump& jump);

}  // namespace cueline::motionlib
