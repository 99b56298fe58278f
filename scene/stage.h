// The scene with its assets measured: plain data that the grammar and the planner read in place of rigs.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "scene/set.h"

namespace cueline::scene {

/// Where each Part rests, in metres, in the frame of the mark that the actor is on.
using PartPlaces = std::array<Vec3, count_of<Part>>;

struct CastMember {
    std::string id;
    std::string name;                       ///< for labels and messages
    std::vector<std::string> descriptions;  ///< what else they answer to: roles and traits
    Color color;
    Mark mark;  ///< where the actor starts
    double height = standard_height;
    double arm_length = 0;  ///< metres from shoulder to wrist
    double bulk = 0;        ///< metres by which a large head or belly sticks out farther than a person's
    std::array<PartPlaces, count_of<Posture>> parts;

    /// What the sizes of the sketch language are multiplied by.
    double scale() const { return height / standard_height; }
    const Vec3& place_of(Part part, Posture posture) const { return parts[index(posture)][index(part)]; }
};

struct Stage {
    std::vector<CastMember> cast;  ///< in the order of Scene::actors
    Set set;
    std::vector<std::shared_ptr<const Kind>> known_kinds;  ///< the built-in ones, whether or not it has any
};

}  // namespace cueline::scene
