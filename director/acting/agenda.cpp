#include "director/acting/agenda.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "director/acting/answers.h"
#include "director/acting/bans.h"
#include "director/acting/interruption.h"
#include "director/instruction.h"

namespace cueline::director {
namespace {

using Pick = grammar::Referent::Pick;

constexpr double turn_taking = 0.25;  // seconds between two speakers' lines
constexpr double longest_gesture = 3;

/// Whether it has to wait until the actor has really done all that comes before it.
bool needs_the_moment(const Instruction& instruction) {
    return instruction.what.index() > 1 || instruction.priority == Priority::role;
}

}  // namespace

std::vector<std::size_t> Agenda::enrol(std::vector<Instruction> instructions) {
    std::vector<std::size_t> numbers;
    const std::size_t first = instructions_.size();
    for (Instruction& instruction : instructions) {
        instruction.origin.instruction = numbers.emplace_back(instructions_.size());
        if (instruction.follows) *instruction.follows += first;
        if (const auto* drawn = std::get_if<Drawn>(&instruction.what))
            instruction_for_[drawn->motion] = numbers.back();
        instructions_.push_back(std::move(instruction));
    }
    return numbers;
}

void Agenda::append(std::vector<Instruction> instructions, bool at_once) {
    for (const std::size_t number : enrol(std::move(instructions))) {
        Queue& queue = queues_[instructions_[number].actor];
        queue.pending.push_back(number);
        queue.is_called |= at_once;
    }
}

void Agenda::suspend(std::size_t actor, double time) {
    const std::vector<Undone> undone = interrupt(board_, actor, time);
    for (const auto& [step, done] : std::views::reverse(undone)) {
        const StepRecord& record = board_.records[step];
        const std::size_t owner = board_.performance.steps[step].actor;
        sweep_.forget(owner, time);
        if (board_.players[owner].presence.leaves > time) board_.players[owner].presence.leaves = HUGE_VAL;
        std::size_t number = 0;
        if (const Improvisation* made = board_.improvisation(record.serves)) {
            number = made->instruction;
        } else {
            const grammar::Motion& motion = board_.motion(record.serves);
            const std::size_t carrier = motion.rides ? motion.rides->motion : record.serves;
            if (!instruction_for_.contains(carrier)) {
                enrol({{.actor = motion.errand ? owner : board_.performance.tree.figures[motion.figure].actor,
                        .what = Drawn{carrier}}});
            }
            number = instruction_for_.at(carrier);
            if (!record.is_inserted && board_.motion(carrier).travels && !board_.motion(carrier).flies)
                std::get<Drawn>(instructions_[number].what).done = motion.rides ? motion.rides->share : done;
        }
        std::deque<std::size_t>& pending = queues_[instructions_[number].actor].pending;
        std::erase(pending, number);
        pending.push_front(number);
        instructions_[number].is_pending = true;
    }
}

/// What somebody was only going to do to a thing does not keep it from one who is told to use it now.
void Agenda::clear_the_way(const grammar::Command& command, std::size_t actor) {
    for (const Entity thing : command.object ? command.object->candidates : std::vector<Entity>()) {
        for (std::size_t other = 0; other < board_.players.size() && thing.is(Entity::Sort::prop); ++other) {
            const std::vector<Task>& tasks = board_.players[other].tasks;
            const auto use = std::ranges::find_if(tasks, [&](const Task& task) {
                return task.prop == thing.number && board_.performance.steps[task.step].start > board_.now;
            });
            if (other != actor && use != tasks.end())
                suspend(other, board_.performance.steps[use->step].start);
        }
    }
}

bool Agenda::is_laid_over(const Instruction& instruction) const {
    const auto* charge = std::get_if<Charge>(&instruction.what);
    const Player& player = board_.players[instruction.actor];
    if (!player.presence.at(board_.now)) return false;
    if (charge == nullptr) return !std::holds_alternative<Drawn>(instruction.what);
    const std::optional<scene::Limbs> limbs = limbs_to_overlay(player, charge->command);
    return limbs && player.free_at() > board_.now + 0.05 &&
           std::ranges::none_of(player.tasks, [&](const Task& task) {
               return task.end > board_.now &&
                      task.start < board_.now + longest_gesture * charge->command.times &&
                      (board_.performance.steps[task.step].limbs & *limbs).any();
           });
}

void Agenda::insert(std::vector<Instruction> instructions) {
    std::map<std::size_t, std::vector<std::size_t>> by_actor;
    for (const std::size_t number : enrol(std::move(instructions)))
        by_actor[instructions_[number].actor].push_back(number);
    std::vector<std::size_t> overlaid;
    for (const auto& [actor, numbers] : by_actor) {
        // An answer or a gesture with a limb to spare interrupts nothing. A new ban has what is under way
        // planned again.
        const auto is_a_ban = [&](std::size_t number) {
            return std::holds_alternative<grammar::Ban>(instructions_[number].what);
        };
        if (by_actor.size() == 1 && std::ranges::all_of(numbers, [&](std::size_t number) {
                return is_laid_over(instructions_[number]);
            })) {
            if (std::ranges::any_of(numbers, is_a_ban)) suspend(actor, board_.now);
            overlaid = numbers;
            continue;
        }
        Queue& queue = queues_[actor];
        const Priority priority = instructions_[numbers[0]].priority;
        if (queue.doing <= priority || is_free(actor)) {
            suspend(actor, board_.now);
            queue.is_called = true;
        }
        for (const std::size_t number : numbers) {
            const auto* charge = std::get_if<Charge>(&instructions_[number].what);
            if (charge == nullptr) continue;
            clear_the_way(charge->command, actor);
            if (charge->command.action == "stop") dismiss(actor);
        }
        const auto place = std::ranges::find_if(
            queue.pending, [&](std::size_t number) { return instructions_[number].priority <= priority; });
        queue.pending.insert(place, numbers.begin(), numbers.end());
    }
    for (const std::size_t number : overlaid) {
        Instruction& instruction = instructions_[number];
        if (number != overlaid[0]) instruction.follows = number - 1;
        rehearse(number, true);
    }
    if (!overlaid.empty()) settle();
}

void Agenda::dismiss(std::size_t actor) {
    suspend(actor, board_.now);
    for (const std::size_t number : std::exchange(queues_[actor].pending, {}))
        instructions_[number].is_pending = false;
    duties.release_claims(actor);
}

void Agenda::adopt(const Instruction& instruction) {
    if (const auto* order = std::get_if<grammar::StandingOrder>(&instruction.what)) {
        // "When Bob enters" waits for a change; "if the door is open" does not.
        Watch& watch = watches.emplace_back(Watch{instruction.actor, *order, instruction.origin});
        using enum grammar::Condition::Test;
        if (order->when.test != quality && order->when.test != holds)
            watch.true_of = order->when.subject.candidates;
        return;
    }
    const auto& ban = std::get<grammar::Ban>(instruction.what);
    std::vector<grammar::Command>& bans = board_.players[instruction.actor].bans;
    if (!ban.lifts) return bans.push_back(*ban.deed);
    const auto is_lifted = [&](const grammar::Command& deed) {
        return !ban.deed || is_alike(*ban.deed, deed);
    };
    std::erase_if(bans, is_lifted);
    std::erase_if(watches, [&](const Watch& watch) {
        return watch.actor == instruction.actor && std::ranges::any_of(watch.order.commands, is_lifted);
    });
}

bool Agenda::is_free(std::size_t actor) const {
    const Player& player = board_.players[actor];
    return player.presence.at(board_.now) && player.unsettled().empty() &&
           player.free_at() <= board_.now + 1e-6;
}

bool Agenda::has_work_for(std::size_t direction) const {
    return std::ranges::any_of(queues_, [&](const Queue& queue) {
        return std::ranges::any_of(queue.pending, [&](std::size_t number) {
            return instructions_[number].origin.direction == direction;
        });
    });
}

bool Agenda::is_ready(std::size_t actor) const {
    const Queue& queue = queues_[actor];
    if (queue.pending.empty()) return false;
    const Instruction& next = instructions_[queue.pending.front()];
    if (next.follows && instructions_[*next.follows].is_pending) return false;
    if (is_free(actor)) return true;
    const Player& player = board_.players[actor];
    // What was suspended waits until what suspended it is really over.
    const bool is_of_a_piece = player.unsettled().empty() || next.priority == queue.doing;
    return queue.is_called && is_of_a_piece && !needs_the_moment(next) && player.presence.enters < HUGE_VAL &&
           std::ranges::count(leaving_, actor) == 0;
}

/// "Every" becomes one instruction for each, in an order that keeps the way short.
bool Agenda::take_apart(const Instruction& instruction) {
    const grammar::Command& command = std::get<Charge>(instruction.what).command;
    const auto party = command.object && command.object->pick == Pick::every ? &grammar::Command::object
                                                                             : &grammar::Command::goal;
    if (!(command.*party) || (command.*party)->pick != Pick::every) return false;
    const Situation world(board_);
    std::vector<Entity> left = world.matching(*(command.*party), instruction.actor);
    if (left.empty())
        throw grammar::Objection{fmt::format("I don't see \"{}\" anywhere now.", (command.*party)->words)};
    std::vector<Instruction> parts;
    for (Entity last = actor_entity(instruction.actor); !left.empty(); std::erase(left, last)) {
        last = std::ranges::min(left, {}, [&](Entity each) { return world.gap(last, each); });
        Instruction& part = parts.emplace_back(instruction);
        part.follows.reset();
        std::get<Charge>(part.what).command.*party = {.candidates = {last}, .words = world.name_of(last)};
    }
    const std::vector<std::size_t> numbers = enrol(std::move(parts));
    std::deque<std::size_t>& pending = queues_[instruction.actor].pending;
    pending.insert(pending.begin(), numbers.begin(), numbers.end());
    return true;
}

void Agenda::obey(Instruction& instruction, bool overlaid) {
    const std::size_t actor = instruction.actor;
    if (const auto* question = std::get_if<grammar::Question>(&instruction.what)) {
        const std::string text = answer(board_, actor, *question);
        board_.performance.outcomes[*instruction.origin.direction].replies.push_back({actor, text});
        instruction.what = Charge{{.action = "say", .text = text}};
    }
    if (auto* charge = std::get_if<Charge>(&instruction.what)) {
        charge->origin = instruction.origin;
        charge->seed = board_.scene.seed * 7919 + instruction.origin.instruction;
        if (take_apart(instruction)) return;
        overlaid ? overlay(board_, actor, *charge) : carry_out(board_, actor, *charge);
        if (charge->command.action == "leave") leaving_.push_back(actor);
    } else if (const auto* drawn = std::get_if<Drawn>(&instruction.what)) {
        instruct(board_, actor, drawn->motion, drawn->done);
    } else if (const auto* jotting = std::get_if<Jotting>(&instruction.what)) {
        duties.jot(*jotting, instruction.bindings);
    } else {
        adopt(instruction);
    }
}

void Agenda::refuse(const Instruction& instruction, const std::string& why) {
    const Improvisation& origin = instruction.origin;
    Performer(board_, instruction.actor, board_.improvise(origin)).report("cannot be done: " + why);
    if (origin.direction)
        board_.performance.outcomes[*origin.direction].replies.push_back({instruction.actor, why});
}

void Agenda::rehearse(std::size_t number, bool overlaid) {
    Instruction& instruction = instructions_[number];
    Queue& queue = queues_[instruction.actor];
    const std::vector<Task>& tasks = board_.players[instruction.actor].tasks;
    const std::size_t first = tasks.size();
    const std::size_t failures = board_.failures;
    try {
        obey(instruction, overlaid);
    } catch (const grammar::Objection& objection) {
        refuse(instruction, objection.reply);
    }
    instruction.is_pending = false;
    const Instruction* before = instruction.follows ? &instructions_[*instruction.follows] : nullptr;
    instruction.last_task = first < tasks.size() ? std::optional(tasks.back().id)
                            : before != nullptr  ? before->last_task
                                                 : std::nullopt;
    if (first < tasks.size() && before != nullptr && before->last_task)
        board_.orderings.push_back({Ordering::Kind::cause, *before->last_task, tasks[first].id,
                                    before->actor == instruction.actor ? 0 : turn_taking});
    if (overlaid) return;
    queue.doing = instruction.priority;
    queue.is_called = true;
    if (failures < board_.failures && instruction.priority == Priority::role) {
        duties.put_off(instruction.actor, instruction.origin.because);
        queue.pending.clear();
    }
    const bool is_told = std::holds_alternative<Charge>(instruction.what) && first < tasks.size();
    if (is_told && queue.pending.empty() &&
        !may_stand(board_, instruction.actor, board_.players[instruction.actor].now.mark.at)) {
        Charge aside{{.action = "make_way"}, instruction.origin};
        carry_out(board_, instruction.actor, aside);
    }
}

void Agenda::work_through(bool only_calls) {
    for (;;) {
        std::optional<std::size_t> next;
        for (std::size_t actor = 0; actor < queues_.size(); ++actor) {
            if ((queues_[actor].is_called || !only_calls) && is_ready(actor) &&
                (!next || queues_[actor].pending.front() < queues_[*next].pending.front()))
                next = actor;
        }
        if (!next) break;
        const std::size_t number = queues_[*next].pending.front();
        queues_[*next].pending.pop_front();
        rehearse(number, false);
    }
    for (Queue& queue : queues_) queue.is_called = false;
    settle();
    for (const std::size_t actor : std::exchange(leaving_, {}))
        board_.players[actor].presence.leaves = std::max(board_.now, board_.players[actor].free_at());
}

void Agenda::settle() {
    if (board_.task_count == board_.settled.tasks.size() && !board_.players.empty() &&
        board_.players[0].animation)
        return;
    warn_of_broken_bans(board_);
    // Each round of the sweep may hold somebody back, or send them round, and so change the times.
    for (scene::Diagnostics& diagnostics = board_.performance.diagnostics;;) {
        const std::size_t known = diagnostics.size();
        board_.poll();
        retime(board_);
        bake(board_);
        if (!sweep_.give_way()) break;
        diagnostics.resize(known);
    }
    board_.settled.tasks.resize(board_.task_count);
    for (Player& player : board_.players) {
        for (const Task& task : player.unsettled()) board_.settled.tasks[task.id] = {task.start, task.end};
        player.settled = player.tasks.size();
        player.settled_base = player.base->bookmark();
    }
    board_.settled.steps = board_.records.size();
    board_.settled.orderings = board_.orderings.size();
}

}  // namespace cueline::director
