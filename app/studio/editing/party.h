// One path for several actors: each of the others gets a stroke of their own, and cues keep them together.
#pragma once

#include "app/studio/editing/picking.h"
#include "app/studio/editing/rehearsal.h"

namespace cueline::studio {

/// Where the drawing leaves an actor.
const grammar::Figure& latest_figure(const grammar::ParseTree& tree, std::size_t actor);

/// The figures from which the other selected actors go along, if the stroke starts at the feet of one of
/// them. They are their latest, or if it takes the place of a path, those from which they went along with
/// that.
std::vector<ShownFigure> followers_of(const Sight& sight, const std::vector<std::string>& selected,
                                      const scene::Stroke& stroke);

struct PartyPath {
    std::string stroke;                    ///< the id of the one that was drawn
    std::vector<std::size_t> left_behind;  ///< the actors who have nowhere to go
};

/// Adds a stroke, and if it is a path, those of the followers, with the cues that they can keep.
PartyPath add_party_path(scene::Scene& scene, const grammar::ParseTree& tree, const scene::Stage& stage,
                         const scene::Stroke& stroke, const std::vector<ShownFigure>& followers,
                         const Rehearse& rehearse);

}  // namespace cueline::studio
