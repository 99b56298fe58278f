// A person's flesh and bones, in the pose in which the skin is bound: with the arms half lowered and the
// feet a little apart, which is the middle of what shoulders and hips do.
#pragma once

#include <map>

#include "motionlib/body/skin.h"
#include "motionlib/people/field.h"
#include "scene/appearance.h"

namespace cueline::motionlib {

/// The files of shapes/, by name.
std::map<std::string_view, std::string_view> shape_files();

/// A side's extras begin with these, and go on with its fingers. The jaw comes after both sides'.
enum class Helper : std::uint8_t {
    half_arm,
    arm_root,
    half_elbow,
    forearm_root,
    mid_forearm,
    half_hip,
    past_hip,  ///< it draws the back of a skirt up under a raised thigh
    half_knee,
    count
};

inline constexpr int fingers_of_a_hand = int(scene::count_of<Finger>);
inline constexpr int extras_of_a_side = int(Helper::count) + fingers_of_a_hand * segments_of_a_finger;
inline constexpr int jaw_joint = joint::count + 2 * extras_of_a_side;

// Of the left side.
constexpr int joint_of(Helper helper) {
    return joint::count + int(helper);
}
constexpr int joint_of(Finger finger, int segment) {
    return joint_of(Helper::count) + int(finger) * segments_of_a_finger + segment;
}

/// The same joint or extra on the right side.
int twin_of(int left_joint);

std::vector<Extra> extras_of_a_person(const Body& body);

struct Form {
    explicit Form(const scene::Appearance& appearance);

    scene::Appearance appearance;
    Body body;
    Skin armature;     ///< it has no meshes
    double head_size;  ///< over an adult's

    Field trunk, arm, hand, leg, neck, skull;

    /// Those of a file of shapes/ that this person has. None if there is no such file.
    Field shape(std::string_view name) const;

    const Vec3& at(int joint) const { return armature.bind[joint].position; }

    /// A place on the left side, in the frame of a joint.
    Vec3 from(int joint, const Vec3& place) const {
        return armature.bind[joint].rotation.conjugate() * (place - at(joint));
    }

    /// In the units of an adult's head.
    Vec3 in_the_head(const Vec3& place) const { return (place - at(joint::head)) / head_size; }

    /// To its far end.
    Vec3 bone_of(Finger finger, int segment) const;
};

}  // namespace cueline::motionlib
