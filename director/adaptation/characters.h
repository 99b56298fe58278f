// The people of a whole screenplay, who look and sound the same in each of its scenes.
#pragma once

#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

/// Each speaker, and each whom the action brings on in capitals, in order of appearance and with no place
/// yet. One who is among `known` already is kept as they are there.
std::vector<scene::Actor> characters_of(const grammar::Screenplay& screenplay,
                                        const std::vector<scene::Actor>& known);

/// Whether the name over a speech is "ALL" or "BOTH", and so no one person's.
bool is_everybody(std::string_view name);

/// Small letters and digits, with `joint` for whatever stands between them.
std::string slug_of(std::string_view words, char joint);

}  // namespace cueline::director
