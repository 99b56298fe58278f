#include "director/staging/travel/momentum.h"

#include <fmt/format.h>

#include "director/staging/gestures.h"
#include "director/staging/partners/blows.h"
#include "director/staging/partners/partners.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/walking.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

// Metres.
constexpr double within_a_lunge = 1.15;
constexpr double passing_by = 0.5;
constexpr double running_on = 3;

/// The last lap, if it is a run. A few steps of walking at its end do not count.
const Task* last_run(const Performer& who) {
    double walked = 0;
    for (const Task& task : std::views::reverse(who.work.graph.lanes[who.actor].batch())) {
        if (task.rides()) continue;
        if (task.lap() == nullptr || walked > 1) break;
        if (task.lap()->is_a_run()) return &task;
        walked += task.lap()->lap.curve.length();
    }
    return nullptr;
}

Vec3 place_of_prize(const Performer& holder, PropId prop) {
    motionlib::Controls pose = holder.pose_at_rest();
    const motionlib::Side side = *holder.now.hand_holding(prop);
    hold(holder.body, side, load_of(holder.stage[prop]), 1, pose);
    return wrist_place(holder.body, pose, side);
}

/// To the side of the prize that its holder is not on, and then on. None if there is no room.
std::optional<std::array<scene::Curve, 2>> way_past(const Performer& who, const Vec3& prize) {
    const Vec3 from = place_on_the_floor(who);
    const Vec3 holder = who.as(*who.call.partner()).under_the_hips();
    const Vec3 onward = scene::level(prize - from).normalized();
    const Vec3 aside = Vec3::UnitY().cross(onward);
    const Vec3 past =
        Vec3(prize.x(), holder.y(), prize.z()) + std::copysign(passing_by, aside.dot(prize - holder)) * aside;
    const std::array ways{scene::Curve({from, past}),
                          scene::Curve({past, past + running_on * (past - from).normalized()})};
    const planner::Ground ground = who.ground(Doors::as_they_are);
    return ground.is_clear(ways[0]) && ground.is_clear(ways[1]) ? std::optional(ways) : std::nullopt;
}

void take_in_passing(Performer& who, const Vec3& prize) {
    constexpr double reaching = 0.35;  // seconds
    constexpr double drawing_back = 0.4;
    const PropId prop = *who.call.prop;
    Performer other = who.as(*who.call.partner());
    motionlib::Side side = who.now.mark.to_local(prize).x() > 0 || takes_both_hands(who.stage[prop])
                               ? motionlib::left
                               : motionlib::right;
    if (who.now.holding[side]) side = opposite(side);
    GestureWork work{
        [](const motionlib::Body&, const motionlib::Gesture&) {
            return motionlib::Skill{
                .phases = {motionlib::Phase::fixed(reaching), motionlib::Phase::fixed(drawing_back)},
                .moment = [](double) { return reaching; },
                .bake = [](const motionlib::Timing&, motionlib::Animation&) {}};
        },
        gesture_of(who, hand_of(side))};
    work.gesture.passing = true;
    Task task = gesture_task(who, who.add_step(arm_of(side), Binding::ik), std::move(work));
    task.contacts = {{{.hand = side,
                       .socket = scene::Socket::hand,
                       .socket_side = *other.now.hand_holding(prop),
                       .offset = {0.03, 0, 0.07},
                       .times = {0, reaching, reaching, reaching + drawing_back}},
                      other.actor}};
    Task loss;
    let_go_of(other, prop, loss);
    who.world.put(prop, {{who.world.pose(prop).mark.at, who.now.mark.facing}, who.world.pose(prop).state});
    take_in_hand(who, side, prop,
                 who.world.pose(prop).mark.at -
                     scene::turned(place_in_hand(who.stage[prop], side), who.now.mark.facing),
                 task);
    task.fastening->ease = 0.15;
    start_in_passing(who, std::move(task));
    make_partner_flinch(who, reaching).leaves = loss.leaves;
}

}  // namespace

bool comes_at_a_run(const Performer& who) {
    return who.action().motion.at_a_run && who.actor == who.call.actor && who.call.layer == Layer::in_turn &&
           last_run(who) != nullptr;
}

std::optional<ActionId> gait_of_the_run(const Performer& who) {
    if (!comes_at_a_run(who)) return std::nullopt;
    const ActionId action = who.work.graph.step_of(*last_run(who)).what;
    return who.stage[action].motion.generator == scene::Generator::gait ? std::optional(action)
                                                                        : std::nullopt;
}

bool can_be_done_in_passing(const Performer& who, const ActionCall& call) {
    const scene::Action& action = who.stage[call.action];
    if (!action.motion.at_a_run) return false;
    if (action.prop && action.prop->is_held && !who.now.holding[0] && !who.now.holding[1]) return false;
    const std::optional<ActorId> other =
        call.prop && !call.partner() ? who.world.records[*call.prop].held_by : call.partner();
    if (!other || !action.partner || !action.partner->is_met)
        return !action.partner || action.partner->is_optional;
    return scene::level(who.as(*other).under_the_hips() - who.now.mark.at).norm() <
           within_a_lunge * who.body.arm_scale;
}

Task& start_in_passing(Performer& who, Task task) {
    task.layer = Layer::riding;
    task.meets = motionlib::natural_time_of(who.action().moments.front(), task.skill);
    who.step(task.step).limbs &= ~scene::both_legs;
    return who.start(std::move(task));
}

bool snatch(Performer& who) {
    const Vec3 prize = place_of_prize(who.as(*who.call.partner()), *who.call.prop);
    const bool is_near = scene::level(prize - who.now.mark.at).norm() < within_a_lunge * who.body.arm_scale;
    if (who.call.layer == Layer::riding || (is_near && comes_at_a_run(who))) {
        take_in_passing(who, prize);
        return true;
    }
    std::optional<Stride> stride = own_stride(who);
    const bool runs = stride && LapWork{stride->lap}.is_a_run();
    const auto ways = runs ? way_past(who, prize) : std::nullopt;
    if (!ways || (*ways)[0].length() < within_a_lunge) return false;
    get_ready_to_walk(who);
    const auto run = [&](const scene::Curve& way) {
        stride->lap.curve = way;
        travel(who, who.insert_step(stride->action, scene::both_legs, who.source() + " is done at a run"),
               stride->lap, scene::yaw_of(way.direction(1)));
    };
    run((*ways)[0]);
    take_in_passing(who, prize);
    run((*ways)[1]);
    return true;
}

}  // namespace cueline::director
