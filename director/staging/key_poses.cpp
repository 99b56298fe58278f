#include "director/staging/key_poses.h"

#include <utility>

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/goal_planning.h"
#include "director/staging/partners.h"
#include "director/staging/prop_tasks.h"
#include "director/staging/throwing.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/generators/change_posture.h"
#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::Action;
using Target = Action::Contact::Target;

constexpr double last_approach =
    0.12;  // seconds in which a hand that a generator has brought near closes the gap
constexpr double fastening_time = 0.3;  // in which a prop goes to a socket, or to the floor

GestureWork key_pose_work(const Performer& who, const Action& action, scene::Part part, bool as_partner) {
    const double tempo = who.show.setup.body(who.call.actor).tempo;
    GestureWork work{
        [&action, as_partner, tempo](const motionlib::Body& body, const motionlib::Gesture& gesture) {
            return play_keys(body, action, as_partner, tempo, gesture);
        },
        gesture_of(who, part)};
    // A stroke's duration stretches what is drawn, unless the action has a pose to hold.
    if (who.root.drawn == nullptr || std::ranges::any_of(action.phases, &Action::Phase::holds))
        work.gesture.lasts = who.root.manner.duration;
    work.lasts = action.motion.lasts && !work.gesture.lasts;
    return work;
}

motionlib::Controls pose_at_rest(const Performer& who) {
    return placed(with_arms(who.body, who.now.keys.back()), who.now.mark);
}

double natural_time_of_effects(const Action::Effects& effects, const motionlib::Skill& skill) {
    return effects.at ? motionlib::natural_time_of(*effects.at, skill) : skill.natural_time_at(0.5);
}

/// The socket of the partner's that a stroke ends nearest to, or else the file's.
scene::Socket socket_for(const Performer& who, const Action::Contact& contact, ActorId on) {
    if (!contact.follows_ink || who.call.drawn == nullptr || who.call.drawn->is_bare) return contact.socket;
    const motionlib::Body& body = who.show.setup.body(on);
    const motionlib::Controls pose = pose_at_rest(who.as(on));
    using enum scene::Socket;
    // They will be facing each other, whichever way they stand now, so only the height counts.
    return std::ranges::min({shoulder, head, face, chest, hips}, {}, [&](scene::Socket socket) {
        return std::abs(socket_place(body, pose, socket, motionlib::left, false).frame.position.y() -
                        who.call.drawn->curve.back().y());
    });
}

/// For a hand of `who`, who may be the partner; and on whom it is.
std::pair<motionlib::HandContact, ActorId> contact_for(const Performer& who, const Action::Contact& contact,
                                                       Side side, Side theirs) {
    const Side hand = contact.is_other_hand ? opposite(side) : side;
    const Vec3 offset = contact.offset * who.body.stature;
    motionlib::HandContact made{hand,
                                contact.socket,
                                hand,
                                offset,
                                contact.taps,
                                contact.lift * who.body.stature,
                                contact.is_a_fist,
                                contact.wing,
                                contact.is_the_face};
    if (contact.on == Target::self) {
        if (contact.socket == scene::Socket::hand || contact.socket == scene::Socket::shoulder)
            made.socket_side = opposite(hand);
        return {made, who.actor};
    }
    if (contact.on == Target::partner) {
        const ActorId other = contact.is_the_partners ? who.call.actor : *who.call.partner();
        const bool is_on_their_left =
            who.world.actors[other].mark.to_local(who.now.mark.to_world({outward(hand) * 0.2, 0, 0})).x() > 0;
        made.socket = socket_for(who, contact, other);
        made.socket_side = contact.socket == scene::Socket::hand ? (hand == side ? theirs : opposite(theirs))
                           : is_on_their_left                    ? motionlib::left
                                                                 : motionlib::right;
        return {made, other};
    }
    const Vec3 from = contact.on == Target::prop
                          ? who.stage[*who.call.prop].grip(who.world.pose(*who.call.prop), who.now.mark.at)
                          : who.now.mark.at;
    made.socket.reset();
    made.offset = from + scene::turned(motionlib::sided(hand, offset), who.now.mark.facing);
    return {made, who.actor};
}

/// The hand sets off as the phase before the contact starts, and is back as the phase after it ends.
std::array<double, 4> times_of(const Action::Contact& contact, const motionlib::Skill& skill,
                               bool is_all_the_way) {
    const double arrives = motionlib::natural_time_of(contact.from, skill);
    const double lets_go = std::max(arrives, motionlib::natural_time_of(contact.until, skill));
    if (!is_all_the_way) return {arrives - last_approach, arrives, lets_go, lets_go + last_approach};
    const std::size_t after = contact.until.phase ? *contact.until.phase + 1 : skill.phases.size() - 1;
    return {arrives - skill.phases[contact.from.phase.value_or(0)].seconds, arrives, lets_go,
            lets_go + skill.phases[after].seconds};
}

/// Throws grammar::Objection if the prop is not one that the action's effects can be had on.
void check_effects(const Performer& who) {
    const Action::Effects& effects = who.action().effects;
    const PropId prop = *who.call.prop;
    const scene::Kind& kind = *who.stage[prop].kind;
    const bool knows_the_state = std::ranges::all_of(effects.state, [&](const auto& each) {
        return kind.state.contains(each.first) && kind.state.at(each.first).index() == each.second.index();
    });
    if (!knows_the_state || (effects.attach && !kind.is("portable")))
        throw grammar::Objection{fmt::format("I can't {} {}.", who.action().words.verb_toward(),
                                             who.name_of(grammar::entity_of(prop)))};
    if (effects.attach && who.world.records[prop].taken_by().value_or(who.actor) != who.actor)
        throw grammar::Objection{fmt::format("Somebody else has {}.", who.name_of(grammar::entity_of(prop)))};
    if (effects.attach == scene::Socket::hand && !who.now.hand_holding(prop) && who.now.has_full_hands())
        throw grammar::Objection{"My hands are full."};
}

void apply_effects(Performer& who, Side side, Task& task) {
    const Action::Effects& effects = who.action().effects;
    const PropId prop = *who.call.prop;
    const double at = natural_time_of_effects(effects, task.skill);
    const bool is_in_hand = who.now.hand_holding(prop).has_value();
    if (effects.attach == scene::Socket::hand && !is_in_hand) {
        take_in_hand(who, side, prop, who.stage[prop].grip(who.world.pose(prop), who.now.mark.at), task);
        task.fastening = {task.fastening->mount, at, fastening_time / 2};
    } else if (effects.attach && effects.attach != scene::Socket::hand) {
        if (is_in_hand) let_go_of(who, prop, task);
        const Mount mount{
            *effects.attach, side, false, {motionlib::sided(side, Vec3(effects.offset * who.body.stature))}};
        who.world.records[prop].held_by = who.actor;
        who.world.records[prop].worn = mount;
        task.fastening = {mount, at, fastening_time};
    }

    scene::PropPose pose = who.world.pose(prop);
    for (const auto& [key, value] : effects.state) pose.state[key] = value;
    if (effects.lets_go) {
        Vec3 place = who.now.mark.to_world(
            {outward(side) * 0.2 * who.body.stature, 0.8 * who.body.stature, 0.35 * who.body.arm_scale});
        place.y() = who.world.set().surface_at(place, &who.world.poses());
        pose.mark = {place, who.now.mark.facing + who.world.records[prop].grip.facing};
        let_go_of(who, prop, task);
        task.fastening = {std::nullopt, at, fastening_time};
    }
    if (effects.lets_go || !effects.state.empty())
        task.change = becoming(put_in_pose(who.world, prop, pose), at);
}

/// The actor has the prop in a hand, or stands by it. Returns the hand for it; none if it cannot be got to.
std::optional<Side> get_to_the_prop(Performer& who) {
    const PropId prop = *who.call.prop;
    const std::string because =
        fmt::format("{} needs {}", who.source(), who.name_of(grammar::entity_of(prop)));
    check_effects(who);
    if (who.action().prop->is_held)
        return fetch(who, prop, because) ? who.now.hand_holding(prop) : std::nullopt;
    if (const std::optional<Side> side = who.now.hand_holding(prop)) return side;
    if (!go_within_reach(who, prop, because)) return std::nullopt;
    return free_hand(who, who.stage[prop].grip(who.world.pose(prop), who.now.mark.at));
}

/// Throws grammar::Objection if the action makes no sense with the partner as they are.
void check_partner(const Performer& who) {
    const Action& action = who.action();
    const Performer other = who.as(*who.call.partner());
    if (action.partner->ends == other.now.posture)
        throw grammar::Objection{fmt::format("There is no need to {} {}{}{}.", action.words.verb_toward(),
                                             other.name(), action.words.after_target.empty() ? "" : " ",
                                             action.words.after_target)};
    if (action.effects.caught && other.now.has_full_hands())
        throw grammar::Objection{fmt::format("{}'s hands are full.", other.name())};
    const Vec3 way = other.under_the_hips() - who.under_the_hips();
    const auto is_between = [&](const scene::Block& wall) {
        return wall.entry(who.under_the_hips() + 1.3 * Vec3::UnitY(), way).value_or(2) <= 1;
    };
    if (!action.partner->is_met && std::ranges::any_of(who.world.set().walls, is_between))
        throw grammar::Objection{fmt::format("There is a wall between me and {}.", other.name())};
}

/// Side by side it is the one next to the actor's, and face to face it is the same one, if that is free.
Side partners_hand(const Performer& who, Side side) {
    if (who.action().partner->faces_the_same_way) return opposite(side);
    return who.as(*who.call.partner()).now.holding[side] && who.action().effects.caught ? opposite(side)
                                                                                        : side;
}

Task partners_task(Performer& who, Side side, Side theirs) {
    const Action& action = who.action();
    Performer other = who.as(*who.call.partner());
    const scene::Limbs limbs =
        action.partner->ends ? scene::all_but_the_head : limbs_of(*action.partner, hand_of(theirs));
    Task task = gesture_task(other, insert_partner_step(who, limbs),
                             key_pose_work(other, action, hand_of(theirs), true));
    add_contacts(other, theirs, side, task);
    if (!action.partner->ends) return task;

    // The change of posture fills all but the way in and the way out, under the poses.
    std::vector<motionlib::KeyPose> keys = keys_to(other.body, who.stage[*action.partner->ends]);
    const motionlib::Skill change =
        motionlib::change_posture(other.body, other.now.mark, other.now.keys, keys, who.energy(), {});
    task.work = FixedWork();
    task.skill.bake = [change, poses = task.skill](const motionlib::Timing& timing,
                                                   motionlib::Animation& animation) {
        const motionlib::Clock& clock = timing.clock;
        change.bake(
            {motionlib::Clock({{clock.time_of(poses.natural_time_at(0)), 0},
                               {clock.time_of(poses.natural_time_at(1)), change.natural_time_at(1)}})},
            animation);
        poses.bake(timing, animation);
    };
    who.world.vacate(other.actor);
    other.now.posture = *action.partner->ends;
    other.now.keys = std::move(keys);
    return task;
}

/// Where the call's prop is if that actor has it in that hand, at a natural time of the action.
Vec3 place_in_the_hand(const Performer& who, const motionlib::Gesture& gesture, double time) {
    const motionlib::Controls pose =
        keyed_at(who.body, who.action(), who.actor != who.call.actor,
                 who.show.setup.body(who.call.actor).tempo, gesture, time, pose_at_rest(who));
    return wrist_place(who.body, pose, gesture.side()) +
           scene::turned(place_in_hand(who.stage[*who.call.prop], gesture.side()), who.now.mark.facing);
}

/// Returns the seconds for which the prop is still on its way after the task.
double throw_prop(Performer& who, const motionlib::Gesture& gesture, const Vec3& aim, Task& task,
                  std::optional<Task>& reply, Side theirs) {
    const Action::Effects& effects = who.action().effects;
    const double release = natural_time_of_effects(effects, task.skill);
    const Vec3 from = place_in_the_hand(who, gesture, release);
    if (!reply || !effects.caught) {
        double left = release + throw_to_rest(who, from, aim, release, task);
        for (const motionlib::Phase& phase : task.skill.phases) left -= phase.seconds;
        return left;
    }
    Performer other = who.as(*who.call.partner());
    const double caught = motionlib::natural_time_of(*effects.caught, task.skill);
    const Vec3 to = place_in_the_hand(other, reply->gesture()->gesture, caught);
    throw_to_hand(who, from, to, {release, caught}, task);
    const Vec3 wrist =
        to - scene::turned(place_in_hand(who.stage[*who.call.prop], theirs), other.now.mark.facing);
    take_in_hand(other, theirs, *who.call.prop, wrist, *reply);
    reply->fastening->at = caught;
    reply->fastening->ease = 0.06;
    reply->work = FixedWork();
    return 0;
}

}  // namespace

Vec3 expected_place(const Performer& who, const Action::Contact& contact, Side side, Side theirs) {
    const auto [made, on] = contact_for(who, contact, side, theirs);
    const Performer them = who.as(on);
    return touched_place(made, them.body, pose_at_rest(them)).frame.position;
}

void add_contacts(const Performer& who, Side side, Side theirs, Task& task) {
    for (const Action::Contact& contact : who.action().contacts) {
        if (contact.is_the_partners != (who.actor != who.call.actor) ||
            (contact.on == Target::partner && !who.call.partner()))
            continue;
        task.contacts.push_back(contact_for(who, contact, side, theirs));
        task.contacts.back().first.times = times_of(contact, task.skill, !who.action().keys.empty());
    }
}

Task key_pose_task(const Performer& who, const Action& action, StepId step, Side side) {
    const GestureWork work = key_pose_work(who, action, hand_of(side), false);
    return {
        .skill = work.make(who.body, work.gesture),
        .step = step,
        .to = 1,
        .prop = who.call.prop,
        .turns_prop = who.now.hand_holding(*who.call.prop) && !(action.prop && action.prop->stays_upright)};
}

void play_keys(Performer& who) {
    const Action& action = who.action();
    const ActionCall& call = who.call;
    const bool has_a_partner = action.partner && call.partner();
    const std::optional<Side> prop_hand = action.prop ? get_to_the_prop(who) : std::nullopt;
    if (has_a_partner) check_partner(who);
    if (has_a_partner && action.partner->ends) who.as(*call.partner()).get_into(action.partner->postures);
    if ((action.prop && !prop_hand) || (has_a_partner && !go_to_partner(who))) return who.stand_by();
    const std::optional<Vec3> aim = action.effects.thrown ? std::optional(aim_of_throw(who)) : std::nullopt;
    if (call.layer == Layer::in_turn) who.get_into(action.actor.postures);
    if (has_a_partner) get_partner_ready(who);
    if (!has_a_partner && (!action.prop || action.prop->is_held)) turn_to_goal(who, scene::radians(40));

    const scene::Part part = prop_hand       ? hand_of(*prop_hand)
                             : has_a_partner ? hand_of(hand_for_partner(who))
                                             : leading_part(action, call, who.now);
    const StepId step = who.add_step(limbs_of(action.actor, part));
    const bool stands_beside = has_a_partner && action.partner->faces_the_same_way;
    if (who.is_standing()) {
        if (has_a_partner && !stands_beside)
            who.face(step, who.as(*call.partner()).under_the_hips(),
                     scene::radians(action.partner->is_met ? 4 : 15));
        if (aim && !has_a_partner && *action.effects.thrown > 0) who.face(step, *aim, scene::radians(15));
        if (action.prop && !has_a_partner && !who.now.hand_holding(*call.prop))
            who.face(step, who.world.pose(*call.prop).mark.at, scene::radians(40));
    }

    GestureWork work = key_pose_work(who, action, part, false);
    const Side side = work.gesture.side();
    const Side theirs = has_a_partner ? partners_hand(who, side) : side;
    const auto outward_contact = std::ranges::find_if(action.contacts, [&](const Action::Contact& each) {
        if (each.is_other_hand || each.is_the_partners || each.is_the_face || each.on == Target::self)
            return false;
        return each.on != Target::partner || (has_a_partner && each.socket != scene::Socket::hand);
    });

    if (outward_contact != action.contacts.end() && !steps_in(action))
        work.gesture.leans_to = who.now.mark.to_local(expected_place(who, *outward_contact, side, side));
    const motionlib::Gesture gesture = work.gesture;
    Task task = gesture_task(who, step, std::move(work));
    add_contacts(who, side, theirs, task);
    std::optional<Task> reply =
        has_a_partner ? std::optional(partners_task(who, side, theirs)) : std::nullopt;
    double left_to_fly = 0;
    if (action.prop) {
        // Work on a prop is not to be moved onto a walk.
        task.work = FixedWork();
        task.prop = call.prop;
        task.turns_prop = who.now.hand_holding(*call.prop) && !action.prop->stays_upright;
        if (aim) {
            left_to_fly = throw_prop(who, gesture, *aim, task, reply, theirs);
        } else {
            apply_effects(who, side, task);
        }
    }
    who.start(std::move(task));
    if (left_to_fly > 0) who.pause(step, left_to_fly);
    if (!reply) return;

    // It has no need to wait for the prop, which is on its way.
    const std::optional<PropId> caught = std::exchange(reply->prop, std::nullopt);
    Task& answer = who.as(*call.partner()).start(*std::move(reply));
    if ((answer.prop = caught)) who.world.records[*caught].last_use = answer.id;
    work_together(who.work.graph, who.tasks().back(), answer);
}

}  // namespace cueline::director
