#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

constexpr double frame = 1.0 / 30;

/// Ada and Bob side by side, each with a path ahead.
scene::Scene two_paths(const Points& of_ada, const Points& of_bob) {
    return with_bob(sketch({of_ada, moved(of_bob, {3, 0, 0})}), {3, 0, 0});
}

void check_face_to_face(const Played& played) {
    const Vec3 between = scene::level(played.last(joint::hips, 1) - played.last(joint::hips, 0));
    CHECK(between.norm() >= 0.7);
    CHECK(std::cos(played.yaw(joint::hips, played.take.duration(), 0) - scene::yaw_of(between)) > 0.98);
    CHECK(std::cos(played.yaw(joint::hips, played.take.duration(), 1) - scene::yaw_of(-between)) > 0.98);
}

}  // namespace

TEST_CASE("the meeting's ties hold, and it ends face to face, wherever it is put") {
    std::mt19937 random(7);
    for (int round = 0; round < 20; ++round) {
        scene::Scene scene = placed(example("meet"), anywhere(random));
        for (scene::Stroke& stroke : scene.strokes) {
            if (round % 2 == 1) stroke.joins.reset();
        }
        const Played played(scene);
        REQUIRE(played.diagnostics.empty());
        CHECK(played.step("turn").end == Approx(played.step("jump").start).margin(frame));
        CHECK(played.step("jump").start == Approx(played.step("walk").start).margin(frame));
        CHECK(played.step("jump").end == Approx(played.step("walk").end).margin(frame));
        CHECK((played.at(joint::hips, played.step("turn").end, 1) - played.at(joint::hips, 0, 1)).norm() <
              0.03);
        check_face_to_face(played);
    }
}

TEST_CASE("paths that end on each other, or past each other, draw back") {
    const double overshoot = GENERATE(-0.3, 0.0, 0.15);
    check_face_to_face(
        Played(with_bob(sketch({forward(0, 2 + overshoot), forward(4, 2 - overshoot)}), {0, 0, 4}, 180)));
    check_face_to_face(
        Played(with_bob(sketch({arch(0, 1.6 + overshoot, 0.4), forward(4, 1.6)}), {0, 0, 4}, 180)));
}

TEST_CASE("an actor who is walked up to turns round, unless they have gone") {
    const Played played(with_bob(sketch({forward(0, 3.9)}), {0, 0, 4}, 60));
    CHECK(played.actions() == Words{"walk", "turn"});
    check_face_to_face(played);
    const Played gone(with_bob(sketch({forward(0, 3.6), line({0, 0, 4}, {4, 0, 4})}), {0, 0, 4}, 90));
    CHECK(gone.endings[0].mark.at.z() == Approx(3.6));
}

TEST_CASE("a cue from the middle of one path starts another there") {
    scene::Scene scene = two_paths(forward(0, 6), forward(0, 2));
    add_cue(scene, {"s1", 0.4}, {"s2", 0});
    const Played played(scene);
    CHECK(played.at(joint::hips, played.step("s2").start).z() == Approx(2.4).margin(0.04));
    CHECK(played.step("s1").end == Approx(Played(sketch({forward(0, 6)})).take.duration()).margin(frame));
}

TEST_CASE("a cue on the top of an arch, or part way through a reach") {
    scene::Scene scene = two_paths(arch(0, 1.5, 0.5), forward(0, 2));
    add_cue(scene, {"s1", 0.5}, {"s2", 0});
    const Played jump(scene);
    CHECK(jump.at(joint::hips, jump.step("s2").start).y() ==
          Approx(most(jump.track(joint::hips, 1))).margin(0.01));

    scene.strokes[0].points = line(right_hand, {-0.25, 1.5, 0.4});
    scene.strokes[2].joins->front().at = 0.25;
    const Played reach(scene);
    CHECK(reach.at(joint::right_hand, reach.step("s2").start).y() == Approx(1.04).margin(0.01));
}

TEST_CASE("after waits for its delay, and never hurries") {
    scene::Scene scene = two_paths(forward(0, 2), forward(0, 8));
    scene::Stroke& cue = add_cue(scene, {"s1", 1}, {"s2", 0});
    cue.mode = scene::CueMode::after;
    cue.delay = 1.5;
    const Played delayed(scene);
    CHECK(delayed.step("s2").start == Approx(delayed.step("s1").end + 1.5));
    cue.joins->back().at = 1;
    const Played slack(scene);
    CHECK(slack.step("s1").start == 0);
    CHECK(slack.step("s2").start == 0);
}

TEST_CASE("a delay between one actor's paths makes them stop") {
    scene::Scene scene = sketch({forward(0, 2), forward(2, 4)});
    const auto speed_between = [](const Played& p) {
        return (p.at(joint::hips, p.step("s1").end) - p.at(joint::hips, p.step("s1").end - 0.1)).norm() / 0.1;
    };
    CHECK(speed_between(Played(scene)) > 1.1);
    add_cue(scene, {"s1", 1}, {"s2", 0}).delay = 2;
    const Played played(scene);
    CHECK(played.step("s2").start - played.step("s1").end == Approx(2));
    CHECK(speed_between(played) < 0.1);
}

TEST_CASE("with both ends tied, pace gives first, then an actor waits, and flight stays physics") {
    scene::Scene scene = two_paths(forward(0, 14), arch(0, 1.5, 0.45));
    add_cue(scene, {"s1", 0}, {"s2", 0});
    add_cue(scene, {"s1", 1}, {"s2", 1});
    const Played played(scene);
    REQUIRE(played.diagnostics.empty());
    CHECK(played.step("s1").end == Approx(played.step("s2").end).margin(1e-3));
    CHECK(14 / played.take.duration() == Approx(1.6).margin(0.2));
    const auto frames_in_the_air = [](const Played& p, std::size_t actor) {
        return std::ranges::count(
            p.throughout([&](double t) { return p.at(joint::left_toe, t, actor).y() > 0.1 ? 1.0 : 0.0; }),
            1.0);
    };
    CHECK(std::abs(frames_in_the_air(played, 1) -
                   frames_in_the_air(Played(sketch({arch(0, 1.5, 0.45)})), 0)) <= 1);
}

TEST_CASE("an actor who must be late at the middle of a path stops there") {
    scene::Scene scene = two_paths(forward(0, 3), forward(0, 14));
    add_cue(scene, {"s1", 0}, {"s2", 0});
    add_cue(scene, {"s2", 1}, {"s1", 0.5});
    const Played played(scene);
    const double late = played.step("s2").end;
    CHECK(played.at(joint::hips, late).z() == Approx(1.5).margin(0.03));
    CHECK(played.at(joint::hips, late - 2).z() == Approx(1.5).margin(0.03));
}

TEST_CASE("contradictory cues are named, the last is dropped, and the rest plays") {
    scene::Scene scene = two_paths(forward(0, 2), forward(0, 2));
    add_cue(scene, {"s1", 1}, {"s2", 0});
    add_cue(scene, {"s2", 1}, {"s1", 0});
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].severity == scene::Severity::error);
    CHECK(played.diagnostics[0].about == Words{"c1", "c2"});
    CHECK(played.cues[1].dropped);
    CHECK(played.step("s2").start == Approx(played.step("s1").end));
}

TEST_CASE("a cue lays one actor's motions over each other if their limbs differ") {
    scene::Scene scene = sketch({line(right_hand, {-0.25, 1.4, 0.4}), forward(0, 4)});
    CHECK(Played(scene).step("s2").start >= Played(scene).step("s1").end);
    add_cue(scene, {"s1", 0}, {"s2", 0});
    const Played played(scene);
    CHECK(played.step("s2").start == 0);
    const double end = played.step("s1").end;
    CHECK((played.at(joint::right_hand, end) - played.at(joint::hips, end)).z() == Approx(0.4).margin(0.08));

    scene.strokes[0].points = ring({0, 0.1, 0}, 0.5, 360);
    CHECK(Played(scene).cues[0].dropped);
}

TEST_CASE("a second path from a figure follows the first, by way of a walk back") {
    const Played played(sketch({forward(0, 2), line({0, 0, 0}, {3, 0, 0})}));
    CHECK(played.steps.at(1).source == "planner");
    CHECK(scene::level(played.at(joint::hips, played.step("s2").start)).norm() < 0.1);
    CHECK(played.last(joint::hips).x() == Approx(3).margin(0.05));
}
