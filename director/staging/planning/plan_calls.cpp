// What the actions of a PDDL problem are as calls, and which of them may not be done.
#include <fmt/format.h>

#include "director/staging/planning/pddl_problem.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"

namespace cueline::director {
namespace {

/// The actions of actors.pddl, in its order. It is the first domain of every problem.
enum class Schema : std::uint8_t { travel, summon, pick_up, mount, shove, shove_together, count };

/// The number of the first argument that is one of the problem's own objects of that sort. A kind's domain
/// may have constants, whose names may start with any letter.
std::optional<std::size_t> first_numbered(const planner::Operator& op, char sort) {
    for (const std::string& argument : op.arguments) {
        if (argument.size() > 1 && argument[0] == sort &&
            argument.find_first_not_of("0123456789", 1) == std::string::npos)
            return std::strtoull(argument.c_str() + 1, nullptr, 10);
    }
    return std::nullopt;
}

}  // namespace

std::string fact_of(std::string_view key, PropId prop) {
    return fmt::format("({} x{})", key, prop.number());
}

bool PddlProblem::is_built_in(const planner::Operator& op) {
    return op.schema < scene::index(Schema::count);
}

ActorId PddlProblem::actor_of(const planner::Operator& op) const {
    const std::optional<std::size_t> number = first_numbered(op, 'a');
    return number && *number < who_.stage.cast.size() ? ActorId(*number) : who_.actor;
}

ActionCall PddlProblem::mounting(ActorId actor, PropId prop) const {
    const ActionCall& root = who_.root;
    const scene::Kind::Use* use = root.uses_verb && prop == root.prop
                                      ? who_.stage[prop].kind->use(who_.stage[root.action].name)
                                      : nullptr;
    const std::optional<PostureId> posture =
        use != nullptr ? who_.stage.actions->find_posture(use->posture) : std::nullopt;
    return {.action = use != nullptr ? root.action : who_.serving(scene::Need::climbing_up),
            .uses_verb = true,
            .actor = actor,
            .prop = prop,
            .planned = PlanStep{.mounts = posture.value_or(scene::standing)}};
}

std::optional<ActionCall> PddlProblem::call_for(const planner::Operator& op) const {
    using enum scene::Need;
    const auto argument = [&](std::size_t i) { return std::stoul(op.arguments[i].substr(1)); };
    ActionCall call{.actor = actor_of(op), .planned = PlanStep()};
    if (const auto prop = first_numbered(op, 'x'); prop && *prop < who_.stage.set.props.size())
        call.prop = PropId(*prop);
    switch (is_built_in(op) ? Schema(op.schema) : Schema::count) {
        case Schema::travel:
            call.action = who_.serving(travelling);
            call.destination = places[argument(2)];
            break;
        case Schema::summon:
            call.action = who_.serving(summoning);
            call.goal = grammar::entity_of(ActorId(argument(1)));
            break;
        case Schema::pick_up: call.action = who_.serving(picking_up); break;
        case Schema::mount: return mounting(call.actor, *call.prop);
        case Schema::shove_together: call.goal = grammar::entity_of(ActorId(argument(6))); [[fallthrough]];
        case Schema::shove:
            call.action = who_.serving(pushing);
            call.planned->course = courses_.at(argument(3));
            break;
        case Schema::count:
            if (!call.prop) return std::nullopt;
            call.action = who_.stage.actions->find_prop_verb(op.action).value();
            call.uses_verb = true;
    }
    return call;
}

bool PddlProblem::forbids_anything() const {
    return !who_.root.origin.forbid.empty() || std::ranges::any_of(actors, [&](ActorId actor) {
        return !who_.show.roster[actor].bans.empty() ||
               !who_.show.setup.actors[actor].character.limits.empty();
    });
}

bool PddlProblem::forbids(const planner::Operator& op) const {
    const std::optional<ActionCall> call = forbids_anything() ? call_for(op) : std::nullopt;
    if (!call) return false;
    const ActionCall& root = who_.root;
    if (call->destination) return who_.is_forbidden(call->action) || !can_travel(who_.as(call->actor));
    // What was drawn is kept, whatever has been said.
    if (root.drawn != nullptr && call->prop && call->prop == root.prop &&
        (root.drawn->errand || call->action == root.action))
        return false;
    const std::string target = call->prop ? who_.stage[*call->prop].id : id_of(who_.stage, *call->goal);
    return who_.is_forbidden(call->action, target) ||
           objection_to(who_.show, call->actor, {call->action, call->prop}) ||
           (call->prop && call->partner() &&
            objection_to(who_.show, *call->partner(), {call->action, call->prop}));
}

}  // namespace cueline::director
