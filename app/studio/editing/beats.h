// An actor's beats: the strokes and directions that they do one after another.
#pragma once

#include "app/studio/editing/lanes.h"

namespace cueline::studio {

struct Beat {
    std::string id;          ///< of a stroke or a direction
    std::size_t speech = 0;  ///< in a block of dialogue
    double start = 0;
    double end = 0;
    std::string label;                    ///< of its first step that was asked for
    std::vector<std::string> companions;  ///< the strokes that are done at the same time, and go with it
};

/// The beats that one of them can change places with.
struct BeatRow {
    std::size_t actor = 0;
    std::vector<Beat> beats;  ///< in order
    std::size_t held = 0;
};

/// A line that is given at a time can be said over anything, so its row is only the actor's lines. None for a
/// block that has no turn of its own, such as a wave in mid-path.
std::optional<BeatRow> row_with(const scene::Scene& scene, const director::Performance& performance,
                                const Block& block);

/// The place that the held beat takes, when it has been dragged by `shift` seconds to where the pointer is at
/// `time`. None until it has passed the middle of another.
std::optional<std::size_t> landing_place(const BeatRow& row, double time, double shift);

/// The beats as they would follow each other with the held one in that place. The pauses stay where they are.
std::vector<Beat> in_new_order(const BeatRow& row, std::size_t place);

}  // namespace cueline::studio
