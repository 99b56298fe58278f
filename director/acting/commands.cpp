#include "director/acting/commands.h"

#include <utility>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/acting/speech.h"
#include "director/errands.h"
#include "director/instruction.h"

namespace cueline::director {
namespace {

using grammar::Bearing;
using grammar::Command;
using scene::Part;
using scene::Posture;
using Sort = Entity::Sort;

constexpr double stride = 0.65;  // metres, at the standard height

Part part_for(const Player& player, const Command& command) {
    const bool is_of_a_hand =
        command.action == "wave" || command.action == "point" || command.action == "reach";
    const bool is_left = command.bearing ? command.bearing == Bearing::left
                                         : is_of_a_hand && player.now.holding[motionlib::right] &&
                                               !player.now.holding[motionlib::left];
    if (command.action == "kick") return is_left ? Part::left_foot : Part::right_foot;
    return !is_of_a_hand ? Part::head : is_left ? Part::left_hand : Part::right_hand;
}

/// What a stroke for that gesture would look like, from the part, in the actor's frame and at the standard
/// height.
std::vector<Vec3> ink_for(std::string_view action) {
    if (action == "bend") return {{0, 0, 0}, {0, -0.05, 0.25}, {0, -0.2, 0.48}};
    if (action == "kick") return {{0, 0, 0}, {0, 0.12, 0.35}, {0, 0.5, 0.7}};
    return {{0, 0, 0}, {0, 0.3, 0.4}, {0, 0.7, 0.35}, {0, 0.92, 0.16}};
}

void start_gesture(const Assignment& task, Improvisation draft, bool overlaid) {
    Performer who = task.start(std::move(draft));
    gesture(who, overlaid);
    task.player.tasks.back().overlaid = overlaid;
}

/// A task that is only time: saying something, or waiting.
Task& spend(Performer& who, std::size_t step, MakeGesture make, double seconds, bool overlaid) {
    const GestureWork work{make, {.energy = who.energy(), .seconds = seconds}};
    return who.start({.work = work,
                      .skill = make(who.body, work.gesture),
                      .step = step,
                      .to = 1,
                      .rides = overlaid,
                      .overlaid = overlaid});
}

void turn_to(const Assignment& task, Entity goal) {
    const double angle = turn_toward(task.player.now.mark, task.world.place_of(goal));
    if (task.player.now.posture != Posture::stand ||
        std::abs(angle) < scene::radians(task.command.text.empty() ? 40 : 80))
        return;
    Performer who = task.start(task.draft("turn"));
    who.pivot(who.inserted_step("turn", both_legs,
                                fmt::format("{} is for {}", who.source(), task.world.name_of(goal))),
              angle);
}

void say(const Assignment& task, bool overlaid) {
    const Command& command = task.command;
    const std::optional<Entity> listener = task.resolve(command.goal);
    if (listener && !overlaid) turn_to(task, *listener);
    Improvisation draft = task.draft(command.action, listener);
    draft.pins.duration.reset();
    Performer who = task.start(std::move(draft));
    const std::size_t number = who.drawn_step({});
    Step& step = task.board.performance.steps[number];
    step.text = command.text;
    step.sound = task.charge.sound;
    step.loudness = std::pow(4, who.energy() - 0.5);
    spend(
        who, number, motionlib::talk,
        command.seconds.value_or(time_to_say(command.text) / (task.board.scene.actors[task.actor].voice.rate *
                                                              command.speed.value_or(1))),
        overlaid);
}

void make_gesture(const Assignment& task, bool overlaid) {
    const Command& command = task.command;
    if (command.action == "say" || command.action == "ask") return say(task, overlaid);
    const std::optional<Entity> goal = task.resolve(command.goal);
    const scene::CastMember& member = task.board.performance.stage.cast[task.actor];
    const bool aims = command.action == "look" || command.action == "point";
    if (goal && !overlaid &&
        (!aims ||
         std::abs(turn_toward(task.player.now.mark, task.world.place_of(*goal))) > scene::radians(85)))
        turn_to(task, *goal);

    Improvisation draft = task.draft(command.action, goal);
    draft.motion.part = part_for(task.player, command);
    draft.motion.repeats = command.action == "nod" ? 2 : 3;
    const scene::Mark& mark = draft.figure.mark;
    const Vec3 from = member.place_of(aims ? Part::head : draft.motion.part, draft.figure.posture);
    const auto aimed_at = [&](const Vec3& place) {
        Improvisation aimed = draft;
        aimed.motion.curve = scene::Curve({mark.to_world(from), place});
        start_gesture(task, std::move(aimed), overlaid);
    };
    if (!aims) {
        draft.motion.curve =
            scene::Curve::fit(ink_for(command.action)).mapped([&](const Vec3& point, double) {
                return mark.to_world(from + member.scale() * point);
            });
        start_gesture(task, std::move(draft), overlaid);
    } else if (goal) {
        aimed_at(task.world.place_of(*goal) +
                 Vec3::UnitY() * (goal->is(Sort::prop)
                                      ? 0.7 * task.board.world.set().props[goal->number].size.y()
                                      : 1.4));
    } else if (command.bearing == Bearing::around) {
        for (const double degrees : {65, -65, 0})
            aimed_at(mark.to_world(from + 4 * scene::ahead(scene::radians(degrees))));
    } else {
        aimed_at(mark.to_world(from) + 4 * task.way_of(command.bearing.value_or(Bearing::forward)) +
                 task.way_of(Bearing::forward));
    }
}

void change_posture(const Assignment& task, Posture posture) {
    Improvisation draft = task.draft(task.command.action);
    const bool is_so = plainly(task.player.now.posture) == posture;
    Performer who = task.start(std::move(draft));
    if (is_so) return stand_by(who);
    if (posture != Posture::stand && who.now.posture >= Posture::seated) who.stand_up();
    who.change_posture(who.drawn_step(all_but_the_head), posture, keys_to(who.body, posture)).to = 1;
}

void turn(const Assignment& task) {
    const Command& command = task.command;
    const std::optional<Entity> goal = task.resolve(command.goal);
    const bool is_about = command.bearing == Bearing::around || command.bearing == Bearing::back;
    Improvisation draft = task.draft("turn", goal);
    draft.motion.angle =
        goal ? turn_toward(task.player.now.mark, task.world.place_of(*goal))
             : scene::radians(command.degrees.value_or(is_about                              ? 180
                                                       : command.bearing == Bearing::forward ? 0
                                                                                             : 90)) *
                   (command.bearing == Bearing::right ? -1 : 1);
    Performer who = task.start(std::move(draft));
    if (std::abs(who.motion().angle) < 1e-3) return stand_by(who);
    who.stand_up();
    who.pivot(who.drawn_step(both_legs), who.motion().angle).to = 1;
}

void do_once(const Assignment& task) {
    const Command& command = task.command;
    if (go_as_told(task) || handle_as_told(task)) return;
    task.check(command.action);
    if (const auto posture = scene::named<Posture>(command.action)) return change_posture(task, *posture);
    if (command.action == "turn") return turn(task);
    if (command.action == "wait" || command.action == "stop") {
        Improvisation draft = task.draft("wait");
        draft.pins.duration.reset();
        Performer who = task.start(std::move(draft));
        spend(who, who.drawn_step(both_legs), motionlib::wait,
              command.seconds.value_or(command.action == "stop" ? 0.3 : 2) / who.body.tempo, false);
    } else if (command.action == "clip") {
        Improvisation draft = task.draft("clip");
        draft.pins.as = "clip:" + command.text;
        act_on_the_spot(task.start(std::move(draft)), false);
    } else {
        make_gesture(task, false);
    }
}

}  // namespace

std::optional<Entity> Assignment::resolve(const std::optional<grammar::Referent>& referent) const {
    return referent ? std::optional(world.resolve(*referent, actor)) : std::nullopt;
}

void Assignment::check(std::string_view action, std::optional<std::size_t> prop) const {
    if (const std::optional<std::string> why = objection_to(board, actor, action, prop))
        throw grammar::Objection{*why};
}

Improvisation Assignment::draft(const std::string& action, std::optional<Entity> target) const {
    Improvisation made = charge.origin;
    made.motion.action = action;
    made.figure = made.result = {actor, player.now.mark, player.now.posture};
    made.motion.curve = scene::Curve({target ? world.place_of(*target) : player.now.mark.at});
    if (target && target->is(Sort::actor)) made.motion.target = target->number;
    if (target && target->is(Sort::prop)) made.motion.prop = target->number;
    made.pins.speed = command.speed;
    made.pins.energy = command.energy;
    if (command.seconds) made.pins.duration = *command.seconds / command.times;
    return made;
}

Vec3 Assignment::way_of(Bearing bearing) const {
    if (bearing == Bearing::up || bearing == Bearing::down)
        return Vec3::UnitY() * (bearing == Bearing::up ? 1 : -1);
    const double quarters = bearing == Bearing::forward ? 0
                            : bearing == Bearing::left  ? 1
                            : bearing == Bearing::right ? -1
                                                        : 2;
    return scene::ahead(player.now.mark.facing + quarters * scene::pi / 2);
}

double Assignment::metres(double otherwise) const {
    return command.metres.value_or(command.steps ? *command.steps * stride * player.body->scale : otherwise);
}

std::optional<scene::Limbs> limbs_to_overlay(const Player& player, const Command& command) {
    if (command.uses || !command.meanwhile.empty()) return std::nullopt;
    if (command.action == "say" || command.action == "ask") return scene::Limbs();
    const std::optional<GestureBinding> binding = bind_gesture(command.action, part_for(player, command));
    return binding && (binding->limbs & both_legs).none() ? std::optional(binding->limbs) : std::nullopt;
}

void overlay(Blackboard& board, std::size_t actor, Charge& charge) {
    const Assignment task(board, actor, charge);
    task.check(task.command.action);
    for (int i = 0; i < task.command.times; ++i) make_gesture(task, true);
}

void carry_out(Blackboard& board, std::size_t actor, Charge& charge) {
    // "Wave while walking" and "walk while waving" are the same: the gesture is laid over the other.
    Player& player = board.players[actor];
    if (!charge.command.meanwhile.empty()) {
        Command other = std::exchange(charge.command.meanwhile, {}).front();
        if (!limbs_to_overlay(player, other)) std::swap(other, charge.command);
        charge.command.meanwhile = {std::move(other)};
    }
    const std::size_t first = player.tasks.size();
    for (int i = 0; i < charge.command.times; ++i) {
        if (i > 0) charge.destination.reset();
        do_once({board, actor, charge});
    }
    for (const Command& command : charge.command.meanwhile) {
        Charge other{command, charge.origin};
        const std::optional<scene::Limbs> limbs = limbs_to_overlay(player, command);
        const std::size_t end = player.tasks.size();
        const auto leaves_them_free = [&](const Task& task) {
            return limbs && !board.records[task.step].is_inserted &&
                   (board.performance.steps[task.step].limbs & *limbs).none();
        };
        const auto carrier =
            std::find_if(player.tasks.begin() + std::ptrdiff_t(first), player.tasks.end(), leaves_them_free);
        if (carrier == player.tasks.end()) return carry_out(board, actor, other);
        const std::size_t carrier_id = carrier->id;
        overlay(board, actor, other);
        board.orderings.push_back({Ordering::Kind::headway, carrier_id, player.tasks[end].id, 0.2});
    }
}

}  // namespace cueline::director
