// Getting an actor somewhere through what is open or opens by hand, with no plan.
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

/// What `find` gives on the ground for the actor's whole body in that gait, with what they carry. If that is
/// nothing, they squeeze through where a usual body could, with a warning.
std::optional<scene::Curve> way_with_room(
    const Performer& who, planner::Ground ground, motionlib::Gait gait,
    const std::function<std::optional<scene::Curve>(const planner::Ground&)>& find);

/// A piece of a way, between its ends and its shut doors.
struct Stretch {
    scene::Curve way;
    double from = 0;  ///< shares of the whole
    double to = 1;
    std::optional<double> facing;  ///< at the door that it leads to
};

/// Has `walk` walk each stretch, and opens the doors between them, for the reason that `because` gives. False
/// if one cannot be opened, which is said.
bool walk_through_doors(Performer& who, const scene::Curve& way,
                        const std::function<std::string(PropId door)>& because,
                        const std::function<void(const Stretch&)>& walk);

/// As inserted steps, unless it `is_the_call`. False if there is no way, or none without a plan.
bool walk_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_call = false);

/// Down onto all fours first, and up again afterwards, if it is a crawl.
void travel(Performer& who, StepId step, const motionlib::Lap& lap, double end_facing);

/// Turns toward the way, and goes down for a crawl.
void get_on_all_fours(Performer& who, StepId step, const scene::Curve& way);

scene::Limbs limbs_for(const motionlib::Lap& lap);

}  // namespace cueline::director
