#pragma once

#include "grammar/parse_tree.h"

namespace cueline::grammar {

struct Ink;

/// A part of a figure, the whole of it, or a prop, as context for rules.
struct Site {
    Figure figure;
    std::optional<std::size_t> number;  ///< into ParseTree::figures, once the figure is there
    const scene::CastMember* member = nullptr;
    std::optional<scene::Part> part;
    const Ink* after = nullptr;  ///< the piece that brings the actor here, while its stroke is being read

    const scene::StagedProp* prop = nullptr;  ///< if this stands for a prop, `figure` is the nearest actor's
    std::string_view posture = "stand";       ///< the name of the figure's

    /// Whether it is a prop that goes by itself, so that `figure` is its own.
    bool is_a_stop() const { return prop != nullptr && member->prop && member->id == prop->id; }

    Vec3 place_of(scene::Part which) const {
        return figure.mark.to_world(member->place_of(which, figure.posture));
    }
    Vec3 place() const { return place_of(part.value_or(scene::Part::hips)); }

    /// Metres to the part, or to the line from the feet to the head.
    double distance(const Vec3& point) const {
        if (prop != nullptr) {
            // A path that ends under a prop ends at it.
            const scene::Block bounds = prop->bounds(prop->start);
            const bool below = point.y() < bounds.base.at.y() && point.y() < figure.mark.at.y() + 0.1;
            return below ? bounds.offset_on_plan(point).norm() : bounds.distance(point);
        }
        using enum scene::Part;
        // One who starts on a seat may be sent off from the floor beneath it, as well as from their feet.
        if (const Vec3 seat = place_of(hips); part == feet && !figure.anchor && posture == "seated")
            return scene::Curve({place(), {seat.x(), place().y(), seat.z()}}).nearest(point).distance;
        if (part) return (point - place()).norm();
        return scene::Curve({place_of(feet), place_of(hips), place_of(head)}).nearest(point).distance;
    }
};

}  // namespace cueline::grammar
