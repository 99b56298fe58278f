#include "director/staging/planning/goal_planning.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/plan_steps.h"
#include "director/staging/props/containers.h"
#include "director/staging/props/doors.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/props/seats.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using Scope = PddlProblem::Scope;

constexpr double work_for_the_cheapest = 5e6;  // see planner::Budget
constexpr double work_for_any = 2e7;
constexpr std::string_view plain_holding = "(holds ?a ?x)";
constexpr std::string_view plain_mounting = "(mounted ?a ?x)";

std::shared_ptr<const FoundPlan> find_plan(const PddlProblem& problem,
                                           const std::vector<scene::PropPose>& poses,
                                           const planner::Model& model) {
    const auto forbids = [&](const planner::Operator& op) { return problem.forbids(op); };
    planner::Solution solution = planner::solve(model, {true, work_for_the_cheapest, forbids});
    if (solution.verdict == planner::Verdict::gave_up)
        solution = planner::solve(model, {false, work_for_any, forbids});
    if (solution.verdict != planner::Verdict::solved) return nullptr;

    planner::Source truth;
    for (const PropId prop : problem.props) {
        for (const auto& [key, value] : poses[prop].state) {
            const auto is_it = [&, text = fact_of(key, prop)](planner::Fact fact) {
                return solution.task.facts[fact] == text;
            };
            if (poses[prop].is(key) && std::ranges::any_of(solution.task.uncertain, is_it))
                truth.text += fact_of(key, prop);
        }
    }
    planner::State start = start_of(solution.task, truth);
    planner::Sequence steps = solution.plan.followed(solution.task, start);
    return std::make_shared<const FoundPlan>(
        FoundPlan{std::move(solution.task), std::move(steps), std::move(start)});
}

std::shared_ptr<const FoundPlan> solve(const PddlProblem& problem, const std::vector<scene::PropPose>& poses,
                                       bool with_doubts) {
    const std::vector<planner::Source> domains = problem.domains();
    const planner::Source text = problem.text(poses, with_doubts);
    const auto search = [&] { return find_plan(problem, poses, planner::read_model(domains, text)); };
    // The text tells all, unless something is forbidden, or is true and not known to be.
    if (problem.forbids_anything() || text.text.find("(unknown") != std::string::npos) return search();
    scene::Recipe recipe("plan", text.text);
    for (const planner::Source& domain : domains) recipe.add(domain.text);
    return *remembered(recipe, search);
}

/// Finds out by experiment: it is the state without which there would be a plan.
std::string obstacle_to(const Performer& who, const PddlProblem& problem) {
    for (const PropId prop : problem.props) {
        for (const auto& [key, text] : who.stage[prop].kind->obstacles) {
            std::vector<scene::PropPose> eased = who.world.poses();
            if (!eased[prop].is(key)) continue;
            eased[prop].state[key] = false;
            if (solve(problem, eased, false)) return fmt::format("the {} {}", who.stage[prop].name, text);
        }
    }
    return {};
}

std::string why_no_plan(const Performer& who, const PddlProblem& problem, const Goal& goal) {
    std::string why = obstacle_to(who, problem);
    if (why.empty() && goal.prop && who.world.records[*goal.prop].taken_by())
        why = fmt::format("the {} is taken", who.stage[*goal.prop].name);
    if (why.empty() && goal.course)
        why = fmt::format("there is no room to push the {} that way", who.stage[*goal.prop].name);
    if (why.empty()) {
        why = fmt::format("{} cannot reach {}", who.name(),
                          goal.prop                   ? "the " + who.stage[*goal.prop].name
                          : who.root.drawn != nullptr ? "its start"
                                                      : "that place");
    }
    return why + (who.show.roster[who.actor].bans.empty() ? "" : ", with what is banned") +
           (who.root.origin.forbid.empty() ? "" : ", without the steps that it forbids");
}

/// An actor who cannot be sure of succeeding still tries: they look, and then know.
bool find_out(Performer& who, PropId prop, const std::string& because) {
    const ActionId inspecting = who.serving(scene::Need::inspecting);
    if (who.world.records[prop].unknown.empty() || who.is_forbidden(inspecting, who.stage[prop].id))
        return false;
    const Goal beside{"(beside ?a ?x)", prop};
    const PddlProblem nearer(who, beside, Scope::tools);
    const std::shared_ptr<const FoundPlan> plan = solve(nearer, who.world.poses(), true);
    if (!plan || !carry_out(who, nearer, *plan, because, false)) return false;
    who.world.records[prop].unknown.clear();
    const ActionCall look{.action = inspecting,
                          .uses_verb = true,
                          .actor = who.actor,
                          .prop = prop,
                          .because = because,
                          .planned = PlanStep{.leaves = who.world.pose(prop).state}};
    Performer looker = who.doing(look);
    generate(looker);
    return true;
}

/// With `is_the_call`, the last step of the plan is the call's own, and there is always one.
bool achieve(Performer& who, const Goal& goal, const std::string& because, bool is_the_call) {
    const std::size_t first_step = who.work.graph.steps.size();
    const auto finish = [&](bool is_done) {
        const auto is_its_own = [&](StepId step) { return !who.step(step).is_inserted(); };
        if (is_the_call && std::ranges::none_of(who.work.graph.steps.ids(first_step), is_its_own))
            who.stand_by();
        return is_done;
    };
    for (const Scope scope : {Scope::doors, Scope::tools, Scope::everything}) {
        const PddlProblem problem(who, goal, scope);
        if (const std::shared_ptr<const FoundPlan> plan = solve(problem, who.world.poses(), true))
            return finish(carry_out(who, problem, *plan, because, is_the_call));
        if (scope != Scope::everything) continue;
        for (const PropId prop : problem.props) {
            if (find_out(who, prop, because)) return achieve(who, goal, because, is_the_call);
        }
        who.fail(why_no_plan(who, problem, goal));
    }
    return finish(false);
}

/// What its kind asks of one who picks it up, which may be more than holding it.
std::string holding_goal(const Performer& who, PropId prop) {
    const scene::Kind& kind = *who.stage[prop].kind;
    const scene::Kind::Use* use = kind.use(who.stage[who.serving(scene::Need::picking_up)].name);
    return use != nullptr && use->goal.find(plain_holding) != std::string::npos ? use->goal
                                                                                : std::string(plain_holding);
}

/// False if it is in a container that cannot be opened, which is said. Throws grammar::Objection if it needs
/// more hands than are free.
bool get_at(Performer& who, PropId prop) {
    if (takes_both_hands(who.stage[prop]) && !who.now.hand_holding(prop) && !has_hands_for(who, prop))
        throw grammar::Objection{
            fmt::format("I need both hands for {}.", who.name_of(grammar::entity_of(prop)))};
    const std::optional<PropId> container = who.world.container_of(prop);
    return !container || open_up(who, *container, fmt::format("the {} is in it", who.stage[prop].name));
}

/// Most things need no plan: they lie at a handy height, and the way is open.
bool take_up(Performer& who, PropId prop, const std::string& because) {
    const ActionId picking_up = who.serving(scene::Need::picking_up);
    const scene::StagedProp& staged = who.stage[prop];
    const PropRecord& record = who.world.records[prop];
    const Vec3 at = who.world.pose(prop).mark.at;
    const bool is_worn = record.worn && record.held_by == who.actor;
    const bool is_handy = staged.kind->is("portable") && !record.taken_by() &&
                          at.y() - who.world.set().floor_at(at) < 1.4 * who.body.reach_scale();
    if ((!is_handy && !is_worn) || !has_hands_for(who, prop) ||
        objection_to(who.show, who.actor, {picking_up, prop}) ||
        (!because.empty() && who.is_forbidden(picking_up, staged.id)))
        return false;
    if (!is_worn && !is_within_reach(who, at)) {
        const std::optional<scene::Mark> mark = spot_to_reach(who, at, {0.5, 0.65, 0.8});
        if (!mark ||
            !walk_to(who, *mark,
                     because.empty() ? fmt::format("{} needs the {}", who.source(), staged.name) : because))
            return false;
    }
    const ActionCall taking{.action = because.empty() ? who.call.action : picking_up,
                            .uses_verb = true,
                            .actor = who.actor,
                            .prop = prop,
                            .because = because,
                            .planned = PlanStep{.picks_up = true}};
    Performer taker = who.doing(taking);
    generate(taker);
    return true;
}

/// Nor does a door that has only to be taken by the handle.
bool swing_by_hand(Performer& who, PropId door, const scene::Kind::Use& use) {
    const scene::PropPose& pose = who.world.pose(door);
    const auto effect = use.effect();
    if (!effect || effect->first != scene::open_state || effect->second == pose.is(scene::open_state) ||
        !who.stage[door].kind->is("swings") || (effect->second && !opens_by_hand(who, door)))
        return false;
    ActionCall swinging{.action = who.call.action,
                        .uses_verb = true,
                        .actor = who.actor,
                        .prop = door,
                        .planned = PlanStep{.leaves = pose.state}};
    (*swinging.planned->leaves)[effect->first] = effect->second;
    Performer doer = who.doing(swinging);
    generate(doer);
    return true;
}

}  // namespace

void pursue_verb(Performer& who) {
    const PropId prop = *who.call.prop;
    const scene::Kind::Use& use = *who.stage[prop].kind->use(who.action().name);
    if (use.repeats) return play_keys(who);
    const bool is_plain_taking =
        use.goal == plain_holding && who.action().motion.generator == scene::Generator::pick_up;
    if (who.action().motion.generator == scene::Generator::pick_up && !get_at(who, prop))
        return who.stand_by();
    if (is_plain_taking && (who.call.drawn == nullptr || who.world.records[prop].worn) &&
        take_up(who, prop, {}))
        return;
    if (swing_by_hand(who, prop, use)) return;
    if (const std::optional<PostureId> posture = who.stage.actions->find_posture(use.posture);
        posture && who.stage[*posture].on_seat && use.goal == plain_mounting)
        return take_seat(who, *posture);
    const std::string verb = scene::spoken(use.verb) + (use.posture.empty() ? "" : " on");
    const std::string because = fmt::format("{} asks {} to {} {}", who.source(), who.name(), verb,
                                            who.name_of(grammar::entity_of(prop)));
    // With the glass in their own hand, no helper can be had to drink it for them.
    const bool is_done_in_hand = who.action().prop && who.action().prop->is_held && !is_plain_taking;
    if (is_done_in_hand && !fetch(who, prop, because)) return who.stand_by();
    achieve(who, {use.goal, prop}, because, true);
}

void shove(Performer& who, const scene::Curve& course, const std::string& because) {
    achieve(who, {"(lies ?x yonder)", who.call.prop, {}, course}, because, true);
}

bool bring_about(Performer& who, PropId prop, std::string_view state, const std::string& because) {
    return achieve(who, {fmt::format("({} ?x)", state), prop}, because, false);
}

bool fetch(Performer& who, PropId prop, const std::string& because) {
    if (who.now.hand_holding(prop)) return true;
    if (!get_at(who, prop)) return false;
    const std::string goal = holding_goal(who, prop);
    if (goal == plain_holding && take_up(who, prop, because)) return true;
    const std::string why =
        because.empty() ? fmt::format("{} needs the {}", who.source(), who.stage[prop].name) : because;
    if (!achieve(who, {goal, prop}, why, because.empty())) return false;
    if (!who.now.hand_holding(prop))
        who.fail(fmt::format("{} cannot get the {} into a hand", who.name(), who.stage[prop].name));
    return who.now.hand_holding(prop).has_value();
}

bool go_within_reach(Performer& who, PropId prop, const std::string& because) {
    const Vec3 grip = who.stage[prop].grip(who.world.pose(prop), who.now.mark.at);
    if (is_within_reach(who, grip)) return true;
    const std::optional<scene::Mark> mark = spot_to_reach(who, grip, {0.5, 0.65, 0.8});
    return mark ? go_to(who, *mark, because) : achieve(who, {"(beside ?a ?x)", prop}, because, false);
}

bool go_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_call) {
    return walk_to(who, mark, because, is_the_call) ||
           achieve(who, {"(at ?a there)", {}, mark}, because, is_the_call);
}

}  // namespace cueline::director
