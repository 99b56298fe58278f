// What the generators that find their own way share.
#pragma once

#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"

namespace cueline::director {

/// Throws grammar::Objection if every gait is ruled out.
void refuse_unless_able_to_travel(const Performer& who);

/// Backward and sideways, the plainest gait becomes the one that goes that way, if the actor has it. `stance`
/// is the radians from the way to where they face.
std::optional<Stride> stride_without_turning(const Performer& who, const Stride& stride, double stance);

/// Rings round a place, each costing so much for a metre of its radius.
std::vector<Spot> rings_round(const Performer& who, const Vec3& middle, std::initializer_list<double> radii,
                              double cost);

/// Where to stand, to be in that relation to the goal.
std::vector<Spot> spots_for(const Performer& who, Entity goal, grammar::Relation relation);

/// Facing on, as one does who has just walked there.
scene::Mark arriving_at(const Performer& who, const Vec3& place);

/// Goes there as the call's own step, of which there is always one. Throws grammar::Objection if every gait
/// is ruled out. Returns whether the actor got there.
bool arrive(Performer& who, const scene::Mark& mark, const std::string& where);

/// The vacant place that is nearest to `middle`, and allowed.
std::optional<scene::Mark> place_near(const Performer& who, const Vec3& middle);

}  // namespace cueline::director
