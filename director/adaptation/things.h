// The things that a scene's action speaks of and its set does not have.
#pragma once

#include "grammar/english/lexicon.h"
#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

/// One for each such noun, of the kind that is most like it, and with no place yet. Only those that somebody
/// turns out to use are to be kept.
std::vector<scene::Prop> things_spoken_of(std::span<const grammar::Passage> passages,
                                          const scene::Scene& scene, const grammar::Lexicon& lexicon);

}  // namespace cueline::director
