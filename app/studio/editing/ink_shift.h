// Moving a drawing whose strokes hang on one another, when each end of a stroke may move by its own amount.
#pragma once

#include "grammar/parse_tree.h"

namespace cueline::studio {

/// How far the two ends of a stroke move. What lies between them moves in proportion.
struct InkShift {
    scene::Vec3 start = scene::Vec3::Zero();
    scene::Vec3 end = scene::Vec3::Zero();

    scene::Vec3 at(double share) const { return start + share * (end - start); }
    void apply_to(scene::Stroke& stroke) const;
};

struct HangingStroke {
    std::size_t stroke = 0;
    std::optional<std::size_t> parent;  ///< the stroke that it is drawn on
    double share = 0;                   ///< of the parent
};

/// Each stroke after the one that its `on` names. Those that hang on one another in a circle are left out.
std::vector<HangingStroke> parents_first(const std::vector<scene::Stroke>& strokes);

/// Gives each tick that has no `on` one that names its path, and returns those ticks. A scene does not keep
/// such pins, so they are for a copy of its strokes.
std::vector<std::size_t> hang_ticks(std::vector<scene::Stroke>& strokes, const grammar::ParseTree& tree);

}  // namespace cueline::studio
