// A block of dialogue is one direction. To work on one of its speeches, each is made a direction of its own.
#pragma once

#include <map>

#include "app/studio/editing/lanes.h"
#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

/// What one speaker says before the next does, or a paragraph of directions between two speeches.
struct Speech {
    std::string text;
    std::size_t addressee = 0;       ///< who it is for, unless it names someone
    std::vector<std::size_t> nodes;  ///< of its orders, in the parse tree
    double start = HUGE_VAL;         ///< if it is never spoken
    double end = 0;
};

/// A direction that is no dialogue is one speech.
std::vector<Speech> speeches_of(const scene::Scene& scene, const director::Performance& performance,
                                std::size_t direction);

/// The one that a step is part of.
std::size_t speech_with(const std::vector<Speech>& speeches, const director::Step& step);

/// Makes each speech a direction that follows the one before, and returns their ids. The first keeps the
/// direction's own. What was anchored in the block is anchored in the speech.
std::vector<std::string> split_into_speeches(scene::Scene& scene, const director::Performance& performance,
                                             const std::string& id);

struct SplitScene {
    director::Performance performance;
    std::map<std::string, std::vector<std::string>> speeches;  ///< their ids, by that of their block
};

/// Splits those of the entries that are blocks, and keeps all else at its time. None if none is a block.
std::optional<SplitScene> split_blocks(scene::Scene& scene, const director::Performance& performance,
                                       const std::vector<std::string>& ids, const Rehearse& rehearse);

/// Calls `change` with the block, once the speech that it is part of is a direction of its own.
void change_alone(scene::Scene& scene, const director::Performance& performance, const Block& block,
                  const Rehearse& rehearse,
                  const std::function<void(const director::Performance&, const Block&)>& change);

}  // namespace cueline::studio
