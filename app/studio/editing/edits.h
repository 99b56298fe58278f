// The changes that the studio makes to a scene. Each takes the tree of the scene as it was before.
#pragma once

#include "grammar/parse_tree.h"

namespace cueline::studio {

/// Writes down what each stroke was drawn on and what each cue joins, so that no later edit can change how
/// old ink is read.
void remember_attachments(scene::Scene& scene, const grammar::ParseTree& tree);

/// Returns the new stroke's id. A second path from one figure takes the place of the first, and inherits
/// its cues and all that was drawn on its ghost.
std::string add_stroke(scene::Scene& scene, const grammar::ParseTree& tree, const scene::Stage& stage,
                       scene::Stroke stroke);

/// Returns the new actor's id.
std::string add_actor(scene::Scene& scene, const scene::Mark& mark);

/// All that the actor performs goes along.
void move_actor(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t actor,
                const scene::Mark& mark);

/// Each returns the new entry's id. A room is a rectangle between two corners.
std::string add_room(scene::Scene& scene, const scene::Vec3& corner, const scene::Vec3& opposite);
std::string add_prop(scene::Scene& scene, const std::string& kind, const scene::Mark& mark);

/// The strokes that end on it, or start from it, stretch to follow.
void move_prop(scene::Scene& scene, const grammar::ParseTree& tree, std::size_t prop,
               const scene::Mark& mark);

/// Removes an actor, a room, a prop, a stroke or a direction, with all that hangs on it.
void remove_entry(scene::Scene& scene, const grammar::ParseTree& tree, const std::string& id);

/// Pins a stroke to an action, or with none leaves it to the grammar.
void pin_action(scene::Stroke& stroke, const std::optional<std::string>& action);

std::optional<std::size_t> find_stroke(const scene::Scene& scene, std::string_view id);
std::optional<std::size_t> find_prop(const scene::Scene& scene, std::string_view id);
std::optional<std::size_t> find_room(const scene::Scene& scene, std::string_view id);
bool has_entry(const scene::Scene& scene, std::string_view id);
std::optional<std::size_t> find_actor(const scene::Scene& scene, std::string_view id);

}  // namespace cueline::studio
