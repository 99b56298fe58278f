// Strokes to terminals: each is cleaned of hooks and jitter, and cut where its meaning may change.
#pragma once

#include <optional>
#include <vector>

#include "grammar/shape.h"
#include "scene/set.h"

namespace cueline::grammar {

/// A stretch of a stroke.
struct Ink {
    const scene::Stroke* source = nullptr;
    const scene::Set* set = nullptr;
    std::size_t stroke = 0;  ///< into Scene::strokes
    double from = 0;         ///< shares of the stroke
    double to = 1;
    scene::Curve curve;
    Shape shape;
    double wiggle = 0;                ///< the width of the wiggle that runs along it, or 0
    std::vector<std::size_t> dashes;  ///< the short strokes that cross it where it starts
};

struct InkedStroke {
    scene::Curve fitted;  ///< as drawn; anchors are shares of this
    Ink whole;
    std::vector<Ink> pieces;             ///< cut at floor contacts, wiggles and dashes; they tile the stroke
    std::optional<std::size_t> crosses;  ///< for a dash: the stroke that it may be a tick on
};

/// One for each of the scene's strokes, to which they refer.
std::vector<InkedStroke> ink_strokes(const scene::Scene& scene, const scene::Set& set);

/// The same ink, moved.
InkedStroke shifted(InkedStroke stroke, const Vec3& offset);

/// The line that a wiggle wiggles about.
scene::Curve middle_of(const Ink& ink);

}  // namespace cueline::grammar
