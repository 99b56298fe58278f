#include "director/staging/key_poses.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/goal_planning.h"
#include "director/staging/partners.h"
#include "director/staging/prop_tasks.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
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
    return work;
}

/// With whom it is on.
std::pair<motionlib::HandContact, ActorId> contact_for(const Performer& who, const Action::Contact& contact,
                                                       Side side, Side theirs) {
    const Side hand = contact.is_other_hand ? opposite(side) : side;
    const Vec3 offset = contact.offset * who.body.stature;
    motionlib::HandContact made{hand,   contact.socket, hand,
                                offset, contact.taps,   contact.lift * who.body.stature};
    if (contact.on == Target::self) {
        if (contact.socket == scene::Socket::hand || contact.socket == scene::Socket::shoulder)
            made.socket_side = opposite(hand);
        return {made, who.actor};
    }
    if (contact.on == Target::partner) {
        const ActorId other = *who.call.partner();
        const bool is_on_their_left =
            who.world.actors[other].mark.to_local(who.now.mark.to_world({outward(hand) * 0.2, 0, 0})).x() > 0;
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
    const double at =
        effects.at ? motionlib::natural_time_of(*effects.at, task.skill) : task.skill.natural_time_at(0.5);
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

}  // namespace

Vec3 expected_place(const Performer& who, const Action::Contact& contact, Side side, Side theirs) {
    const auto [made, on] = contact_for(who, contact, side, theirs);
    const ActorState& them = who.world.actors[on];
    const motionlib::Body& body = who.show.setup.body(on);
    return touched_place(made, body, placed(with_arms(body, them.keys.back()), them.mark)).frame.position;
}

void add_contacts(const Performer& who, Side side, Side theirs, Task& task) {
    for (const Action::Contact& contact : who.action().contacts) {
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
    const std::optional<Side> prop_hand = action.prop ? get_to_the_prop(who) : std::nullopt;
    if ((action.prop && !prop_hand) || (action.partner && !go_to_partner(who))) return who.stand_by();
    if (call.layer == Layer::in_turn) who.get_into(action.actor.postures);
    if (action.partner) get_partner_ready(who);
    if (!action.partner && (!action.prop || action.prop->is_held)) turn_to_goal(who, scene::radians(40));

    const scene::Part part = prop_hand        ? hand_of(*prop_hand)
                             : action.partner ? hand_of(hand_for_partner(who))
                                              : leading_part(action, call, who.now);
    const StepId step = who.add_step(limbs_of(action.actor, part));
    if (action.partner && who.is_standing())
        who.face(step, who.as(*call.partner()).under_the_hips(), scene::radians(15));
    if (action.prop && !action.partner && !who.now.hand_holding(*call.prop) && who.is_standing())
        who.face(step, who.world.pose(*call.prop).mark.at, scene::radians(40));

    GestureWork work = key_pose_work(who, action, part, false);
    const Side side = work.gesture.side();
    const auto outward_contact = std::ranges::find_if(action.contacts, [](const Action::Contact& each) {
        return each.on != Target::self && !each.is_other_hand &&
               (each.on != Target::partner || each.socket != scene::Socket::hand);
    });
    if (outward_contact != action.contacts.end())
        work.gesture.leans_to = who.now.mark.to_local(expected_place(who, *outward_contact, side, side));
    Task task = gesture_task(who, step, std::move(work));
    add_contacts(who, side, side, task);
    if (action.prop) {
        // Work on a prop is not to be moved onto a walk.
        task.work = FixedWork();
        task.prop = call.prop;
        task.turns_prop = who.now.hand_holding(*call.prop) && !action.prop->stays_upright;
        apply_effects(who, side, task);
    }
    who.start(std::move(task));
    if (!action.partner) return;

    Performer other = who.as(*call.partner());
    const StepId answer = insert_partner_step(who, limbs_of(*action.partner, hand_of(side)));
    start_gesture(other, answer, key_pose_work(other, action, hand_of(side), true));
    work_together(who.work.graph, who.tasks().back(), other.tasks().back());
}

}  // namespace cueline::director
