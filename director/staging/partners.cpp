#include "director/staging/partners.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/goal_planning.h"
#include "director/staging/key_poses.h"
#include "director/staging/prop_tasks.h"
#include "director/staging/standing_places.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::radians;

constexpr double leaning_reach = 0.2;  // metres that a lean adds to an arm, at the standard height

std::string reason_to_meet(const Performer& who) {
    const std::string& other = who.stage[*who.call.partner()].name;
    if (who.action().motion.generator == scene::Generator::clasp)
        return fmt::format("{} holds out a hand to {}", who.name(), other);
    return fmt::format("{} asks {} to {} {}", who.source(), who.name(), who.action().words.verb_toward(),
                       other);
}

bool allows(const scene::Action::Role& role, PostureId posture) {
    return role.postures.empty() || std::ranges::count(role.postures, posture) > 0;
}

/// The middle of the actor, once they are in a posture that the role allows.
Vec3 middle_of(const Performer& who, const scene::Action::Role& role) {
    return who.is_standing() || !allows(role, who.now.posture) ? who.now.mark.at : who.under_the_hips();
}

/// Whether a hand gets to all that it has to touch on the partner. None if there is nothing.
std::optional<bool> reaches_partner(const Performer& who) {
    const Side side = hand_for_partner(who);
    const Vec3 shoulder =
        shoulder_place(who.body, placed(with_arms(who.body, who.now.keys.back()), who.now.mark), side);
    std::optional<bool> reaches;
    for (const scene::Action::Contact& contact : who.action().contacts) {
        if (contact.on != scene::Action::Contact::Target::partner || contact.socket == scene::Socket::hand ||
            contact.is_the_partners)
            continue;
        const double gap = (expected_place(who, contact, side, side) - shoulder).norm();
        reaches = reaches.value_or(true) && gap <= who.body.arm() + leaning_reach * who.body.stature;
    }
    return reaches;
}

bool is_in_place(const Performer& who, const Vec3& middle, double apart) {
    const scene::Action& action = who.action();
    const Vec3 own = middle_of(who, action.actor);
    const bool is_near = steps_in(action) ? std::abs(scene::level(middle - own).norm() - apart) < 0.03
                                          : (middle - own).norm() <= 1.25 * apart;
    // One who is sitting does not get up for what can be reached from there.
    if (!who.is_standing() && allows(action.actor, who.now.posture))
        return reaches_partner(who).value_or((middle - own).norm() <= 1.7 * apart);
    if (!is_near || !action.partner->bearing) return is_near;
    const double askew =
        scene::wrapped(who.now.mark.facing - who.world.actors[*who.call.partner()].mark.facing);
    if (action.partner->faces_the_same_way && std::abs(askew) > radians(20)) return false;
    const double bearing = std::abs(
        scene::wrapped(scene::yaw_of(own - middle) - who.world.actors[*who.call.partner()].mark.facing));
    return std::abs(bearing - *action.partner->bearing) < radians(40);
}

/// On either side of the partner, and as near that bearing as there is room for.
std::optional<scene::Mark> spot_at_bearing(const Performer& who, const Vec3& middle, double apart) {
    const double facing = who.world.actors[*who.call.partner()].mark.facing;
    std::vector<Spot> spots;
    for (const double radius : {apart, 1.15 * apart, 1.35 * apart}) {
        for (const double off : {0, 15, -15, 30, -30, 50, -50, 75, -75}) {
            for (const double side : {1, -1}) {
                const double angle = facing + side * (*who.action().partner->bearing + radians(off));
                spots.push_back({{middle + radius * scene::ahead(angle),
                                  who.action().partner->faces_the_same_way ? facing : angle + scene::pi},
                                 0.15 * std::abs(off) + 30 * radius});
            }
        }
    }
    return best_spot(who, std::move(spots));
}

}  // namespace

bool steps_in(const scene::Action& action) {
    return std::ranges::any_of(action.keys,
                               [](const scene::Action::Key& key) { return key.pose.moves_the_feet(); });
}

Side hand_for_partner(const Performer& who) {
    const ActionCall& call = who.call;
    if (who.action().partner->faces_the_same_way)
        return who.now.mark.to_local(who.as(*call.partner()).under_the_hips()).x() > 0 ? motionlib::left
                                                                                       : motionlib::right;
    const bool is_on_the_left =
        who.now.mark.to_local(who.as(*call.partner()).under_the_hips()).x() > 0.3 && !who.is_standing();
    const bool takes_the_left =
        call.manner.bearing ? call.manner.bearing == grammar::Bearing::left : is_on_the_left;
    const Side side = drawn_hand(call).value_or(takes_the_left ? motionlib::left : motionlib::right);
    return who.now.holding[side] && !who.now.holding[opposite(side)] ? opposite(side) : side;
}

bool go_to_partner(Performer& who) {
    const scene::Action::Partner& role = *who.action().partner;
    const Performer other = who.as(*who.call.partner());
    if (!role.is_met) return true;
    const auto bulk_of = [](const motionlib::Body& body) {
        return std::max(body.front - 0.125 * body.stature, 0.0);
    };
    const double apart = std::max(role.apart * (who.body.arm_scale + other.body.arm_scale) / 2 +
                                      bulk_of(who.body) + bulk_of(other.body),
                                  PersonalSpace::standing + 0.01);
    const Vec3 middle = middle_of(other, role);
    if (is_in_place(who, middle, apart)) return true;
    const std::optional<scene::Mark> mark =
        role.bearing ? spot_at_bearing(who, middle, apart)
                     : spot_to_reach(who, middle, {apart, steps_in(who.action()) ? apart : 1.2 * apart});
    if (!mark) who.fail(fmt::format("there is nowhere to stand by {}", other.name()));
    return mark && go_to(who, *mark, reason_to_meet(who));
}

void get_partner_ready(Performer& who) {
    const scene::Action::Partner& role = *who.action().partner;
    Performer other = who.as(*who.call.partner());
    TaskGraph& graph = who.work.graph;
    const TaskId first = graph.next_task_id();
    other.get_into(role.postures);
    const double angle = other.now.mark.turn_toward(who.now.mark.at);
    if (!role.bearing && other.is_standing() && std::abs(angle) > radians(4))
        other.pivot(
            other.insert_step(who.serving(scene::Need::facing), scene::both_legs, reason_to_meet(who)),
            angle);
    if (first < graph.next_task_id() && !who.tasks().empty())
        graph.orderings.push_back({Ordering::Kind::soft_end_to_start, who.tasks().back().id, first, -1.5});
}

StepId insert_partner_step(Performer& who, scene::Limbs limbs) {
    const scene::Action& action = who.action();
    const std::string& target = action.effects.hands_over || action.effects.caught
                                    ? who.stage[*who.call.prop].id
                                    : who.stage[who.actor].id;
    return who.as(*who.call.partner())
        .insert_step(action.partner->step.value_or(who.serving(scene::Need::reacting)), limbs,
                     reason_to_meet(who), target);
}

void clasp(Performer& who) {
    const scene::Action& action = who.action();
    Performer other = who.as(*who.call.partner());
    const std::optional<PropId> gift = action.effects.hands_over ? who.call.prop : std::nullopt;
    if (gift &&
        !fetch(who, *gift, fmt::format("{} is for {}", who.name_of(grammar::entity_of(*gift)), other.name())))
        return who.stand_by();
    const std::optional<PropId> prize = action.effects.takes_over ? who.call.prop : std::nullopt;
    if (prize && !other.now.hand_holding(*prize))
        throw grammar::Objection{
            fmt::format("{} is not holding {}.", other.name(), who.name_of(grammar::entity_of(*prize)))};
    if (const Performer* full = !prize && other.now.has_full_hands() ? &other
                                : !gift && who.now.has_full_hands()  ? &who
                                                                     : nullptr) {
        who.fail(fmt::format("{}'s hands are full", full->name()));
        return who.stand_by();
    }
    if (!go_to_partner(who)) return who.stand_by();
    who.get_into(action.actor.postures);
    get_partner_ready(who);

    const Side own = gift ? *who.now.hand_holding(*gift) : hand_for_partner(who);
    const Side theirs = prize                    ? *other.now.hand_holding(*prize)
                        : other.now.holding[own] ? opposite(own)
                                                 : own;
    const StepId step = who.add_step(arm_of(own));
    const StepId answer = insert_partner_step(who, arm_of(theirs));
    if (who.is_standing()) who.face(step, other.now.mark.at, radians(8));

    // Each hand goes to the middle, where palm to palm the wrists are a hand's length apart. The contact then
    // keeps them together.
    const auto height_of = [](const Performer& each) {
        return shoulder_place(each.body, each.now.keys.back().pose, motionlib::left).y() /
               shoulder_place(each.body, motionlib::resting(each.body), motionlib::left).y() *
               each.body.shoulder_height;
    };
    const Vec3 middle = (middle_of(who, action.actor) + middle_of(other, *action.partner)) / 2 +
                        Vec3(0, 0.74 * (height_of(who) + height_of(other)) / 2, 0);
    const auto wrist_of = [&](const Performer& each, Side hand) {
        const Vec3 wrist = middle + scene::turned({outward(hand) * 0.015, 0, -0.085}, each.now.mark.facing);
        return [wrist, pump = action.motion.pump * motionlib::vigour(who.energy()),
                turns = action.motion.turns](double share) -> Vec3 {
            return wrist + Vec3::UnitY() * pump * std::sin(2 * turns * scene::pi * share) *
                               std::sin(scene::pi * share);
        };
    };
    const double seconds = action.motion.seconds.value_or(1);
    Task offer = handling(who, step, own, wrist_of(who, own), seconds);
    Task reply = handling(other, answer, theirs, wrist_of(other, theirs), seconds);
    add_contacts(who, own, theirs, offer);
    const auto pass = [&](PropId prop, Performer& giver, Task& giving, Performer& taker, Side hand,
                          Task& taking) {
        const scene::Mark& grip = who.world.records[prop].grip;
        scene::PropPose pose = who.world.pose(prop);
        pose.mark = {
            scene::Mark{wrist_of(giver, *giver.now.hand_holding(prop))(0), giver.now.mark.facing}.to_world(
                grip.at),
            giver.now.mark.facing + grip.facing};
        who.world.put(prop, pose);
        let_go_of(giver, prop, giving);
        take_in_hand(taker, hand, prop, wrist_of(taker, hand)(0), taking);
    };
    if (gift) pass(*gift, who, offer, other, theirs, reply);
    if (prize) pass(*prize, other, reply, who, own, offer);
    who.start(std::move(offer));
    other.start(std::move(reply));
    work_together(who.work.graph, who.tasks().back(), other.tasks().back());
}

}  // namespace cueline::director
