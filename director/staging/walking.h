// Getting an actor somewhere through what is open, with no plan.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// A lap, and the action that it is a step of.
struct Stride {
    ActionId action;
    motionlib::Lap lap;
};

/// The gait of that action, with no curve yet.
Stride stride_in(const Performer& who, ActionId action);

/// In the gait that was asked for, or else the actor's own, or else the plainest. None if all are ruled out.
std::optional<Stride> own_stride(const Performer& who);

bool can_travel(const Performer& who);

/// Gets up, and down from what the actor stands on. With `is_the_call`, climbing down is the call's own step.
void get_ready_to_walk(Performer& who, bool is_the_call = false);

/// Where the actor would be after that.
Vec3 place_on_the_floor(const Performer& who);

/// The way with a swerve round each actor who stands in it.
scene::Curve round_others(const Performer& who, const scene::Curve& way,
                          const WorldState::Fences& fences = {});

/// As an inserted step, unless it `is_the_call`. False if there is no way.
bool walk_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_call = false);

/// Down onto all fours first, and up again afterwards, if it is a crawl.
void travel(Performer& who, StepId step, const motionlib::Lap& lap, double end_facing);

/// Turns toward the way, and goes down for a crawl.
void get_on_all_fours(Performer& who, StepId step, const scene::Curve& way);

scene::Limbs limbs_for(const motionlib::Lap& lap);

}  // namespace cueline::director
