// How a prop lies in the hand.
#pragma once

#include "motionlib/generators/prop_work.h"

namespace cueline::director {

/// What takes both hands is attached to the left, and the right keeps to it.
inline bool takes_both_hands(const scene::StagedProp& prop) {
    return prop.kind->is("two-handed");
}

inline motionlib::Load load_of(const scene::StagedProp& prop) {
    return takes_both_hands(prop) ? motionlib::Load{prop.thickness(), prop.size}
                                  : motionlib::Load{prop.thickness()};
}

/// Where the prop's base is from the wrist of one who holds it upright, and faces along +Z.
inline scene::Vec3 place_in_hand(const scene::StagedProp& prop, motionlib::Side side) {
    constexpr double widest_grip = 0.26;  // metres
    const scene::Vec3 grip = prop.grip_in_frame({}, {0, 0, 1});
    // The palm goes on the side of what the fingers can close round.
    const double aside = takes_both_hands(prop)           ? prop.size.x() / 2 + motionlib::palm_to_wrist
                         : prop.thickness() < widest_grip ? prop.thickness() / 2 + motionlib::palm_to_wrist
                                                          : 0;
    return {-outward(side) * aside, -grip.y(), scene::level(grip).norm()};
}

}  // namespace cueline::director
