// Moving and bending what has been drawn. Cues, ticks and gestures follow, and so does the start of the next
// path. Each edit takes the tree of the scene as it was before.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// The shares of a stroke at which it can be dragged. Its start stays on its figure, and has none.
std::vector<double> handles_of(const scene::Curve& ink);

/// The stroke bends as far as the handles on either side.
void move_handle(scene::Scene& scene, const grammar::ParseTree& tree, const scene::Set& set,
                 std::size_t stroke, double share, const scene::Vec3& shift);

/// Puts `points` in place of the stretch between two shares, or with no `to`, of all that is after `from`.
void redraw(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t stroke, double from,
            std::optional<double> to, std::vector<scene::Vec3> points);

/// Ink that ends on what is moved goes on ending there, and one who starts on a prop goes with it.
void move_actor(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t actor,
                const scene::Mark& mark);
void move_prop(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t prop,
               const scene::Mark& mark);
void move_camera(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t camera,
                 const scene::Vec3& at);

/// By half metres. The walls that meet there stay square to the axes, if they are. An outline that would
/// enclose nothing is refused.
void move_corner(scene::Room& room, std::size_t corner, const scene::Vec2& shift);

/// Gives one actor what is drawn for another, with its cues and keys, in place of their own.
void copy_performance(scene::Scene& scene, const director::Performance& performance, std::size_t from,
                      std::size_t to);

}  // namespace cueline::studio
