#include "director/staging/planning/plan_steps.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/walking.h"

namespace cueline::director {
namespace {

using planner::Operator;

class PlanRunner {
public:
    PlanRunner(Performer& who, const PddlProblem& problem, const FoundPlan& plan, const std::string& because)
        : who_(who), problem_(problem), plan_(plan), because_(because), state_(plan.start) {}

    bool run(bool is_the_call) {
        const std::size_t failures = who_.failures();
        for (const int& number : plan_.steps) {
            const Operator& op = plan_.task.operators[number];
            before_ = state_;
            op.apply(before_, state_);
            const TaskId first_task = who_.work.graph.next_task_id();
            const ActorId actor = problem_.actor_of(op);
            if (std::optional<ActionCall> call = problem_.call_for(op)) {
                if (!is_the_call || &number != &plan_.steps.back()) call->because = because_;
                perform(op, *std::move(call));
            }
            if (!PddlProblem::is_built_in(op)) bring_about_the_rest(op, actor);
            if (who_.failures() > failures) return false;
            if (const auto asked = asked_.extract(actor);
                asked && first_task < who_.work.graph.next_task_id())
                who_.work.graph.orderings.push_back(
                    {Ordering::Kind::end_to_start, asked.mapped(), first_task});
        }
        return true;
    }

private:
    /// What the step has made of a fact. None if it has not changed it.
    std::optional<bool> change_to(const std::string& fact) const {
        const auto number = int(std::ranges::find(plan_.task.facts, fact) - plan_.task.facts.begin());
        if (number == std::ssize(plan_.task.facts) ||
            planner::is_true(before_, number) == planner::is_true(state_, number))
            return std::nullopt;
        return planner::is_true(state_, number);
    }

    std::optional<bool> change_to(std::string_view predicate, ActorId actor, PropId prop) const {
        return change_to(fmt::format("({} a{} x{})", predicate, actor.number(), prop.number()));
    }

    scene::PropState state_of(PropId prop) const {
        scene::PropState state = who_.world.pose(prop).state;
        for (auto& [key, value] : state) {
            if (auto* truth = std::get_if<bool>(&value)) {
                *truth = change_to(fact_of(key, prop)).value_or(*truth);
                continue;
            }
            for (const PropId other : problem_.props) {
                const std::optional<bool> names =
                    change_to(fmt::format("({} x{} x{})", key, prop.number(), other.number()));
                const scene::StateValue id = who_.stage[other].id;
                if (names == true || (names == false && value == id))
                    value = *names ? id : scene::StateValue(std::string());
            }
        }
        return state;
    }

    void perform(const Operator& op, ActionCall call) {
        if (call.uses_verb && !call.planned->mounts && !call.planned->picks_up) {
            const PropId prop = *call.prop;
            call.planned->leaves = state_of(prop);
            const ActorState& actor = who_.world.actors[call.actor];
            call.planned->picks_up = change_to("holds", call.actor, prop) == true &&
                                     !actor.has_full_hands() && !who_.world.records[prop].held_by;
            if (op.observes)
                std::erase_if(who_.world.records[prop].unknown, [&](const std::string& key) {
                    return fact_of(key, prop) == plan_.task.facts[*op.observes];
                });
        }
        Performer doer = who_.doing(call);
        generate(doer);
        if (who_.stage[call.action].serves == scene::Need::summoning)
            asked_[*call.partner()] = doer.tasks().back().id;
    }

    void do_as_well(ActionId action, ActorId actor, PropId prop, PlanStep step) {
        const ActionCall call{.action = action,
                              .uses_verb = true,
                              .actor = actor,
                              .prop = prop,
                              .because = because_,
                              .planned = std::move(step)};
        Performer doer = who_.doing(call);
        generate(doer);
    }

    /// A kind's own action may change anything that the built-in ones can, and whatever it changes is then
    /// made so.
    void bring_about_the_rest(const Operator& op, ActorId doer) {
        for (const PropId prop : problem_.props) {
            const scene::PropState state = state_of(prop);
            if (state == who_.world.pose(prop).state) continue;
            Performer actor = who_.as(doer);
            if (!problem_.call_for(op))
                actor.pause(actor.insert_step(who_.serving(scene::Need::pausing), scene::both_legs, because_),
                            0.05);
            set_off(actor, prop, state);
        }
        for (const ActorId actor : problem_.actors) {
            for (const PropId prop : problem_.props) {
                if (change_to("holds", actor, prop) == false) put_aside(actor, prop);
            }
        }
        for (const ActorId id : problem_.actors) {
            Performer actor = who_.as(id);
            for (std::size_t place = 0; place < problem_.places.size(); ++place) {
                if (change_to(fmt::format("(at a{} p{})", id.number(), place)) == true &&
                    !walk_to(actor, problem_.places[place], because_))
                    who_.fail("something is in the way");
            }
            for (const PropId prop : problem_.props) {
                const bool is_on_it = actor.now.perch && actor.now.perch->prop == prop;
                if (change_to("holds", id, prop) == true) take(actor, prop);
                if (change_to("mounted", id, prop) == false && is_on_it) get_ready_to_walk(actor);
                if (change_to("mounted", id, prop) == true && !is_on_it) {
                    const ActionCall call = problem_.mounting(id, prop);
                    do_as_well(call.action, id, prop, *call.planned);
                }
            }
        }
    }

    void take(Performer& actor, PropId prop) {
        if (actor.now.hand_holding(prop)) return;
        if (actor.now.has_full_hands()) return who_.fail(fmt::format("{}'s hands are full", actor.name()));
        if (who_.world.records[prop].taken_by())
            return who_.fail(fmt::format("the {} is taken", who_.stage[prop].name));
        if (go_within_reach(actor, prop, because_))
            do_as_well(who_.serving(scene::Need::picking_up), actor.actor, prop, {.picks_up = true});
    }

    void put_aside(ActorId actor, PropId prop) {
        const ActionCall call{.action = who_.serving(scene::Need::putting_down),
                              .actor = actor,
                              .prop = prop,
                              .because = because_};
        Performer doer = who_.doing(call);
        if (doer.now.hand_holding(prop))
            put_down_at(doer,
                        doer.now.mark.to_world({0, 0.9 * doer.body.stature, 0.45 * doer.body.arm_scale}));
    }

    Performer& who_;
    const PddlProblem& problem_;
    const FoundPlan& plan_;
    const std::string& because_;
    planner::State before_;  ///< the step that is being carried out
    planner::State state_;
    std::map<ActorId, TaskId> asked_;  ///< for a helper, the task that calls them
};

}  // namespace

bool carry_out(Performer& who, const PddlProblem& problem, const FoundPlan& plan, const std::string& because,
               bool is_the_call) {
    return PlanRunner(who, problem, plan, because).run(is_the_call);
}

}  // namespace cueline::director
