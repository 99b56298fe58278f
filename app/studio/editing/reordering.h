// Moving one of an actor's beats past others.
#pragma once

#include "app/studio/editing/beats.h"
#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

struct Reordered {
    std::string id;    ///< of the beat, which is new if it was part of a block of dialogue
    std::string note;  ///< on what could not be kept, if anything
};

/// Puts the held beat in that place in its row. Cues, shots and keys follow their beats, and pauses stay
/// where they are. A cue that the new order contradicts is removed.
Reordered move_beat(scene::Scene& scene, const director::Performance& performance, BeatRow row,
                    std::size_t place, const Rehearse& rehearse);

}  // namespace cueline::studio
