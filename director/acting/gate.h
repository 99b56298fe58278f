// When a part of the body is free to act.
#pragma once

#include <vector>

#include "motionlib/playback/clock.h"

namespace cueline::director {

using motionlib::Span;

class Gate {
public:
    void close(Span span) { closed_.push_back(span); }

    /// Once all has been closed. A gap that is too short to do anything in is closed too.
    void settle();

    /// 1 while it is open. It is shut just after a closed span starts, and opens as that ends.
    double operator()(double time) const;

    bool is_open_throughout(Span span) const;

    /// From time 0 until `end`.
    std::vector<Span> openings(double end) const;

private:
    std::vector<Span> closed_;
};

}  // namespace cueline::director
