#include "director/staging/key_poses.h"

#include <utility>

#include "director/staging/contacts.h"
#include "director/staging/generators.h"
#include "director/staging/gestures.h"
#include "director/staging/partners/escorts.h"
#include "director/staging/partners/partners.h"
#include "director/staging/props/prop_effects.h"
#include "director/staging/props/supports.h"
#include "director/staging/props/throwing.h"
#include "director/staging/travel/momentum.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"
#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::Action;

bool is_shared(const Performer& who) {
    return who.action().partner && who.call.partner() &&
           (!who.action().effects.thrown || is_for_catching(who.call));
}

/// Brings everybody to where it is done, in the postures for it. False if that cannot be, which is said.
bool take_places(Performer& who) {
    const Action& action = who.action();
    if (is_shared(who)) {
        check_partner(who);
        // Where they will be is known only once they are up.
        if (Performer other = who.as(*who.call.partner());
            action.partner->ends || who.stage[other.now.posture].on_seat)
            other.get_into(action.partner->postures);
        if (!go_to_partner(who)) return false;
    }
    if (action.support && !go_to_support(who)) return false;
    if (who.call.layer == Layer::in_turn) who.get_into(action.actor.postures);
    if (is_shared(who)) {
        get_partner_ready(who);
    } else if (!action.support && (!action.prop || action.prop->is_held)) {
        turn_to_goal(who, scene::radians(40));
    }
    return true;
}

void face_the_work(Performer& who, StepId step, const std::optional<Vec3>& aim) {
    const Action& action = who.action();
    if (!who.is_standing() || who.call.layer != Layer::in_turn) return;
    const auto face = [&](const Vec3& place, double degrees) {
        who.face(step, place, comes_at_a_run(who) ? widest_veer : scene::radians(degrees));
    };
    if (is_shared(who)) {
        if (!action.partner->faces_the_same_way)
            face(who.as(*who.call.partner()).under_the_hips(), action.partner->is_met ? 4 : 15);
    } else if (aim && *action.effects.thrown > 0) {
        face(*aim, 15);
    } else if (action.prop && who.call.prop && !who.now.hand_holding(*who.call.prop)) {
        face(who.world.pose(*who.call.prop).mark.at, 40);
    }
}

/// What the leading hand is to touch, if the body has to help it there.
std::optional<Vec3> place_to_lean_to(const Performer& who, Side side) {
    using Target = Action::Contact::Target;
    const Action& action = who.action();
    const auto reaching = std::ranges::find_if(action.contacts, [&](const Action::Contact& each) {
        if (each.is_other_hand || each.is_the_partners || each.is_the_face || each.on == Target::self ||
            each.on == Target::support)
            return false;
        return each.on != Target::partner || (is_shared(who) && each.socket != scene::Socket::hand);
    });
    if (reaching == action.contacts.end() || steps_in(action)) return std::nullopt;
    return who.now.mark.to_local(expected_place(who, *reaching, side, side));
}

}  // namespace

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
    if (&action == &who.action()) work.gesture.lift = lift_of_offered_hand(who);
    work.lasts = action.motion.lasts && !work.gesture.lasts;
    return work;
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
    if (action.motion.walks && leads_somewhere(call)) return escort(who);
    if (action.partner && action.partner->is_carried) throw grammar::Objection{"Where to?"};
    const bool has_a_prop = action.prop && !call.manner.is_mimed;
    const std::optional<Side> prop_hand = has_a_prop ? get_to_the_prop(who) : std::nullopt;
    if ((has_a_prop && !prop_hand) || !take_places(who)) return who.stand_by();
    const std::optional<Vec3> aim =
        has_a_prop && action.effects.thrown ? std::optional(aim_of_throw(who)) : std::nullopt;

    const scene::Part part = prop_hand        ? hand_of(*prop_hand)
                             : is_shared(who) ? hand_of(hand_for_partner(who))
                                              : leading_part(action, call, who.now);
    const StepId step = who.add_step(limbs_of(action.actor, part));
    face_the_work(who, step, aim);
    const bool is_in_passing = action.motion.at_a_run && (call.layer == Layer::riding || comes_at_a_run(who));

    GestureWork work = key_pose_work(who, action, part, false);
    const Side side = work.gesture.side();
    const Side theirs = is_shared(who) ? partners_hand(who, side) : side;
    work.gesture.leans_to = place_to_lean_to(who, side);
    work.gesture.passing |= is_in_passing;
    const motionlib::Gesture gesture = work.gesture;
    Task task = gesture_task(who, step, std::move(work));
    add_contacts(who, side, theirs, task);
    std::optional<Task> reply =
        is_shared(who) ? std::optional(partners_task(who, side, theirs)) : std::nullopt;
    if (has_a_prop) {
        // Work on a prop is not to be moved onto a walk.
        if (!is_in_passing) task.work = FixedWork();
        task.prop = call.prop;
        task.turns_prop = who.now.hand_holding(*call.prop) && !action.prop->stays_upright;
        aim ? throw_prop(who, gesture, *aim, task, reply, theirs) : apply_effects(who, side, task);
    }
    Task& started = is_in_passing ? start_in_passing(who, std::move(task)) : who.start(std::move(task));
    if (reply) {
        // It has no need to wait for the prop, which is on its way.
        const std::optional<PropId> caught = std::exchange(reply->prop, std::nullopt);
        Task& answer = who.as(*call.partner()).start(*std::move(reply));
        if ((answer.prop = caught)) who.world.records[*caught].last_use = answer.id;
        work_together(who.work.graph, started, answer);
    }
    if (is_in_passing && call.layer == Layer::in_turn && is_shared(who) && action.partner->is_met)
        who.pause(step, 0.3);
}

}  // namespace cueline::director
