#include "grammar/english/orders.h"

#include "grammar/english/interpreter.h"

namespace cueline::grammar {
namespace {

/// "Ada and Bob shake hands" is one deed, which the first of them starts. `orders` has hers, and then his.
void pair_off(const scene::Stage& stage, std::vector<Order>& orders) {
    const std::size_t each = orders.size() / 2;
    for (std::size_t i = each; i-- > 0;) {
        const scene::Action* action = action_of(stage, orders[i]);
        if (action == nullptr || !action->partner ||
            action->partner->step != stage.actions->find(action->name))
            continue;
        std::optional<Referent>& goal = std::get<Command>(orders[i].meaning).goal;
        const scene::ActorId other(orders[each + i].actor);
        if (goal && goal->candidates != std::vector{entity_of(other)}) continue;
        goal = {.candidates = {entity_of(other)}, .words = stage[other].name};
        orders.erase(orders.begin() + std::ptrdiff_t(each + i));
    }
}

/// In "run to the wall and vault it", the run does not go up to the wall. It is the vault's own run-up.
void join_run_ups(const scene::Stage& stage, std::vector<Order>& orders) {
    const auto is_made_by = [&](const Command* command, scene::Generator generator) {
        const auto action = command != nullptr ? stage.actions->find(command->action) : std::nullopt;
        return action && stage[*action].motion.generator == generator;
    };
    for (std::size_t i = 1; i < orders.size(); ++i) {
        const auto* run = std::get_if<Command>(&orders[i - 1].meaning);
        auto* vault = std::get_if<Command>(&orders[i].meaning);
        if (!(is_made_by(run, scene::Generator::gait) || is_made_by(run, scene::Generator::go)) ||
            !is_made_by(vault, scene::Generator::vault) || !run->goal || !vault->object ||
            run->goal->candidates != vault->object->candidates || !run->meanwhile.empty() ||
            orders[i - 1].actor != orders[i].actor)
            continue;
        vault->gait = is_made_by(run, scene::Generator::gait) ? run->action : run->gait;
        vault->object = run->goal;
        orders.erase(orders.begin() + std::ptrdiff_t(--i));
    }
}

}  // namespace

std::vector<Order> orders_for(const std::vector<std::size_t>& actors, const Constituent& sentence,
                              const Lexicon& lexicon, std::span<const Word> words, Discourse& discourse) {
    std::vector<Order> orders;
    Discourse before = discourse;
    Discourse after;
    before.antecedents.clear();
    before.doers = actors;
    if (actors.size() > 1) before.group = actors;
    for (const std::size_t actor : actors) {
        after = before;
        after.addressee = actor;
        for (Meaning& meaning : interpret(sentence, lexicon, words, after))
            orders.push_back({actor, std::move(meaning)});
        before.absent = after.absent;
        before.travelled = after.travelled;
    }
    join_run_ups(lexicon.stage, orders);
    if (actors.size() == 2) pair_off(lexicon.stage, orders);
    for (const std::size_t actor : actors) after.mention(actor);
    after.doers.clear();
    discourse = std::move(after);
    return orders;
}

void append_orders(std::vector<Order> orders, std::optional<std::size_t> after, std::vector<Order>& all) {
    std::set<std::size_t> started;
    for (Order& order : orders) {
        if (after && started.insert(order.actor).second && all[*after].actor != order.actor)
            order.after = after;
        all.push_back(std::move(order));
    }
}

const scene::Action* action_of(const scene::Stage& stage, const Order& order) {
    const auto* command = std::get_if<Command>(&order.meaning);
    const auto action =
        command != nullptr && !command->uses ? stage.actions->find(command->action) : std::nullopt;
    return action ? &stage[*action] : nullptr;
}

}  // namespace cueline::grammar
