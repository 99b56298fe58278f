#include "planner/solve.h"
#include "scene/text.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline;
using namespace cueline::planner;
using namespace cueline::test;

namespace {

Solution solved(const std::string& domain, const std::string& problem,
                SolveOptions options = {.optimal = true}) {
    const Source source{"d.pddl", scene::decoded("(define (domain d) " + domain + ")", "d.pddl")};
    return solve(read_model({&source, 1}, {"p.pddl", "(define (problem p) (:domain d) " + problem + ")"}),
                 options);
}

std::string text_of(const Task& task, const Sequence& steps) {
    std::string text;
    for (const int op : steps) text += task.operators[op].text();
    return text;
}

std::string plan(const std::string& domain, const std::string& problem,
                 SolveOptions options = {.optimal = true}) {
    const Solution solution = solved(domain, problem, options);
    if (solution.verdict != Verdict::solved)
        return solution.verdict == Verdict::no_plan ? "no plan" : "gave up";
    return text_of(solution.task, solution.plan.steps);
}

const std::string roads = R"((:predicates (at ?p)) (:functions (miles ?a ?b) (total-cost) - number)
    (:action drive :parameters (?a ?b) :precondition (at ?a)
     :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (miles ?a ?b)))))";

/// A van that has two seats, on a ring of roads. Ringing the bell is free, and of no use.
const std::string van_rounds = R"((:types place parcel seat)
    (:predicates (at ?a) (lies ?p ?a) (on ?p ?s) (taken ?s) (rung)) (:functions (miles ?a ?b) (total-cost))
    (:action drive :parameters (?a ?b - place) :precondition (at ?a)
     :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (miles ?a ?b))))
    (:action ring :effect (and (when (rung) (not (rung))) (when (not (rung)) (rung))))
    (:action load :parameters (?p - parcel ?s - seat ?a - place) :precondition (and (at ?a) (lies ?p ?a) (not (taken ?s)))
     :effect (and (not (lies ?p ?a)) (on ?p ?s) (taken ?s) (increase (total-cost) 1)))
    (:action unload :parameters (?p - parcel ?s - seat ?a - place) :precondition (and (at ?a) (on ?p ?s))
     :effect (and (lies ?p ?a) (not (on ?p ?s)) (not (taken ?s)) (increase (total-cost) 1))))";

std::string van_problem(unsigned seed, int places, int parcels) {
    std::mt19937 random(seed);
    std::string objects = "left right - seat";
    std::string start = "(at a0)";
    std::string goal;
    for (int a = 0; a < places; ++a) {
        objects += fmt::format(" a{} - place", a);
        for (const int b : {(a + 1) % places, (a + 2) % places})
            start +=
                fmt::format("(= (miles a{0} a{1}) {2}) (= (miles a{1} a{0}) {2})", a, b, 1 + random() % 20);
    }
    for (int parcel = 0; parcel < parcels; ++parcel) {
        objects += fmt::format(" p{} - parcel", parcel);
        start += fmt::format("(lies p{} a{})", parcel, random() % places);
        goal += fmt::format("(lies p{} a{})", parcel, random() % places);
    }
    return fmt::format("(:objects {}) (:init {}) (:goal (and {})) (:metric minimize (total-cost))", objects,
                       start, goal);
}

/// Actions with disjunctions, conditional effects and costs, all drawn at random, over ten atoms.
std::pair<std::string, std::string> random_domain_and_problem(unsigned seed) {
    std::mt19937 random(seed);
    const auto filled = [&](std::string_view pattern) {
        std::string text;
        for (const char each : pattern) {
            const auto number = random() % 10;
            if (each == 'L') {
                text += random() % 2 == 0 ? fmt::format("(f{})", number) : fmt::format("(not (f{}))", number);
            } else {
                text += each == 'N' ? char('0' + number) : each;
            }
        }
        return text;
    };
    std::string domain =
        "(:predicates (f0) (f1) (f2) (f3) (f4) (f5) (f6) (f7) (f8) (f9)) (:functions (total-cost))";
    for (int action = 0; action < 24; ++action) {
        domain +=
            fmt::format("(:action a{}", action) + filled(
                                                      " :precondition (and L (or L (and L L))) :effect (and "
                                                      "L (when (or L L) L) (increase (total-cost) N)))");
    }
    return {domain,
            filled("(:init (fN) (fN)) (:goal (and L L L L (or L L))) (:metric minimize (total-cost))")};
}

/// Also checks that the plan can be taken, and reaches the goal.
double checked_cost(const Solution& solution) {
    REQUIRE(solution.verdict == Verdict::solved);
    State state = solution.task.starts.front();
    double cost = 0;
    for (const int number : solution.plan.steps) {
        const Operator& op = solution.task.operators[number];
        REQUIRE(op.precondition.holds(state));
        op.apply(State(state), state);
        cost += op.cost;
    }
    REQUIRE(solution.task.goal.holds(state));
    return cost;
}

}  // namespace

TEST_CASE("PDDL is read as people write it") {
    CHECK(plan("(:REQUIREMENTS :adl)\r\n; a ) in a comment (\r\n(:Types cellar - room room - place ball)\r\n"
               "(:predicates (AT?x) (lit)) (:action Light :effect (lit)) (:action rest :effect ())"
               "(:action GO :parameters (?b -room ?with - (either ball cellar)) :precondition (LIT) :effect "
               "(at?b))",
               "(:objects C - cellar) (:init) (:goal (at c))") == "(light)(go c c)");
}

TEST_CASE("an atom both added and deleted ends up true, and conditions see the state before") {
    CHECK(plan("(:predicates (p) (q)) (:action a :effect (and (p) (not (p)) (q)))",
               "(:goal (and (p) (q)))") == "(a)");
    CHECK(plan("(:predicates (p) (q)) (:action flip :effect (and (when (p) (and (not (p)) (q))) (when (not "
               "(p)) (p))))",
               "(:goal (and (q) (not (p))))") == "(flip)(flip)");
}

TEST_CASE("quantifiers, disjunction, equality and constants") {
    const std::string domain = R"((:constants boss) (:predicates (told ?x) (away ?x) (done))
        (:action tell :parameters (?x) :precondition (not (or (= ?x boss) (away ?x))) :effect (told ?x))
        (:action close :precondition (not (exists (?x) (not (imply (not (= ?x boss)) (or (told ?x) (away ?x))))))
         :effect (and (done) (forall (?x) (when (told ?x) (away ?x))))))";
    CHECK(plan(domain, "(:objects a b) (:init (away a)) (:goal (and (done) (away b)))") == "(tell b)(close)");
    CHECK(plan(domain, "(:objects a) (:goal (forall (?x) (told ?x)))") == "no plan");
}

TEST_CASE("the optimal plan is the cheapest, not the shortest") {
    const std::string start =
        "(:objects a b c) (:init (at a) (= (miles a c) 5) (= (miles a b) 2.5) (= (miles b c) 2)) (:goal (at "
        "c))";
    CHECK(plan(roads, start + "(:metric minimize (total-cost))") == "(drive a b)(drive b c)");
    CHECK(plan(roads, start) == "(drive a c)");
}

TEST_CASE("a plan is improved only on request, and by way of facts that it did not have") {
    const std::string problem =
        "(:objects a b c) (:init (at a) (= (miles a c) 5) (= (miles a b) 2.5) (= (miles b c) 2))"
        "(:goal (at c)) (:metric minimize (total-cost))";
    CHECK(plan(roads, problem, {}) == "(drive a c)");
    CHECK(plan(roads, problem, {.improve = true}) == "(drive a b)(drive b c)");
    CHECK(plan(roads, "(:objects a) (:init (at a)) (:goal (at a))", {.improve = true}).empty());
}

TEST_CASE("improved rounds are much cheaper, have no idle steps, and are the same every time") {
    double first_costs = 0;
    double improved_costs = 0;
    for (unsigned seed = 0; seed < 5; ++seed) {
        CAPTURE(seed);
        const std::string problem = van_problem(seed, 12, 8);
        const Solution better = solved(van_rounds, problem, {.improve = true});
        first_costs += checked_cost(solved(van_rounds, problem, {}));
        improved_costs += checked_cost(better);
        const std::string text = text_of(better.task, better.plan.steps);
        CHECK(!contains(text, "(ring)"));
        CHECK(text == plan(van_rounds, problem, {.improve = true}));
    }
    CHECK(improved_costs < 0.8 * first_costs);
}

TEST_CASE("on random tasks the searches agree, and an improved plan is valid and no dearer") {
    int cheaper = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        const auto [domain, problem] = random_domain_and_problem(seed);
        const Solution first = solved(domain, problem, {});
        const Solution cheapest = solved(domain, problem);
        REQUIRE(first.verdict == cheapest.verdict);
        if (first.verdict != Verdict::solved) continue;
        const double cost = checked_cost(solved(domain, problem, {.improve = true}));
        CHECK(cost <= checked_cost(first));
        cheaper += cost < checked_cost(first) ? 1 : 0;
    }
    CHECK(cheaper > 20);
}

TEST_CASE("work that runs out while a plan is improved leaves a valid plan") {
    const std::string problem = van_problem(1, 8, 5);
    int solvable = 0;
    for (double work = 5e3; work < 1e5; work *= 1.2) {
        if (solved(van_rounds, problem, {.work = work}).verdict != Verdict::solved) continue;
        checked_cost(solved(van_rounds, problem, {.work = work, .improve = true}));
        ++solvable;
    }
    CHECK(solvable > 5);
}

TEST_CASE("a step that flips more facts than a window holds is left as it is") {
    std::string lamps;
    for (int lamp = 0; lamp < 70; ++lamp) lamps += fmt::format(" l{}", lamp);
    CHECK(plan("(:predicates (lit ?l)) (:action light :effect (forall (?l) (lit ?l)))",
               "(:objects" + lamps + ") (:goal (forall (?l) (lit ?l)))", {.improve = true}) == "(light)");
}

TEST_CASE("a task with hundreds of goals is solved with little work") {
    constexpr int side = 24;
    std::string cells;
    std::string start = "(at c300)";
    for (int cell = 0; cell < side * side; ++cell) {
        cells += fmt::format(" c{}", cell);
        if (cell % side > 0) start += fmt::format("(by c{0} c{1}) (by c{1} c{0})", cell, cell - 1);
        if (cell >= side) start += fmt::format("(by c{0} c{1}) (by c{1} c{0})", cell, cell - side);
    }
    checked_cost(solved(R"((:predicates (at ?c) (by ?a ?b) (seen ?c))
        (:action step :parameters (?a ?b) :precondition (and (at ?a) (by ?a ?b)) :effect (and (not (at ?a)) (at ?b) (seen ?b))))",
                        fmt::format("(:objects {}) (:init {}) (:goal (forall (?c) (seen ?c)))", cells, start),
                        {.work = 2e6}));
}

TEST_CASE("no plan and giving up are different answers") {
    const bool optimal = GENERATE(false, true);
    const std::string problem = "(:objects a b c) (:init (at a)) (:goal (and (at b) (at c)))";
    CHECK(plan(roads, problem, {optimal}) == "no plan");
    CHECK(plan(roads, problem, {optimal, 50}) == "gave up");
}

TEST_CASE("a plan branches on what is sensed, and avoids a look that could strand it") {
    const std::string domain = R"((:predicates (wet) (stuck) (done))
        (:action peek :effect (when (wet) (stuck)) :observe (wet))
        (:action ask :observe (wet))
        (:action sail :precondition (and (wet) (not (stuck))) :effect (done))
        (:action walk :precondition (not (wet)) :effect (done)))";
    const auto [verdict, task, tree] = solved(domain, "(:init (unknown (wet))) (:goal (done))");
    REQUIRE(verdict == Verdict::solved);
    CHECK(text_of(task, tree.followed(task, start_of(task, {"w", "(WET)"}))) == "(ask)(sail)");
    CHECK(text_of(task, tree.followed(task, start_of(task, {"w", ""}))) == "(ask)(walk)");
    CHECK(contains(refusal([&, &task = task] { start_of(task, {"w", "\n (done)"}); }),
                   "w:2:2: (done) is not one of"));
    CHECK(plan(domain, "(:init (oneof (wet) (done)) (or (not (wet)) (stuck))) (:goal (done))") == "no plan");
}

TEST_CASE("a predicate may be named like a keyword") {
    const std::string domain = R"((:predicates (unknown ?x) (assign ?x) (when ?x) (exists ?x))
        (:action learn :parameters (?x) :precondition (and (unknown ?x) (exists ?x))
         :effect (and (assign ?x) (when (exists ?x) (when ?x)) (not (unknown ?x)))))";
    CHECK(plan(domain, "(:objects a) (:init (unknown a) (exists a)) (:goal (and (assign a) (when a)))") ==
          "(learn a)");
}

TEST_CASE("bad PDDL is refused with its line and column") {
    const auto complaint = [](const std::string& domain, const std::string& problem = "(:goal (and))") {
        return refusal([&] { solved(domain, problem); });
    };
    CHECK(contains(complaint("\n(:types a - b b - a)"), "d.pddl:2:"));
    CHECK(contains(complaint("(:types a - b b - c c - a)"), "cycle of types"));
    CHECK(complaint("(:predicates (clear))\n(:action a :effect (claer))") ==
          "d.pddl:2:21: there is no predicate \"claer\"; did you mean \"clear\"?");
    CHECK(contains(complaint("(:types room) (:predicates (in ?r - rom))"), "there is no type \"rom\""));
    CHECK(contains(complaint("(:predicates (p ?x)) (:action a :effect (p))"), "\"p\" takes 1, but has 0"));
    CHECK(contains(complaint("(:predicates (p ?x)) (:action a :effect (p ?y))"), "?y is not declared"));
    CHECK(contains(complaint("(:predicates (p ?x))", "(:goal (p b))"),
                   "p.pddl:1:43: there is no object \"b\""));
    CHECK(contains(complaint("(:predicates (p)"), "d.pddl:1:1: this bracket is never closed"));
    CHECK(contains(complaint("(:derived (p) (q))"), "not a section that is supported"));
    CHECK(contains(complaint("", ""), "no :goal"));
    CHECK(contains(complaint(std::string(9999, '(')), "nested"));
}
