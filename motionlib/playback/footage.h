// Frames of the standard body, and what their feet say.
#pragma once

#include "motionlib/body/controls.h"

namespace cueline::motionlib {

struct Footage {
    double frame_time = 0;
    std::vector<Controls> frames;  ///< at least two; angles run on from each to the next

    double duration() const { return frame_time * double(frames.size() - 1); }
    Controls at(double time) const;
};

/// A pose of the standard body at the origin, for another body.
Controls retargeted(const Body& body, Controls pose);

/// Frames for which a foot stays where it is. `last` is one of them.
struct Contact {
    std::size_t first = 0;
    std::size_t last = 0;
};
std::vector<Contact> find_contacts(const Footage& footage, Side side);

/// Footage that was made in place, with the floor passing under it, is set moving over a still floor.
void set_travelling(Footage& footage);

/// Holds each foot still, and on the floor, through its contacts. Returns how many those are.
std::size_t pin_feet(Footage& footage);

}  // namespace cueline::motionlib
