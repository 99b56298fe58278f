// The take cut into the panels of a storyboard, with their words.
#pragma once

#include "app/render/camera_crew.h"

namespace cueline::render {

struct Beat {
    std::string number;  ///< "2", or "2B" for the second of several in a shot
    double start = 0;
    double end = 0;
    double pictured = 0;  ///< the time of its picture
    const director::Cut* cut = nullptr;
    std::vector<const director::Step*> steps;  ///< that are under way
    std::vector<std::size_t> moved_props;      ///< by keys
    std::string note;
    std::string action;                                ///< "Ada walks and opens the door."
    std::vector<std::array<std::string, 2>> dialogue;  ///< who says it, and what
};

/// A beat starts at each cut, and wherever somebody starts on another deed, or on anything after a while.
std::vector<Beat> beats_of(const cli::Production& production, const CameraCrew& crew,
                           const cli::Frames& frames);

}  // namespace cueline::render
