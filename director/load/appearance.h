// Makes the choices of a body that the user has left open.
#pragma once

#include "director/load/dice.h"
#include "scene/appearance.h"
#include "scene/scene.h"

namespace cueline::director {

/// The text of first_names.json.
std::string_view first_names();

/// By a trait or a role such as "waitress", a first name, or a voice. None if nothing says.
std::optional<bool> seems_female(const scene::Actor& actor);

/// It goes by the actor's colour and not by their place in the cast, so it lasts for as long as that does.
/// `place` is theirs in the cast.
scene::Appearance appearance_of(const scene::Actor& actor, std::size_t place, scene::Color color);

/// Somebody in a crowd, who is an adult of the mannequin's proportions.
scene::Appearance appearance_of_an_extra(Dice& dice);

}  // namespace cueline::director
