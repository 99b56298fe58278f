// What the name of a joint says, in the conventions of Mixamo, Unreal, Rigify, VRM, Daz, 3ds Max, CMU, H-Anim
// and whatever is like them.
#pragma once

#include <optional>
#include <string_view>

#include "motionlib/body/body.h"

namespace cueline::motionlib {

/// `shoulder`, `arm`, `hip` and `leg` mean different bones to different tools, and are told by their place.
enum class Term : std::uint8_t {
    none,
    torso,
    leg,
    arm,
    hip,
    shoulder,
    pelvis,
    collar,
    upper_arm,
    forearm,
    hand,
    thigh,
    knee,
    foot,
    toe,
    neck,
    head,
};

struct NameReading {
    Term term = Term::none;  ///< none also for a control, a twist bone or a tip
    std::optional<Side> side;
};

NameReading read_joint_name(std::string_view name);

/// The joint of the built-in body that is called that, in any case, with or without underscores, or as VRM
/// calls it. End sites are no roles.
std::optional<int> role_called(std::string_view name);

const std::string& role_name(int role);

/// All joints but the end sites.
const std::vector<int>& all_roles();

}  // namespace cueline::motionlib
