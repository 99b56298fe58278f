#include "director/errands.h"

#include <map>

#include <fmt/format.h>

#include "director/acting/bans.h"
#include "director/business.h"
#include "director/spots.h"
#include "director/survey.h"
#include "grammar/english/lexicon.h"
#include "planner/solve.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using planner::Operator;
using Scope = Survey::Scope;

constexpr double work_for_the_cheapest = 5e6;  // see planner::Budget
constexpr double work_for_any = 2e7;

/// The steps of a plan on the branch that is true.
struct Course {
    planner::Task task;
    planner::Sequence steps;
    planner::State start;
};

std::size_t number_in(const std::string& name) {
    return std::stoul(name.substr(1));
}

std::string fact_of(std::string_view key, std::size_t prop) {
    return fmt::format("({} x{})", key, prop);
}

std::shared_ptr<const Course> find_course(const Survey& survey, const std::vector<scene::PropPose>& props,
                                          const planner::Model& model) {
    const auto forbids = [&](const Operator& op) { return survey.forbids(op); };
    planner::Solution solution = planner::solve(model, {true, work_for_the_cheapest, forbids});
    if (solution.verdict == planner::Verdict::gave_up)
        solution = planner::solve(model, {false, work_for_any, forbids});
    if (solution.verdict != planner::Verdict::solved) return nullptr;

    planner::Source truth;
    for (const std::size_t prop : survey.props) {
        for (const auto& [key, value] : props[prop].state) {
            const auto is_it = [&, text = fact_of(key, prop)](planner::Fact fact) {
                return solution.task.facts[fact] == text;
            };
            if (props[prop].is(key) && std::ranges::any_of(solution.task.uncertain, is_it))
                truth.text += fact_of(key, prop);
        }
    }
    planner::State start = start_of(solution.task, truth);
    planner::Sequence steps = solution.plan.followed(solution.task, start);
    return std::make_shared<const Course>(
        Course{std::move(solution.task), std::move(steps), std::move(start)});
}

std::shared_ptr<const Course> solve(const Survey& survey, const std::vector<scene::PropPose>& props,
                                    bool with_doubts) {
    const std::vector<planner::Source> domains = survey.domains();
    const planner::Source problem = survey.problem(props, with_doubts);
    const auto search = [&] { return find_course(survey, props, planner::read_model(domains, problem)); };
    // The text tells all, unless something is forbidden, or is true and not known to be.
    if (survey.forbids_anything() || problem.text.find("(unknown") != std::string::npos) return search();
    scene::Recipe recipe("course", problem.text);
    for (const planner::Source& domain : domains) recipe.add(domain.text);
    return *remembered(recipe, search);
}

/// Turns the steps of a plan into tasks.
class Execution {
public:
    Execution(Performer& who, const Survey& survey, const Goal& goal, std::string because, bool is_the_motion)
        : who_(who),
          world_(who.board.world),
          survey_(survey),
          goal_(goal),
          because_(std::move(because)),
          is_the_motion_(is_the_motion) {}

    bool run(const Course& course) {
        planner::State state = course.start;
        for (const int& number : course.steps) {
            const Operator& op = course.task.operators[number];
            op.apply(planner::State(state), state);
            drawn_ = is_the_motion_ && &number == &course.steps.back();
            Performer actor(
                who_.board,
                op.arguments.empty() || op.arguments[0][0] != 'a' ? who_.actor : number_in(op.arguments[0]),
                who_.serves);
            const std::size_t first_task = who_.board.task_count;
            if (!perform(actor, op, course.task, state)) return false;
            if (const auto asked = asked_.extract(actor.actor); asked && first_task < who_.board.task_count) {
                who_.board.orderings.push_back({Ordering::Kind::cause, asked.mapped(), first_task});
            }
        }
        return true;
    }

private:
    /// The last step of a plan for a verb is the step that was drawn.
    std::size_t step(Performer& actor, const std::string& action, scene::Limbs limbs,
                     const std::string& target) const {
        if (!drawn_) return actor.inserted_step(action, limbs, because_, target);
        const std::size_t number = actor.drawn_step(limbs);
        who_.board.performance.steps[number].action = action;
        return number;
    }

    bool perform(Performer& actor, const Operator& op, const planner::Task& task,
                 const planner::State& after) {
        const auto argument = [&](std::size_t i) { return number_in(op.arguments[i]); };
        if (op.action == "walk")
            return actor.walk_to(survey_.places[argument(2)], because_, drawn_ && goal_.place);
        if (op.action == "ask") {
            const std::string& id = who_.board.performance.stage.cast[argument(1)].id;
            asked_[argument(1)] = ask(actor, argument(1), step(actor, "ask", both_arms, id));
            return true;
        }
        const auto named =
            std::ranges::find(op.arguments, 'x', [](const std::string& each) { return each[0]; });
        if (named == op.arguments.end()) return true;  // it touches nothing, so there is nothing to see
        const std::size_t prop = number_in(*named);
        const scene::StagedProp& staged = world_.set().props[prop];
        const auto step_for = [&](Performer& who, const std::string& action) {
            return [&, action](scene::Limbs limbs) { return step(who, action, limbs, staged.id); };
        };

        if (op.action == "grasp") {
            grasp(actor, prop, step_for(actor, "grasp"));
        } else if (op.action == "mount") {
            const scene::Kind::Use* use =
                prop == goal_.prop ? staged.kind->use(who_.motion().action) : nullptr;
            mount(actor, prop, use != nullptr ? use->posture : scene::Posture::stand,
                  step_for(actor, use != nullptr ? use->verb : "climb_on"));
        } else if (op.action == "push") {
            push({&actor}, survey_.shoves.at(argument(3)), {step_for(actor, "push")});
        } else if (op.action == "push_together") {
            Performer mate(who_.board, argument(6), who_.serves);
            push({&actor, &mate}, survey_.shoves.at(argument(3)),
                 {step_for(actor, "push"), [&](scene::Limbs limbs) {
                      return mate.inserted_step("push", limbs, fmt::format("the {} needs two", staged.name),
                                                staged.id);
                  }});
        } else {
            const auto state_of = [&](std::size_t each) {
                scene::PropState state = world_.props()[each].state;
                for (auto& [key, value] : state) {
                    const auto fact = std::ranges::find(task.facts, fact_of(key, each));
                    if (fact != task.facts.end())
                        value = planner::is_true(after, int(fact - task.facts.begin()));
                }
                return state;
            };
            if (op.observes)
                std::erase_if(world_.records[prop].unknown, [&](const std::string& key) {
                    return fact_of(key, prop) == task.facts[*op.observes];
                });
            work_on(actor, prop, op.action, state_of(prop), step_for(actor, op.action));
            for (const std::size_t other : survey_.props) {
                if (state_of(other) != world_.props()[other].state) set_off(actor, other, state_of(other));
            }
        }
        return true;
    }

    Performer& who_;
    World& world_;
    const Survey& survey_;
    const Goal& goal_;
    std::string because_;
    bool is_the_motion_;
    bool drawn_ = false;
    std::map<std::size_t, std::size_t> asked_;  ///< for an actor, the task that asks them
};

/// Finds out by experiment: it is the state without which there would be a plan.
std::string why_no_plan(const Survey& survey, const World& world) {
    for (const std::size_t prop : survey.props) {
        for (const auto& [key, text] : world.set().props[prop].kind->obstacles) {
            std::vector<scene::PropPose> eased = world.props();
            if (!eased[prop].is(key)) continue;
            eased[prop].state[key] = false;
            if (solve(survey, eased, false))
                return fmt::format("the {} {}", world.set().props[prop].name, text);
        }
    }
    return {};
}

/// An actor who cannot be sure of succeeding still tries: they look, and then know.
bool find_out(Performer& who, std::size_t prop, const std::string& because) {
    World& world = who.board.world;
    if (world.records[prop].unknown.empty() || who.is_forbidden("check", world.set().props[prop].id))
        return false;
    const Goal beside{"(beside ?a ?x)", prop};
    const Survey nearer(who, beside, Scope::tools);
    const std::shared_ptr<const Course> course = solve(nearer, world.props(), true);
    if (!course || !Execution(who, nearer, beside, because, false).run(*course)) return false;
    world.records[prop].unknown.clear();
    const std::string& id = world.set().props[prop].id;
    work_on(who, prop, "check", world.props()[prop].state,
            [&](scene::Limbs limbs) { return who.inserted_step("check", limbs, because, id); });
    return true;
}

bool achieve(Performer& who, const Goal& goal, const std::string& because, bool is_the_motion) {
    World& world = who.board.world;
    for (const Scope scope : {Scope::doors, Scope::tools, Scope::everything}) {
        const Survey survey(who, goal, scope);
        if (const std::shared_ptr<const Course> course = solve(survey, world.props(), true)) {
            const bool done = Execution(who, survey, goal, because, is_the_motion).run(*course);
            if (!done) who.report("cannot be done: something is in the way");
            if (is_the_motion && (!done || course->steps.empty())) stand_by(who);
            return done;
        }
        if (scope != Scope::everything) continue;
        for (const std::size_t prop : survey.props) {
            if (find_out(who, prop, because)) return achieve(who, goal, because, is_the_motion);
        }
        std::string why = why_no_plan(survey, world);
        if (why.empty() && goal.prop && world.records[*goal.prop].taken_by)
            why = fmt::format("the {} is taken", world.set().props[*goal.prop].name);
        if (why.empty() && goal.course)
            why = fmt::format("there is no room to push the {} that way", world.set().props[*goal.prop].name);
        if (why.empty())
            why = fmt::format("{} cannot reach {}", who.name(),
                              goal.prop        ? "the " + world.set().props[*goal.prop].name
                              : who.is_drawn() ? "its start"
                                               : "that place");
        who.report("cannot be done: " + why + (who.player.bans.empty() ? "" : ", with what is banned") +
                   (who.stroke().forbid.empty() ? "" : ", without the steps that it forbids"));
    }
    if (is_the_motion) stand_by(who);
    return false;
}

/// Most things need no plan: they lie at a handy height, and the way is open. With no reason, it is the
/// motion itself.
bool take_up(Performer& who, std::size_t prop, const std::optional<std::string>& because) {
    const World& world = who.board.world;
    const scene::StagedProp& staged = world.set().props[prop];
    const Vec3 at = world.props()[prop].mark.at;
    const bool is_handy = at.y() - world.set().floor_at(at) < 1.4 * who.body.reach_scale();
    if (!is_handy || world.records[prop].taken_by || (who.now.holding[0] && who.now.holding[1]) ||
        objection_to(who.board, who.actor, "grasp", prop) ||
        (because && who.is_forbidden("grasp", staged.id)))
        return false;
    if (!is_within_reach(who, at)) {
        const std::optional<scene::Mark> mark = spot_to_reach(who, at, {0.5, 0.65, 0.8});
        if (!mark ||
            !who.walk_to(*mark, because.value_or(fmt::format("{} needs the {}", who.source(), staged.name))))
            return false;
    }
    grasp(who, prop, [&](scene::Limbs limbs) {
        return because ? who.inserted_step("grasp", limbs, *because, staged.id) : who.drawn_step(limbs);
    });
    return true;
}

}  // namespace

void stand_by(Performer& who) {
    const std::size_t step = who.drawn_step(both_legs);
    who.board.performance.steps[step].action = "wait";
    who.pause(step, 0.3).to = 1;
}

void use_prop(Performer& who) {
    const grammar::Motion& motion = who.motion();
    const scene::StagedProp& prop = who.board.world.set().props[*motion.prop];
    const bool rests_on_it = prop.kind->use(motion.action)->posture != scene::Posture::stand;
    const std::string verb = scene::spoken(motion.action) + (rests_on_it ? " on" : "");
    if (motion.action == "grasp" && !who.is_drawn() && take_up(who, *motion.prop, {})) return;
    achieve(who, {prop.kind->use(motion.action)->goal, motion.prop},
            fmt::format(
                "{} asks {} to {} {}", who.source(), who.name(), verb,
                grammar::name_of(who.board.performance.stage, {grammar::Entity::Sort::prop, *motion.prop})),
            true);
}

void move_prop(Performer& who) {
    const grammar::Motion& motion = who.motion();
    const scene::StagedProp& prop = who.board.world.set().props[*motion.prop];
    const std::string because = fmt::format("{} moves the {}", who.source(), prop.name);
    if (!prop.kind->is("portable")) {
        achieve(who, {"(lies ?x yonder)", motion.prop, {}, motion.curve}, because, true);
    } else if (!fetch(who, *motion.prop, because) || !put_down_at(who, *motion.prop, motion.curve.back())) {
        stand_by(who);
    }
}

bool open_door(Performer& who, std::size_t door, const std::string& because) {
    return achieve(who, {"(open ?x)", door}, because, false);
}

bool fetch(Performer& who, std::size_t prop, const std::string& because) {
    return std::ranges::count(who.now.holding, prop) > 0 || take_up(who, prop, because) ||
           achieve(who, {"(holds ?a ?x)", prop}, because, false);
}

bool go_to(Performer& who, const scene::Mark& mark, const std::string& because, bool is_the_motion) {
    return who.walk_to(mark, because, is_the_motion) ||
           achieve(who, {"(at ?a there)", {}, mark}, because, is_the_motion);
}

}  // namespace cueline::director
