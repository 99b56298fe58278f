// Flat ink as complex numbers, in which a turn is a product and a mirror image a conjugate.
#pragma once

#include <complex>
#include <span>
#include <vector>

namespace cueline::grammar {

using Dot = std::complex<double>;
using Trace = std::vector<Dot>;

double length_of(std::span<const Dot> trace);

/// That many points, evenly spaced from its first to its last. It must have some length.
Trace resampled(std::span<const Dot> trace, std::size_t count);

/// About its own middle, and at a root-mean-square distance of 1 from that.
Trace standardised(Trace trace);

}  // namespace cueline::grammar
