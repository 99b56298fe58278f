// The stages of a parse, in the order in which parse() runs them.
#pragma once

#include "grammar/draft.h"

namespace cueline::grammar {

/// Settles a motion stroke into the draft if it fits a figure that is there. With `insist`, a stroke that is
/// pinned to an actor goes to that actor's nearest figure, however far away.
bool read_stroke(Draft& draft, std::size_t stroke, bool insist);

/// Settles a stroke that has no `on` as a sign, if it is one. If it is over a head and is none, its Reading
/// is given the reason.
bool read_as_a_sign(Draft& draft, std::size_t stroke);

/// Reads a stroke that is pinned to a crowd, or that starts on the floor inside one, as if its leader stood
/// there.
bool read_crowd_stroke(Draft& draft, std::size_t stroke);

/// Whether its `on` names a crowd, so that only read_crowd_stroke() can read it.
bool is_pinned_on_a_crowd(const Draft& draft, std::size_t stroke);

/// Why a stroke that is for a crowd is not to be read at all. None if it may be, or is for no crowd.
std::optional<std::string> crowds_objection(const Draft& draft, std::size_t stroke);

/// Makes the newest motion, which is the end of `stroke`, use a prop. Returns the figure that this leaves.
/// `stop` is the prop's own figure, if it goes by itself.
std::size_t end_at_prop(Draft& draft, std::size_t stroke, std::size_t number,
                        std::optional<std::size_t> stop);

/// Adds a prop's own motion, and the figure at its end, which it returns. Whoever is in it gets one there
/// too.
std::size_t add_route(Draft& draft, Motion motion);

/// Gives one who has got into a vehicle a figure at each of its later stops.
void ride_on(Draft& draft, std::size_t figure);

/// Of those who are in the vehicle at that stop, the figure that a stroke is likeliest to be drawn on.
std::optional<Site> rider_at(const Draft& draft, std::size_t stop, const scene::Stroke& stroke);

/// Fills in Motion::after.
void order_rides(ParseTree& tree, const scene::Stage& stage);

/// Why read_stroke() fails.
std::string explain_unread(const Draft& draft, std::size_t stroke);

/// Finds paths that end at another actor, and moves their figures to stand face to face.
/// Returns whether it found any that were not known.
bool find_meetings(Draft& draft);

/// Fits each motion's curve to the marks of its figures, and puts the motions in the order of performance.
void arrange_motions(Draft& draft);

/// Returns whether the stroke is a camera's, and so no actor's.
bool read_camera_stroke(Draft& draft, std::size_t stroke);

void read_directions(Draft& draft);

/// Adds the cue to the tree, or else gives its reading a reason.
void read_cues(Draft& draft);

void build_nodes(Draft& draft);

}  // namespace cueline::grammar
