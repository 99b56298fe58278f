#include "director/staging/partners/partners.h"

#include <numeric>

#include <fmt/format.h>

#include "director/staging/contacts.h"
#include "director/staging/gestures.h"
#include "director/staging/key_poses.h"
#include "director/staging/partners/blows.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/momentum.h"
#include "director/staging/travel/standing_places.h"
#include "director/state/limb_claims.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/generators/change_posture.h"
#include "scene/easing.h"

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

bool embraces(const scene::Action& action) {
    return !action.partner->bearing &&
           std::ranges::any_of(action.contacts, [](const scene::Action::Contact& each) {
               return each.is_the_face || each.socket == scene::Socket::back;
           });
}

bool allows(const scene::Action::Role& role, PostureId posture) {
    return role.postures.empty() || std::ranges::count(role.postures, posture) > 0;
}

/// Whether a hand gets to all that it has to touch on the partner. None if there is nothing.
std::optional<bool> reaches_partner(const Performer& who) {
    const Side side = hand_for_partner(who);
    const Vec3 shoulder = shoulder_place(who.body, who.pose_at_rest(), side);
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

Vec3 middle_of(const Performer& who, const scene::Action::Role& role) {
    return who.is_standing() || !allows(role, who.now.posture) ? who.now.mark.at : who.under_the_hips();
}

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
    if (!role.is_met || who.call.layer == Layer::riding) return true;
    const double lunge = comes_at_a_run(who) ? 0.8 : 1;  // a runner does not step into it
    const bool touches = !who.action().contacts.empty();
    // A short arm has to come nearer, but one who gets up needs the room for it.
    const double mean = std::midpoint(who.body.arm_scale, other.body.arm_scale);
    const double arms = role.ends ? other.body.arm_scale
                        : touches ? std::min(mean, 1.08 * who.body.arm_scale)
                                  : mean;
    // A head that comes up to the other's chest cannot pass over their shoulder.
    const double head_room =
        embraces(who.action())
            ? 0.12 * scene::ramp(std::abs(who.body.stature - other.body.stature), 0.15, 0.35)
            : 0;
    const double apart =
        std::max(lunge * role.apart * arms + head_room + who.body.stoutness() + other.body.stoutness(),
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
    if (!role.bearing && bearing_of_blow(who) == 0 && other.is_standing() && std::abs(angle) > radians(4))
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

void check_partner(const Performer& who) {
    const scene::Action& action = who.action();
    const Performer other = who.as(*who.call.partner());
    if (action.partner->ends == other.now.posture)
        throw grammar::Objection{fmt::format("There is no need to {} {}{}{}.", action.words.verb_toward(),
                                             other.name(), action.words.after_target.empty() ? "" : " ",
                                             action.words.after_target)};
    if (action.effects.caught && !has_hands_for(other, *who.call.prop))
        throw grammar::Objection{fmt::format("{}'s hands are full.", other.name())};
    const Vec3 way = other.under_the_hips() - who.under_the_hips();
    const auto is_between = [&](const scene::Block& wall) {
        return wall.entry(who.under_the_hips() + 1.3 * Vec3::UnitY(), way).value_or(2) <= 1;
    };
    if (!action.partner->is_met && std::ranges::any_of(who.world.set().walls, is_between))
        throw grammar::Objection{fmt::format("There is a wall between me and {}.", other.name())};
}

Side partners_hand(const Performer& who, Side side) {
    if (who.action().partner->faces_the_same_way) return opposite(side);
    if (who.action().effects.caught && takes_both_hands(who.stage[*who.call.prop])) return motionlib::left;
    // One who is hit from the side steps away with the farther foot.
    if (const double aside = std::sin(bearing_of_blow(who)); std::abs(aside) > 0.5)
        return aside > 0 ? motionlib::right : motionlib::left;
    return who.as(*who.call.partner()).now.holding[side] && who.action().effects.caught ? opposite(side)
                                                                                        : side;
}

Task partners_task(Performer& who, Side side, Side theirs) {
    const scene::Action& action = who.action();
    Performer other = who.as(*who.call.partner());
    const scene::Limbs limbs =
        action.partner->ends ? scene::all_but_the_head : limbs_of(*action.partner, hand_of(theirs));
    GestureWork work = key_pose_work(other, action, hand_of(theirs), true);
    work.gesture.angle = bearing_of_blow(who);
    Task task = gesture_task(other, insert_partner_step(who, limbs), std::move(work));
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
    const Vec3 feet = other.now.mark.at;
    if (!other.is_standing() &&
        !who.world.ground().is_clear(scene::Curve({feet, feet + 1.5 * (other.under_the_hips() - feet)})))
        who.warn(scene::Code::collides, fmt::format("leaves {} no room on the floor", other.name()));
    return task;
}

}  // namespace cueline::director
