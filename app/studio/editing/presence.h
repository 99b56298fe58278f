// When actors are in the scene, and how they are found as it opens.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

enum class Passage : std::uint8_t { entrance, exit };

/// The member of an actor that says when.
constexpr auto member_for(Passage passage) {
    return passage == Passage::entrance ? &scene::Actor::enters : &scene::Actor::leaves;
}

/// Infinite if it never comes.
double time_of_passage(const director::Performance& performance, std::size_t actor, Passage passage);

/// What is happening at that time, for the actor to come or go with. An entrance cannot wait for anything
/// that they take part in. None if nothing will do.
std::optional<scene::Anchor> anchor_for_passage(const scene::Scene& scene,
                                                const director::Performance& performance, std::size_t actor,
                                                Passage passage, double time);

/// Puts an actor on a seat or a surface, or with none, on the floor beside it. What is drawn on them follows.
void start_on(scene::Scene& scene, const director::Performance& performance, std::size_t actor,
              const std::optional<std::string>& prop);

}  // namespace cueline::studio
