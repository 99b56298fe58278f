// The changes that the studio makes to a scene. Each takes the tree of the scene as it was before.
#pragma once

#include "director/perform.h"
#include "scene/entries.h"

namespace cueline::studio {

using scene::entry_called;
using scene::find_entry;

/// Of an end that is on ink.
scene::Anchor anchor_of(const scene::Scene& scene, const grammar::Cue& cue, int end);

/// Whether it is an "after" cue from the end of one thing to the start of another.
bool is_a_sequence_cue(const scene::Stroke& stroke);
void add_sequence_cue(scene::Scene& scene, const std::string& first, const std::string& second);

/// Writes down what each stroke was drawn on and what each cue joins, so that no later edit can change how
/// old ink is read.
void remember_attachments(scene::Scene& scene, const grammar::ParseTree& tree);

/// Returns the new stroke's id. A second path from one figure takes the place of the first, and inherits
/// its cues and all that was drawn on its ghost.
std::string add_stroke(scene::Scene& scene, const grammar::ParseTree& tree, const scene::Stage& stage,
                       scene::Stroke stroke);

/// One who has been put down on a chair or a bed starts on it, and one who has been taken off it does not.
void seat_actor(scene::Actor& actor, const scene::Set& set);

/// Returns the new actor's id.
std::string add_actor(scene::Scene& scene, const scene::Mark& mark);

/// Each returns the new entry's id. A room is a rectangle between two corners.
std::string add_room(scene::Scene& scene, const scene::Vec3& corner, const scene::Vec3& opposite);
std::string add_prop(scene::Scene& scene, const std::string& kind, const scene::Mark& mark);

/// Removes entries of any kind, with all that is drawn on them. A direction, a shot, a key, an entrance or an
/// exit that was anchored to one keeps its time.
void remove_entries(scene::Scene& scene, const director::Performance& performance,
                    const std::vector<std::string>& ids);

/// A sentence on what went along with the entries that were removed. Empty if nothing did.
std::string what_else_went(const scene::Scene& before, const director::Performance& performance,
                           const scene::Scene& after, const std::vector<std::string>& ids);

/// The figures that a stroke starts from and ends at, if it is a path.
std::optional<std::array<const grammar::Figure*, 2>> ends_of(const grammar::ParseTree& tree,
                                                             std::size_t stroke);

/// The actor with that id, or the one whose stroke, direction or key it is. A crowd is no actor.
std::optional<std::size_t> actor_of(const scene::Scene& scene, const director::Performance& performance,
                                    std::string_view id);

/// Pins a stroke to an action, or with none leaves it to the grammar.
void pin_action(scene::Stroke& stroke, const std::optional<std::string>& action);

inline std::optional<std::size_t> find_actor(const scene::Scene& scene, std::string_view id) {
    return find_entry(scene.actors, id);
}

inline std::optional<std::size_t> find_room(const scene::Scene& scene, std::string_view id) {
    return find_entry(scene.rooms, id);
}

inline std::optional<std::size_t> find_prop(const scene::Scene& scene, std::string_view id) {
    return find_entry(scene.props, id);
}

inline std::optional<std::size_t> find_stroke(const scene::Scene& scene, std::string_view id) {
    return find_entry(scene.strokes, id);
}

}  // namespace cueline::studio
