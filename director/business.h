// The tasks that change the world. The actor is already in place, unless it says otherwise.
#pragma once

#include "director/performer.h"
#include "director/shoves.h"

namespace cueline::director {

/// Makes the step, once the limbs that it needs are known.
using MakeStep = std::function<std::size_t(scene::Limbs)>;

/// One of a kind's own actions, which leaves the prop in `state`.
void work_on(Performer& who, std::size_t prop, const std::string& action, const scene::PropState& state,
             const MakeStep& step);

/// A change that the action just done makes to another prop, which nobody touches.
void set_off(Performer& who, std::size_t prop, const scene::PropState& state);

void grasp(Performer& who, std::size_t prop, const MakeStep& step);
void mount(Performer& who, std::size_t prop, scene::Posture posture, const MakeStep& step);

/// Alone, or with a mate on the right.
void push(const std::vector<Performer*>& team, const Shove& shove, const std::vector<MakeStep>& steps);

/// Returns the id of the task.
std::size_t ask(Performer& who, std::size_t other, std::size_t step);

/// Walks to within reach of `place`, and leaves a held prop on the surface there. False if there is no way.
bool put_down_at(Performer& who, std::size_t prop, const Vec3& place);

/// If the motion is a stroke from a full hand to a place, puts the thing down there and returns true.
bool put_down(Performer& who);

/// Walks up to the motion's target, and shakes hands or hands over what is held.
void meet_hands(Performer& who);

}  // namespace cueline::director
