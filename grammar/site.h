#pragma once

#include "grammar/parse_tree.h"

namespace cueline::grammar {

struct Ink;

/// A part of a figure, or the whole of it, as context for rules.
struct Site {
    Figure figure;
    std::optional<std::size_t> number;  ///< into ParseTree::figures, once the figure is there
    const scene::CastMember* member = nullptr;
    std::optional<scene::Part> part;
    const Ink* after = nullptr;  ///< the piece that brings the actor here, while its stroke is being read

    Vec3 place_of(scene::Part which) const {
        return figure.mark.to_world(member->place_of(which, figure.posture));
    }
    Vec3 place() const { return place_of(part.value_or(scene::Part::hips)); }

    /// Metres to the part, or to the line from the feet to the head.
    double distance(const Vec3& point) const {
        if (part) return (point - place()).norm();
        using enum scene::Part;
        return scene::Curve({place_of(feet), place_of(hips), place_of(head)}).nearest(point).distance;
    }
};

}  // namespace cueline::grammar
