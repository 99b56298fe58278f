// Taking hold of an actor or a prop as it is at the playhead, and making a key of the change.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

/// A part that is moved, or a bone whose joint is turned.
struct Grip {
    std::size_t actor = 0;
    std::optional<scene::Part> part;
    int joint = 0;
    Vec3 place;  ///< that is held
    Vec3 pivot;  ///< the joint
};

/// The hands, feet, head and hips of everybody who is there.
std::vector<Grip> grips_of(const Sight& sight);

/// One of those, or else a bone.
std::optional<Grip> pick_grip(const Sight& sight, const Vec2& pixel);

/// The key, with no id or time, that would bring what is held to `place`, or turn it toward there.
scene::Key key_for(const Sight& sight, const Grip& grip, const Vec3& place);

/// The same for a prop, which gets the offset or the turn that it needs, and no other.
scene::Key key_for(const Sight& sight, std::size_t prop, const std::optional<Vec3>& place,
                   std::optional<double> facing);

/// Radians as degrees, to a tenth.
Vec3 in_degrees(const Vec3& angles);

/// What a key changes, such as "left hand", "whole body", a joint's name or a prop's id.
std::string label_of_key(const scene::Key& key);

/// Adds the key at that time, or gives what it sets to the one that is there. Returns its id.
std::string set_key(scene::Scene& scene, const director::Performance& performance, const scene::Key& key,
                    double time);

}  // namespace cueline::studio
