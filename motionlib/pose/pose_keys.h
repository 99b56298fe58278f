// Corrections to a motion, made by hand. Each is a change to the pose at one time, and blends in and out.
#pragma once

#include <functional>
#include <map>

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

/// A change to the whole body, whose feet stay planted unless their legs are turned.
struct WholePose {
    Vec3 hips = Vec3::Zero();  ///< metres, in the frame that they face in
    /// About the axes of each joint's parent. That of the hips is added to their pitch, yaw and roll.
    std::vector<Euler> turns = std::vector<Euler>(joint::count, Vec3::Zero());
};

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

    /// The key's own value is not used. Keys of parts and of joints apply on top of it.
    void pose(const WholePose& pose, Key key);

    /// Cuts each key down to what the joints can do at its time. `unkeyed` is the motion that they are laid
    /// on.
    void keep_within_limits(const Body& body, const std::function<Controls(double time)>& unkeyed);

    // What the keys come to at a time.
    WholePose pose_at(double time) const;
    Vec3 shift_at(scene::Part part, double time) const;
    Euler turn_at(int joint, double time) const;

    void apply(const Body& body, double time, Controls& controls) const;
    void apply(double time, ik::Pose& pose) const;

private:
    /// In order of time. Keys that are near each other blend straight from one to the next.
    using Channel = std::vector<Key>;

    void apply_pose(const Body& body, double time, Controls& controls) const;

    Channel pose_shift_;
    std::map<int, Channel> pose_turns_;  ///< every joint's, each with a key for each of `pose_shift_`
    std::map<scene::Part, Channel> shifts_;
    std::map<int, Channel> turns_;
};

}  // namespace cueline::motionlib
