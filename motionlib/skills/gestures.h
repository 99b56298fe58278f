// Skills that are laid over whatever the body is doing, on the limbs that they need.
#pragma once

#include "motionlib/skill.h"
#include "scene/curve.h"

namespace cueline::motionlib {

/// What was drawn, and on what.
struct Gesture {
    scene::Part part = scene::Part::head;
    scene::Curve curve;  ///< in the frame of the figure's mark
    scene::Posture drawn_posture = scene::Posture::stand;

    Mark mark;  ///< where the actor is
    scene::Posture posture = scene::Posture::stand;
    bool passing = false;  ///< on the move, so that `mark` says nothing

    double angle = 0;
    int repeats = 1;
    double energy = 0.5;
    double seconds = 1;                       ///< of a wait, or of talk
    std::function<Vec3(double time)> target;  ///< world; what to look or point at

    Side side() const {
        using enum scene::Part;
        return part == right_foot || part == right_knee || part == right_elbow || part == right_hand ? right
                                                                                                     : left;
    }
    bool standing_still() const { return posture == scene::Posture::stand && !passing; }
};

// Each returns to the pose that it found.
Skill wave(const Body& body, const Gesture& gesture);
Skill point(const Body& body, const Gesture& gesture);
Skill join_hands(const Body& body, const Gesture& gesture);
Skill nod(const Body& body, const Gesture& gesture);
Skill shake(const Body& body, const Gesture& gesture);
Skill rotate(const Body& body, const Gesture& gesture);
Skill wait(const Body& body, const Gesture& gesture);

/// The small movements of the head that go with speech.
Skill talk(const Body& body, const Gesture& gesture);

/// The head or the chest follows the curve, and comes back.
Skill bend(const Body& body, const Gesture& gesture);

/// A foot or a knee follows the curve, and comes back. The actor must be standing still.
Skill kick(const Body& body, const Gesture& gesture);

/// A hand or an elbow follows the curve. It ends at the curve's end, and lets go afterwards.
Skill reach(const Body& body, const Gesture& gesture);

/// The head turns to the target and follows it, until Timing::held_until.
Skill look(const Body& body, const Gesture& gesture);

}  // namespace cueline::motionlib
