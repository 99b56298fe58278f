// What the generators of gestures share.
#pragma once

#include "director/staging/performer.h"

namespace cueline::director {

/// A partner's side of a call is always done in its turn.
inline Layer layer_of(const Performer& who) {
    return who.actor == who.call.actor ? who.call.layer : Layer::in_turn;
}

/// Of the actor as they now are, led by that part.
inline motionlib::Gesture gesture_of(const Performer& who, scene::Part part) {
    return {.part = part,
            .drawn_posture = &who.stage[who.now.posture],
            .mark = who.now.mark,
            .posture = who.now.posture,
            .passing = layer_of(who) != Layer::in_turn,
            .repeats = who.call.drawn != nullptr ? who.call.drawn->repeats : 1,
            .energy = who.energy(),
            .seed = who.root.seed + who.actor};
}

inline Task gesture_task(const Performer& who, StepId step, GestureWork work) {
    motionlib::Skill skill = work.make(who.body, work.gesture);
    return {
        .work = std::move(work), .skill = std::move(skill), .step = step, .to = 1, .layer = layer_of(who)};
}

inline void start_gesture(Performer& who, StepId step, GestureWork work) {
    who.start(gesture_task(who, step, std::move(work)));
}

/// One who is told to do something toward somebody turns to them first, if they are farther round than
/// `leeway`.
inline void turn_to_goal(Performer& who, double leeway) {
    const ActionCall& call = who.call;
    if (call.drawn != nullptr || !call.aim || call.layer != Layer::in_turn || !who.is_standing()) return;
    const double angle = who.now.mark.turn_toward(*call.aim);
    if (std::abs(angle) < leeway) return;
    who.pivot(who.insert_step(who.serving(scene::Need::facing), scene::both_legs,
                              who.source() + " is for " + who.name_of(*call.goal)),
              angle);
}

}  // namespace cueline::director
