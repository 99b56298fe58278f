// The tasks that change a prop. The actor is already in place, unless it says otherwise.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

bool has_hands_for(const Performer& who, PropId prop);

/// The one that was drawn on, or else the nearer, unless it is full.
motionlib::Side free_hand(const Performer& who, const Vec3& grip);

/// The task that brings a hand to a grip, which may move in the course of the work.
Task handling(Performer& who, StepId step, motionlib::Side side, std::function<Vec3(double share)> grip,
              double seconds, double hold = 1);

/// Gives a prop a new pose, and its parts the places that go with its state. Returns that pose.
scene::PropPose put_in_pose(WorldState& world, PropId prop, scene::PropPose pose);

/// At that natural time.
PropChange becoming(const scene::PropPose& pose, double at);

/// From the middle of the task's work, the prop is attached to that hand, whose wrist is then at `wrist`.
void take_in_hand(Performer& who, motionlib::Side side, PropId prop, const Vec3& wrist, Task& task);

/// The hand that holds it is free after the task. What becomes of the prop is left to the caller.
void let_go_of(Performer& who, PropId prop, Task& task);

/// Picks up the call's prop, or takes it off.
void grasp(Performer& who);

/// Works at the call's prop, as its kind says that the call's action is played, and leaves it in `state`.
void work_on(Performer& who, const scene::PropState& state);

/// A change that the action just done makes to another prop, which nobody touches.
void set_off(Performer& who, PropId prop, const scene::PropState& state);

/// Along the course that the planner has chosen; alone, or with the call's partner on the right.
void push_along(Performer& who, const PushCourse& course);

/// Walks to within reach of `place`, and leaves the call's prop, which is held, on the surface there. False
/// if there is no way.
bool put_down_at(Performer& who, const Vec3& place);

}  // namespace cueline::director
