// What actors do with props and with each other. A grip is a place for the wrist, in the world.
#pragma once

#include "motionlib/generators/locomotion/route.h"
#include "motionlib/playback/skill.h"

namespace cueline::motionlib {

struct Handling {
    Mark mark;
    bool standing = true;
    Side side = right;
    std::function<Vec3(double share)> grip;  ///< at each share of the time that the work takes
    double seconds = 0.3;
    double hold = 1;  ///< the share of that time after which the hand lets go
    double energy = 0.5;
    scene::HandShape hand = shape_of(scene::Hand::grip);  ///< while it is on the grip
    bool is_watched = true;                               ///< the head turns to the work
};

/// The hand goes to the grip, stays on it, and comes back. Skill::moment gives the times of the work.
Skill handle(const Body& body, const Handling& handling);

/// Metres from the wrist to the palm's side of what it holds.
inline constexpr double palm_to_wrist = 0.016;

struct Load {
    double thickness = 0.04;  ///< metres across what the fingers close round
    std::optional<Vec3> box;  ///< the size of what takes both hands
};

/// With the forearm up, and the hand closed round it.
void hold(const Body& body, Side side, const Load& load, double weight, Controls& pose);

/// Holds it all through the span. Later gestures apply on top.
void carry(Animation& animation, Side side, Span span, const Load& load);

/// Keeps the right hand on the far side of a box that the left has.
void carry_with_the_other_hand(Animation& animation, Span span, const Vec3& box);

/// An arm that carries something goes with the base layer for a time, and keeps only its grip.
void swing_freely(Animation& animation, Side side, Span span);

struct Pushing {
    Journey journey;  ///< of the point between the pushers, with one lap
    std::shared_ptr<const Route> route;
    double ahead = 0;  ///< metres from that point to the middle of the load
    double face = 0;   ///< and to the wrists
    double height = 0;
};

/// One of the pushers, who is Journey::aside from the middle.
Skill push(const Body& body, const Pushing& pushing);

/// Where the load is at each time, given the clock that push() is baked with.
std::function<Mark(double time)> course_of_load(const Body& body, const Pushing& pushing, const Clock& clock);

/// One long step up or down, from one mark to another straight ahead of it.
Skill climb(const Body& body, const Mark& from, const Mark& to);

/// Up or down the ladder that is just ahead of `foot`, between there and `top`, which is beyond it.
Skill climb_ladder(const Body& body, const Mark& foot, const Mark& top, double reach, bool up);

}  // namespace cueline::motionlib
