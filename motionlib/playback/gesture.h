// What a skill that is laid over the body's own motion is made from.
#pragma once

#include "motionlib/playback/skill.h"
#include "scene/action_library.h"
#include "scene/curve.h"

namespace cueline::motionlib {

class Progress;

/// What was drawn or asked for, and of a body in what state.
struct Gesture {
    scene::Part part = scene::Part::head;
    scene::Curve curve;                             ///< in the frame of the figure's mark
    const scene::Posture* drawn_posture = nullptr;  ///< the figure's; only read while the skill is made
    Mark mark;                                      ///< where the actor is
    scene::PostureId posture = scene::standing;
    bool passing = false;  ///< on the move, so that `mark` says nothing
    double angle = 0;      ///< of a turn, or round from the front to where a blow comes from
    int repeats = 1;
    double energy = 0.5;
    double seconds = 1;                       ///< of a wait, or of talk
    std::function<Vec3(double time)> target;  ///< world; what to look or point at
    std::shared_ptr<const Progress> pace;     ///< along `curve`, if it was drawn

    // For key poses.
    std::optional<double> lasts;   ///< seconds, which a phase that loops or holds makes up
    std::optional<Vec3> leans_to;  ///< what the hand is to touch, in the frame of `mark`
    double lift = 0;               ///< added to the height of the leading wrist
    std::size_t seed = 0;

    Side side() const {
        const scene::Limb limb = limb_of(part);
        return limb == scene::Limb::right_arm || limb == scene::Limb::right_leg ? right : left;
    }
    bool standing_still() const { return posture == scene::standing && !passing; }
    bool is_as_drawn() const { return drawn_posture->id == posture; }
};

}  // namespace cueline::motionlib
