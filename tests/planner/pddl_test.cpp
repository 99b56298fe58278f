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
