// All that the palette offers, and what choosing from it does to a scene.
#pragma once

#include "app/studio/editing/overhead.h"

namespace cueline::studio {

enum class Shelf : std::uint8_t { own, alone, going, partner, prop, mood, clip };

/// An action, a mood or a clip.
struct Offer {
    std::string as;
    std::string name;  ///< as it is said
    std::string example;
    std::string words;  ///< all that it can be searched by
    Shelf shelf = Shelf::alone;
};

/// The scene's own actions come first, and the rest are in the order of their names.
std::vector<Offer> offers_of(const director::Performance& performance);

/// Those that have every word of the search, with the ones whose name it is or begins first.
std::vector<Offer> matching(std::vector<Offer> offers, std::string_view search);

/// Has the figure do it, by a pinned dot at that place. A gait goes on the figure's path instead, and if
/// there is none, on a new one to where there is room. Returns the stroke's id.
std::string give_action(scene::Scene& scene, const director::Performance& performance,
                        const OverheadPick& where, const std::string& as);

}  // namespace cueline::studio
