// The bones that go on from a body's own joints: fingers, eyes, a jaw, and those that keep a skin in shape.
// No skill knows of them. They are turned last, from the finished pose.
#pragma once

#include <variant>

#include "motionlib/body/body.h"
#include "scene/expression.h"

namespace cueline::motionlib {

/// A moment of a clip that was made for a model's own rig, with nothing left out.
struct OwnPose {
    ik::Pose joints;                     ///< the body's; it has shifts, and its root is not used
    std::vector<ik::Frame> extras;       ///< each in its parent's frame
    std::vector<Eigen::Affine3d> nodes;  ///< the model's, likewise
};

/// How much of such a pose is seen.
struct OwnLayer {
    OwnPose pose;
    /// From 0 to 1, for each joint and what hangs from it. The fingers have that of the hand's end.
    std::array<double, joint::count> shares{};
};

/// All of a pose that the body's own joints do not show.
struct Expression {
    std::array<scene::HandShape, 2> hands{scene::HandShape::Zero(), scene::HandShape::Zero()};
    scene::Face face;
    std::vector<OwnLayer> own;  ///< each is laid over those before it
};

enum class Finger : std::uint8_t { thumb, index, middle, ring, pinky };
inline constexpr int segments_of_a_finger = 3;

struct Phalanx {
    Side side = left;
    Finger finger = Finger::thumb;
    int segment = 0;  ///< from the palm
    /// To its far end, as it was bound. It is in the frame of the hand, as for the left one.
    Vec3 bone = Vec3::UnitX();
};

/// It lies where `joint` does, and makes a share of that joint's turn.
struct Follower {
    int joint = 0;
    Vec3 axis = Vec3::UnitX();  ///< along the bone
    double swing = 1;
    double twist = 1;
};

struct EyeBone {};

struct JawBone {
    double widest = 0;  ///< radians, with the mouth fully open
};

struct Extra {
    std::string name;
    int parent = 0;              ///< a joint of the body, or an earlier extra, which count on from those
    Vec3 offset = Vec3::Zero();  ///< from the parent
    std::variant<std::monostate, Phalanx, Follower, EyeBone, JawBone> drive;
};

/// Which of an OwnLayer's shares a joint has. Extras count on from the body's joints.
int sharing_joint(std::span<const Extra> extras, int joint);

/// One for each extra, relative to its parent.
std::vector<ik::Frame> local_frames_of(std::span<const Extra> extras, const ik::Pose& pose,
                                       const Expression& expression);

/// The world frames of the body's joints, and then of the extras.
std::vector<ik::Frame> frames_of(const Body& body, std::span<const Extra> extras, const ik::Pose& pose,
                                 const Expression& expression);

}  // namespace cueline::motionlib

template <>
inline constexpr auto cueline::scene::names<cueline::motionlib::Finger> =
    std::to_array<std::string_view>({"Thumb", "Index", "Middle", "Ring", "Pinky"});
