// What follows when a figure, a prop or a curve is moved. Each takes the tree of the scene as it was before.
#pragma once

#include <utility>

#include "app/studio/editing/lifting.h"

namespace cueline::studio {

/// The move that takes one mark to another.
struct Displacement {
    scene::Mark from;
    scene::Mark to;

    Vec3 operator()(const Vec3& point) const { return to.to_world(from.to_local(point)); }
    scene::Mark operator()(const scene::Mark& mark) const {
        return {(*this)(mark.at), mark.facing + to.facing - from.facing};
    }
};

/// What becomes of the places that an actor's paths lead to.
enum class Marks : std::uint8_t { stay, go_along };

/// Each point moved by `move(point, share)`.
template <class Move>
std::vector<Vec3> with_each_moved(std::vector<Vec3> points, Move move) {
    const double length = std::max(scene::Curve(points).length(), 1e-9);
    double along = 0;
    Vec3 last = points.empty() ? Vec3::Zero() : points.front();
    for (Vec3& point : points) {
        along += (point - std::exchange(last, point)).norm();
        point = rounded(move(point, along / length));
    }
    return points;
}

/// The strokes that are drawn on the stroke, the actor or the thing with that id.
std::vector<std::size_t> drawn_on(const scene::Scene& scene, const grammar::ParseTree& tree,
                                  const std::string& id);
std::vector<std::size_t> ticks_on(const grammar::ParseTree& tree, std::size_t stroke);

/// In order along it.
std::vector<const grammar::Motion*> motions_of(const grammar::ParseTree& tree, std::size_t stroke);

/// Gives a stroke other points. `new_share` tells where each place on the old ink is on the new.
void reshape(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke,
             std::vector<Vec3> points, const std::function<double(double)>& new_share = std::identity());

/// Moves a stroke as its figure has moved. A gesture or a jump in the open goes along, with all that hangs on
/// it. Of a path, and of ink that ends on something, only the start does.
void carry(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke, const Displacement& move,
           Marks marks = Marks::stay);

/// The strokes that end on something go on ending there, as it is moved from where it starts.
void keep_ends_on_actor(scene::Scene& scene, const grammar::ParseTree& tree, const std::string& actor,
                        const Displacement& move);
void keep_ends_on_prop(scene::Scene& scene, const grammar::ParseTree& tree, const std::string& prop,
                       const Displacement& move);

}  // namespace cueline::studio
