#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Seconds, and where the pen then is.
using PenPlaces = std::vector<std::pair<double, Vec3>>;

Vec3 pen_at(const PenPlaces& places, double time) {
    const auto to = std::ranges::upper_bound(places.begin() + 1, places.end() - 1, time, {},
                                             &PenPlaces::value_type::first);
    const auto& [since, from] = *std::prev(to);
    return from + std::clamp((time - since) / (to->first - since), 0.0, 1.0) * (to->second - from);
}

/// As a tablet reports it: 40 times a second, from a hand that trembles by so many metres.
scene::Scene performed_by_pen(const PenPlaces& places, double tremor = 0) {
    std::mt19937 random(3);
    scene::Scene scene = sketch({{}});
    scene::Stroke& stroke = scene.strokes[0];
    for (int i = 0; i <= places.back().first * 40; ++i) {
        const Vec3 shake{uniform(random, -tremor, tremor), 0, uniform(random, -tremor, tremor)};
        stroke.points.emplace_back(pen_at(places, i / 40.0) + shake);
        stroke.times.push_back(100 + i / 40.0);
    }
    stroke.timing = scene::Timing::drawn;
    return scene;
}

Vec3 ahead_by(double metres) {
    return {0, 0, metres};
}

const PenPlaces stroll_pause_hurry{
    {0, ahead_by(0)}, {4, ahead_by(2.4)}, {6, ahead_by(2.4)}, {8.5, ahead_by(6.4)}};

double pace_of_hips(const Played& played, double time) {
    return scene::level(played.at(joint::hips, time + 0.1) - played.at(joint::hips, time - 0.1)).norm() / 0.2;
}

}  // namespace

TEST_CASE("a performed path is walked at the pace of the pen, and stops where that did") {
    scene::Scene scene = performed_by_pen(stroll_pause_hurry, GENERATE(0.0, 0.008));
    const Played played = cleanly(scene);
    CHECK(played.actions() == Words{"walk"});
    CHECK(played.step("s1").end == Approx(8.5).margin(0.3));
    CHECK(most(played.throughout([&](double time) {
              return std::abs(played.at(joint::hips, time).z() - pen_at(stroll_pause_hurry, time).z());
          })) < 0.7);
    CHECK((played.at(joint::hips, 3) - played.at(joint::hips, 1)).z() / 2 == Approx(0.6).margin(0.15));
    CHECK(most(played.over(4.4, 5.8, [&](double time) { return pace_of_hips(played, time); })) < 0.05);
    CHECK(played.at(joint::hips, 5).z() == Approx(2.4).margin(0.08));

    scene.strokes[0].timing = scene::Timing::natural;
    CHECK(Played(scene).step("s1").end < 6.5);
}

TEST_CASE("a pause is kept at either end of a path, before a jump, and between sparse points") {
    scene::Scene scene =
        sketch({{ahead_by(0), ahead_by(0), ahead_by(2), ahead_by(2.01), ahead_by(4), ahead_by(4)}});
    scene.strokes[0].times = {0, 1.5, 3.5, 6, 8, 9};
    scene.strokes[0].timing = scene::Timing::drawn;
    const Played played = cleanly(scene);
    for (const auto& [time, metres] : {std::pair(1.4, 0), {4.0, 2}, {5.9, 2}, {8.6, 4}})
        CHECK(played.at(joint::hips, time).z() == Approx(metres).margin(0.08));
    CHECK(played.step("s1").end == Approx(9).margin(0.3));

    PenPlaces places{{0, ahead_by(0)}, {2, ahead_by(2)}};
    for (double time = 4; const Vec3& point : arch(2, 3.2, 0.4)) places.emplace_back(time += 0.05, point);
    const Played leap = cleanly(performed_by_pen(places));
    CHECK(leap.actions() == Words{"walk", "jump"});
    CHECK(leap.at(joint::hips, 3.7).z() == Approx(2).margin(0.15));
    CHECK(leap.last(joint::hips).z() == Approx(3.2).margin(0.1));
}

TEST_CASE("no pen makes a walk faster than a body can, and what is lost is made up in the pause") {
    const Played played(
        performed_by_pen({{0, ahead_by(0)}, {0.5, ahead_by(5)}, {6, ahead_by(5)}, {6.4, ahead_by(9)}}));
    CHECK(most(played.throughout([&](double time) { return pace_of_hips(played, time); })) < 2.75);
    CHECK(played.at(joint::hips, 5.8).z() == Approx(5).margin(0.1));
    CHECK(played.at(joint::hips, 7).z() > 5.8);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].code == scene::Code::too_fast);
}

TEST_CASE("a performed path gets on with cues, a speed and a duration") {
    scene::Scene scene = with_bob(performed_by_pen(stroll_pause_hurry), {3, 0, 0});
    scene.strokes.push_back({.id = "s2", .points = line({3, 0, 0}, {3, 0, 9})});
    SECTION("it sets another off") {
        add_cue(scene, {"s1", 0.7}, {"s2", 0});
        const Played played = cleanly(scene);
        CHECK(played.step("s2").start == Approx(7.4).margin(0.4));
        CHECK(played.step("s1").end == Approx(8.5).margin(0.3));
    }
    SECTION("it ends with another") {
        scene.strokes[1].duration = 11;
        add_cue(scene, {"s1", 0}, {"s2", 0});
        add_cue(scene, {"s1", 1}, {"s2", 1});
        const Played played = cleanly(scene);
        CHECK(played.step("s1").end == Approx(11).margin(0.02));
        CHECK(least(played.over(5, 7, [&](double time) { return pace_of_hips(played, time); })) < 0.05);
    }
    SECTION("it is scaled as a whole") {
        scene.strokes[0].speed = 0.5;
        CHECK(cleanly(scene).step("s1").end == Approx(17).margin(0.6));
        scene.strokes[0].duration = 7;
        CHECK(cleanly(scene).step("s1").end == Approx(7).margin(0.02));
    }
}

TEST_CASE("a performed route is driven at the pace of the pen") {
    const PenPlaces places{{0, {5, 0, 0}}, {4, {5, 0, 10}}, {7, {5, 0, 10}}, {11, {5, 0, 30}}};
    scene::Scene scene = performed_by_pen(places, 0.005);
    add_prop(scene, GENERATE("car", "ball"), {5, 0, 0});
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    const auto gone = [&](double time) { return played.take.prop(0, time).mark.at.z(); };
    CHECK(gone(2) == Approx(5).margin(0.4));
    CHECK(gone(4.6) == Approx(10).margin(0.3));
    CHECK(gone(6.8) == gone(4.6));
    CHECK(gone(9.5) == Approx(22.5).margin(0.8));
    CHECK(played.step("s1").end == Approx(11).margin(0.6));
}

TEST_CASE("a performed reach keeps the hand with the pen") {
    const Vec3 up = right_hand + Vec3(0, 0.35, 0.3);
    const PenPlaces places{{0, right_hand}, {2, up}, {3.5, up}, {4, up + Vec3(-0.2, 0.3, 0)}};
    const Played played = cleanly(performed_by_pen(places, 0.001));
    CHECK(played.actions() == Words{"reach"});
    for (const double time : {1.0, 2.3, 3.3, 3.75, 4.1})
        CHECK((played.at(joint::right_hand, time) - pen_at(places, time)).norm() < 0.05);
}

TEST_CASE("a performed dot or wave lasts as long as the pen was down") {
    scene::Scene scene = sketch({GENERATE(forward(0, 0), wave_from(left_hand))});
    scene::Stroke& stroke = scene.strokes[0];
    for (std::size_t i = 0; i < stroke.points.size(); ++i)
        stroke.times.push_back(5.0 * double(i) / double(stroke.points.size() - 1));
    stroke.timing = scene::Timing::drawn;
    CHECK(cleanly(scene).step("s1").end == Approx(5).margin(0.02));
}

TEST_CASE("times that give no pace are said to, and the pace stays natural") {
    scene::Scene scene = sketch({forward(0, 4)});
    const double natural = Played(scene).step("s1").end;
    scene.strokes[0].timing = scene::Timing::drawn;
    scene.strokes[0].times = GENERATE(std::vector<double>(), std::vector{1.0, 1.0}, std::vector{9.0, 2.0});
    const Played played(scene);
    CHECK(played.step("s1").end == natural);
    CHECK(played.diagnostics.at(0).message.ends_with("it keeps its natural pace"));
}
