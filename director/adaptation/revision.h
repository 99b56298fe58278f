// Brings a scene up to date with a later draft of its screenplay, and keeps what the user has done to it.
#pragma once

#include <set>

#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

/// For each later passage, the earlier one that is the same, if there is one. The order of both is kept.
std::vector<std::optional<std::size_t>> counterparts(std::span<const grammar::Passage> earlier,
                                                     std::span<const grammar::Passage> later);

/// Its set and cast alone, for the later draft to be adapted to.
scene::Scene bare_set_of(const scene::Scene& scene);

/// `draft` is the later one, adapted to the scene's bare set. A paragraph that has not changed keeps its
/// directions, however the user has edited them. One that has gives their ids to its new ones, so what is
/// anchored there stays. Returns how many paragraphs were added, changed or cut.
std::size_t revise(scene::Scene& scene, const scene::Scene& draft);

}  // namespace cueline::director
