// Corrections to a motion, made by hand. Each is a change to the pose at one time, and blends in and out.
#pragma once

#include <map>

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

class PoseKeys {
public:
    struct Key {
        double time = 0;
        Vec3 value = Vec3::Zero();
        double blend = 0;  ///< seconds in, and out
        double hold = 0;   ///< seconds in between
    };

    /// Moves a hand, a foot, the head or the hips by metres, in the frame that the hips face in.
    void shift(scene::Part part, const Key& key);

    /// Turns a joint about the axes of its parent, by an Euler triple.
    void turn(int joint, const Key& key);

    // What the keys come to at a time.
    Vec3 shift_at(scene::Part part, double time) const;
    Euler turn_at(int joint, double time) const;

    void apply(const Body& body, double time, Controls& controls) const;
    void apply(double time, ik::Pose& pose) const;

private:
    /// In order of time. Keys that are near each other blend straight from one to the next.
    using Channel = std::vector<Key>;

    std::map<scene::Part, Channel> shifts_;
    std::map<int, Channel> turns_;
};

}  // namespace cueline::motionlib
