// The generators that leave the actor where they are, and need neither prop nor partner.
#include <fmt/format.h>

#include "director/acting/speech.h"
#include "director/staging/drawn_timing.h"
#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/props/seats.h"
#include "director/staging/travel/floor_space.h"
#include "director/staging/travel/walking.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/generators/gestures.h"
#include "motionlib/playback/key_player.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Bearing;
using scene::Generator;

bool has_ink(const ActionCall& call) {
    return call.drawn != nullptr && !call.drawn->is_bare;
}

GestureWork work_for(Generator generator) {
    switch (generator) {
        case Generator::reach: return {motionlib::reach};
        case Generator::bend: return {motionlib::bend};
        case Generator::kick: return {motionlib::kick};
        case Generator::rotate: return {motionlib::rotate};
        case Generator::point: return {motionlib::point};
        default: return {.make = motionlib::look, .is_gaze = true};
    }
}

/// How fast that part can follow the pen.
motionlib::Progress::Limits limits_of(const motionlib::Body& body, scene::Part part) {
    constexpr double time_to_top_speed = 0.15;  // seconds
    const double top_speed = (is_of_an_arm(part) || is_of_a_leg(part) ? 4 : 1.5) * body.scale / body.tempo;
    return {[=](double) { return top_speed; }, top_speed / time_to_top_speed, 0.15};
}

/// Where one who is told to look or to point does so: at the goal, or along a bearing. "Around" is three
/// places.
std::vector<Vec3> aims_of(const Performer& who) {
    const ActionCall& call = who.call;
    if (call.drawn != nullptr && (has_ink(call) || call.drawn->curve.length() > 0.3))
        return {call.drawn->curve.back()};
    if (call.aim)
        return {*call.aim +
                Vec3::UnitY() * (call.goal->prop() ? 0.7 * who.stage[*call.goal->prop()].size.y() : 1.4)};
    const Vec3 eyes =
        who.now.mark.to_world(who.stage[who.actor].place_of(scene::Part::head, who.now.posture));
    if (call.manner.bearing != Bearing::around)
        return {eyes + 4 * who.way_of(call.manner.bearing.value_or(Bearing::forward)) +
                who.way_of(Bearing::forward)};
    std::vector<Vec3> aims;
    for (const double degrees : {65, -65, 0})
        aims.emplace_back(eyes + 4 * scene::ahead(who.now.mark.facing + scene::radians(degrees)));
    return aims;
}

void aim_gesture(Performer& who, Generator generator, scene::Part part, scene::Limbs limbs) {
    for (const Vec3& aim : aims_of(who)) {
        const StepId step = who.add_step(limbs, Binding::ik);
        const std::optional<ActorId> other = who.call.partner();
        if (!other && generator == Generator::point && who.call.layer == Layer::in_turn && who.is_standing())
            who.face(step, aim, scene::radians(100));
        GestureWork work = work_for(generator);
        work.gesture = gesture_of(who, part);
        work.gesture.target = [aim](double) { return aim; };
        if (other) {
            work.gesture.target = [base = who.show.tracks.actors[*other].base](double time) {
                return eye_place(base->body(), base->at(time));
            };
        }
        start_gesture(who, step, std::move(work));
    }
}

/// A call for help, which is all gesture. One who is busy is left to finish first.
void hail(Performer& who) {
    const ActorId other = *who.call.partner();
    const StepId step = who.add_step(scene::both_arms);
    const TaskId first = who.work.graph.next_task_id();
    if (who.is_standing()) who.face(step, who.world.actors[other].mark.at, scene::radians(45));
    const scene::Action& hailing = who.stage[who.serving(scene::Need::hailing)];
    who.start({.skill = hailing.keys.empty() ? motionlib::idle(1)
                                             : play_keys(who.body, hailing, false, who.body.tempo,
                                                         {.part = scene::Part::right_hand}),
               .step = step});
    const std::vector<Task>& theirs = who.as(other).tasks();
    if (!theirs.empty())
        who.work.graph.orderings.push_back({Ordering::Kind::end_to_start, theirs.back().id, first});
}

}  // namespace

void report_stand_in(const Performer& who, std::string_view where, ActionId instead) {
    who.report(scene::Code::no_such_motion,
               fmt::format("is read as \"{}\", but there is no such motion {}; a {} stands in for it",
                           who.action().name, where, scene::spoken(who.stage[instead].name)));
}

void do_nothing(Performer& who) {
    if (who.call.drawn == nullptr)
        throw grammar::Objection{fmt::format("I don't know how to {}.", who.action().words.verb)};
    report_stand_in(who, "on the spot", who.serving(scene::Need::pausing));
    who.pause(who.add_step_as(who.serving(scene::Need::pausing), scene::both_legs), who.body.tempo).to = 1;
}

void turn(Performer& who) {
    const ActionCall& call = who.call;
    const std::optional<Bearing>& bearing = call.manner.bearing;
    const bool is_about = bearing == Bearing::around || bearing == Bearing::back;
    const double usual = is_about ? 180 : bearing == Bearing::forward ? 0 : 90;
    const double angle = has_ink(call) ? call.drawn->angle
                         : call.aim    ? who.now.mark.turn_toward(*call.aim)
                                       : scene::radians(call.manner.degrees.value_or(usual)) *
                                          (bearing == Bearing::right ? -1 : 1);
    if (!has_ink(call) && std::abs(angle) < 1e-3) return who.stand_by();
    who.stand_up();
    who.pivot(who.add_step(scene::both_legs), angle).to = 1;
}

void climb_down(Performer& who) {
    if (!who.now.perch) return who.stand_by();
    if (who.world.vehicle_of(who.actor)) return alight(who);
    if (!who.stage[who.now.posture].on_seat) return get_ready_to_walk(who, true);
    who.change_posture(
           who.add_step_as(who.stage.actions->leading_to(scene::standing).value_or(who.call.action),
                           scene::all_but_the_head),
           scene::standing)
        .to = 1;
}

void take_posture(Performer& who) {
    const bool is_drawn = who.call.drawn != nullptr && who.call.drawn->result;
    const PostureId posture = is_drawn ? who.result().posture : *who.action().effects.posture;
    if (posture == scene::standing && who.world.vehicle_of(who.actor)) return alight(who);
    // On a bed, to lie down or to sit is what the bed says that it is.
    if (const auto* use = who.now.perch && who.stage[who.now.posture].on_seat
                              ? who.stage[who.now.perch->prop].kind->use(who.action().name)
                              : nullptr) {
        if (const auto on_it = who.stage.actions->find_posture(use->posture);
            on_it && on_it != who.now.posture) {
            const StepId step = who.add_step(scene::all_but_the_head);
            who.step(step).target = who.stage[who.now.perch->prop].id;
            change_posture_on_seat(who, step, *on_it).to = 1;
            return;
        }
    }
    if (!is_drawn) {
        // One who is on a chair is sitting already, but one who leans back on the floor can still sit up.
        const scene::Posture& now = who.stage[who.now.posture];
        const bool is_so = now.id == posture || (now.called == who.stage[posture].name &&
                                                 who.stage.actions->leading_to(now.id) == who.call.action);
        if (is_so) return who.stand_by();
    }
    if (posture != scene::standing && !who.stage[posture].on_seat && who.stage[who.now.posture].on_seat)
        who.stand_up();
    find_floor_space(who, posture);
    who.change_posture(who.add_step(scene::all_but_the_head), posture).to = 1;
}

void wait(Performer& who) {
    GestureWork work{motionlib::wait, gesture_of(who, scene::Part::feet)};
    work.is_idle = true;
    if (who.call.drawn == nullptr) {
        const std::optional<double> usual = who.stage[who.call.asked].motion.seconds;
        work.gesture.seconds =
            who.call.manner.seconds.value_or(usual.value_or(who.action().motion.seconds.value_or(1))) /
            who.body.tempo;
    }
    start_gesture(who, who.add_step(scene::both_legs), std::move(work));
}

void speak(Performer& who) {
    const ActionCall& call = who.call;
    if (call.planned) return hail(who);
    turn_to_goal(who, scene::radians(call.text.empty() ? 40 : 80));
    const StepId id = who.add_step({});
    Step& step = who.step(id);
    step.text = call.text;
    step.sound = call.sound;
    step.loudness = std::pow(4, who.energy() - 0.5);
    step.addressee = call.partner() ? call.partner() : call.manner.addressee;
    GestureWork work{motionlib::take_time, gesture_of(who, scene::Part::head)};
    const double voice =
        who.stage[who.actor].is_extra() ? 1 : who.show.setup.scene.actors[who.actor].voice.rate;
    const double rate = voice * call.manner.speed.value_or(1);
    work.gesture.seconds = call.manner.seconds.value_or(time_to_say(call.text) / rate);
    Task task = gesture_task(who, id, std::move(work));
    // A clip or a ride is not broken off, and a line does not wait for the end of it.
    const auto goes_on = [&](const Task& each) {
        const bool is_a_ride = each.prop && each.prop == who.world.vehicle_of(who.actor);
        return (is_a_ride || who.step(each.step).by == Binding::clip) && each.lap() == nullptr &&
               who.show.schedule[each].start < who.show.now() && who.show.schedule[each].end > who.show.now();
    };
    if (who.last_in_turn() == nullptr && std::ranges::any_of(who.tasks(), goes_on))
        task.layer = Layer::overlaid;
    who.start(std::move(task));
}

/// It is a step, so that cues and cuts can be tied to it, but one that takes no time to speak of and stops no
/// walk.
void feel(Performer& who) {
    constexpr double instant = 1e-4;  // seconds
    if (who.call.manner.seconds || who.call.manner.duration)
        who.warn(scene::Code::duration_unused,
                 "gives a time for a mood, which lasts until the next one instead");
    GestureWork work{motionlib::take_time, gesture_of(who, scene::Part::head)};
    work.gesture.seconds = instant;
    Task task = gesture_task(who, who.add_step({}), std::move(work));
    const std::span<const Task> before = who.work.graph.lanes[who.actor].batch();
    if (!task.rides() && !before.empty() && before.back().lap() != nullptr) task.layer = Layer::riding;
    who.start(std::move(task));
    who.now.mood = who.call.action;
}

void gesture(Performer& who) {
    const scene::Action& action = who.action();
    const scene::Part part = leading_part(action, who.call, who.now);
    const Generator generator = generator_on(action, part);
    const scene::Limbs limbs = *gesture_limbs(action, part);
    const bool aims = generator == Generator::look || generator == Generator::point;
    if (action.motion.generator == Generator::kick && who.call.goal) return kick_at(who, part);
    if (generator == Generator::kick || (generator == Generator::rotate && is_of_a_leg(part))) who.stand_up();
    if (who.call.layer == Layer::in_turn) who.get_into(action.actor.postures);
    turn_to_goal(who, scene::radians(aims ? 85 : 40));
    if (aims) return aim_gesture(who, generator, part, limbs);

    GestureWork work = work_for(generator);
    motionlib::Gesture& made = work.gesture = gesture_of(who, part);
    if (has_ink(who.call)) {
        made.curve =
            who.call.drawn->curve.transformed(who.figure().mark.transform().inverse(Eigen::Isometry));
        made.drawn_posture = &who.stage[who.figure().posture];
        made.angle = who.call.drawn->angle;
        if (generator != Generator::rotate)
            made.pace = drawn_progress(who, made.curve.length(), limits_of(who.body, part));
    } else {
        const scene::CastMember& member = who.stage[who.actor];
        const Vec3 from = member.place_of(part, who.now.posture);
        if (!action.motion.curve.empty()) {
            made.curve =
                scene::Curve::fit(action.motion.curve).mapped([&](const Vec3& point, double) -> Vec3 {
                    return from + member.scale() * motionlib::sided(made.side(), point);
                });
        }
        made.angle = who.call.manner.bearing == Bearing::right ? -1 : 1;
    }
    start_gesture(who, who.add_step(limbs, Binding::ik), std::move(work));
}

}  // namespace cueline::director
