// The small part of a scene that a new stroke has to do with. It can be read, or even performed, in a time
// that does not grow with the rest.
#pragma once

#include <set>

#include "director/perform.h"

namespace cueline::studio {

struct Vicinity {
    std::set<std::size_t> actors;   ///< into Scene::actors
    std::set<std::size_t> strokes;  ///< into Scene::strokes

    bool operator==(const Vicinity&) const = default;
};

/// What the stroke could be drawn on, cross, hold or end on, and the strokes that bring those figures there.
Vicinity vicinity_of(const scene::Scene& scene, const grammar::ParseTree& tree, const scene::Stroke& stroke);

/// A scene with the whole set, and of the cast and the drawing only that.
scene::Scene excerpt_of(const scene::Scene& scene, const director::Performance& performance,
                        const Vicinity& vicinity);

/// A new stroke, performed by those who are near it or cued to them, as if nobody else were there.
struct Glimpse {
    scene::Scene scene;
    director::Performance performance;
    std::vector<std::size_t> actors;  ///< for each of its own, which of the whole scene's that is
    std::string stroke;               ///< its id here
};

/// Null if the whole cast is not much larger, or the stroke is no actor's.
std::shared_ptr<const Glimpse> glimpse_of(const scene::Scene& scene, const director::Performance& performance,
                                          const scene::Stroke& stroke, director::Assets& assets,
                                          const std::function<void()>& poll);

}  // namespace cueline::studio
