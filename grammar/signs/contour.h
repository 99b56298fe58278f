// Comparing two shapes point by point, as a heart is compared with a heart.
//
// Every way of laying one on the other is first tried rigidly, which has a closed form: either direction,
// either mirror image, the best slight tilt and, if both are closed, every starting point. The best few are
// then compared elastically, by dynamic time warping, since no two hands give a part the same share of ink.
#pragma once

#include <array>
#include <optional>

#include "grammar/signs/trace.h"

namespace cueline::grammar {

class Contour {
public:
    /// The trace is standardised, and evenly spaced.
    explicit Contour(const Trace& trace);

    /// 0 for the same shape, and about 1 for unrelated ones.
    double distance_to(const Contour& other) const;

    static constexpr std::size_t size = 40;

    struct Samples {
        std::array<Dot, size> places;
        std::array<Dot, size> headings;  ///< of length 1, or less across a corner
    };

private:
    Samples open_;
    std::optional<Samples> closed_;  ///< if its ends meet: without the overshoot, and with the gap bridged
    double misclosure_ = 0;          ///< how much that changed, in radii
};

}  // namespace cueline::grammar
