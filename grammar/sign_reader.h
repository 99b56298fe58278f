// Ink over a figure's head, which says what they do by its shape alone.
#pragma once

#include "grammar/draft.h"

namespace cueline::grammar {

/// A stroke, and the figure over whose head it is.
struct Overhead {
    std::size_t stroke = 0;
    Site figure;
};

/// Of the figures that a stroke with no `on` is over, the likeliest.
std::optional<Overhead> find_overhead(const Draft& draft, std::size_t stroke);

/// Whether a stroke that is pinned on that figure is for a sign. One that is pinned on the feet has only to
/// be up in the air, since nothing else can start there, so it outlasts a change of the actor's height.
bool is_meant_as_a_sign(const Draft& draft, const Overhead& ink);

/// Whether it is a dot, or has the shape of a sign.
bool looks_like_a_sign(Draft& draft, std::size_t stroke);

/// What the sign gives, or else what `as` does.
struct SignReading {
    Motion motion;                         ///< without its figure
    std::string label;                     ///< with the name of a clip, as `as` would have it
    std::optional<std::size_t> used_prop;  ///< for a prop's verb
};

/// If there is none, the stroke's Reading is given the reason.
std::optional<SignReading> read_sign(Draft& draft, const Overhead& ink);

/// Warns of each of the scene's signs that stands for nothing.
void check_taught_signs(Draft& draft);

}  // namespace cueline::grammar
