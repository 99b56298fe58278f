// Measures of generated people as they are posed.
#pragma once

#include "director/perform.h"
#include "motionlib/people/form.h"

namespace cueline::test {

/// An actor's joints, fingers and face at one time.
struct Portrait {
    Portrait(const director::Performance& performance, std::size_t actor, double time);

    ik::Pose pose;
    motionlib::Expression expression;
    std::vector<ik::Frame> frames;  ///< as a generated person's are numbered

    scene::Vec3 eyes;
    scene::Vec3 gaze;  ///< a unit, in the world

    /// Radians between the gaze and the way to a place.
    double miss(const scene::Vec3& place) const;

    /// From the wrist to the last joint of a finger, in metres.
    double reach_of(motionlib::Side side, motionlib::Finger finger) const;
};

/// The most metres by which a wrist or a finger is inside the actor's own trunk, thighs or head, and when.
std::pair<double, double> deepest_hand(const director::Performance& performance, std::size_t actor,
                                       double until);

/// The most metres by which a joint, the head or the chest of either is inside the other's trunk, thighs or
/// head, and which and when.
std::pair<double, std::string> deepest_in_each_other(const director::Performance& performance,
                                                     motionlib::Span span);

/// The metres from the nearest of an actor's palms and knuckles to the other's trunk, thighs or head.
double gap_to_the_other(const director::Performance& performance, std::size_t actor, double time);

/// The least, over the shoulders, elbows, hips and knees, of the skin's girth round the joint over its girth
/// as it was bound.
double thinnest_joint(const director::Performance& performance, std::size_t actor, double until);

}  // namespace cueline::test
