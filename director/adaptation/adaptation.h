// One scene of a screenplay as a first blocking: its people, their things, and directions that follow one
// another.
#pragma once

#include "director/adaptation/location.h"
#include "director/load/assets.h"
#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

/// Whom it could be about: its speakers, those whom its action names, and failing both those of the scene
/// before.
std::vector<scene::Actor> candidates_for(std::span<const grammar::Passage> passages,
                                         const std::vector<scene::Actor>& characters,
                                         const std::vector<scene::Actor>& before);

/// Adds to a scene that has a set and no script. It may have actors already, who stay where they are.
void adapt(scene::Scene& scene, std::span<const grammar::Passage> passages,
           const std::vector<scene::Actor>& candidates, const scene::Vec3& middle, Assets& assets);

/// Takes a direction out. What was timed by it is timed by whatever it followed.
void withdraw(scene::Scene& scene, const std::string& direction);

/// Adds to the passage's note.
void add_note(grammar::Passage& passage, std::string_view words);

}  // namespace cueline::director
