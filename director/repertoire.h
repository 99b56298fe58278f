// What each action that is done on the spot is bound to.
#pragma once

#include "director/performance.h"
#include "motionlib/skills/gestures.h"

namespace cueline::director {

using MakeGesture = motionlib::Skill (*)(const motionlib::Body&, const motionlib::Gesture&);

struct GestureBinding {
    MakeGesture make = nullptr;
    Binding by = Binding::skill;
    scene::Limbs limbs;
    bool on_foot = false;  ///< the actor has to be standing
};

/// None if there is no such gesture.
std::optional<GestureBinding> bind_gesture(std::string_view action, scene::Part part);

inline constexpr scene::Limbs both_legs = scene::limbs(scene::Limb::left_leg, scene::Limb::right_leg);
inline constexpr scene::Limbs both_arms = scene::limbs(scene::Limb::left_arm, scene::Limb::right_arm);
inline const scene::Limbs all_but_the_head = ~scene::limbs(scene::Limb::head);

}  // namespace cueline::director
