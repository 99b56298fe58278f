// From stroke to poses, for each row of the sketch language. The scenes are those of examples/sketches.
#include <numeric>

#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

constexpr int x = 0;
constexpr int y = 1;
constexpr int z = 2;

Played sketched(const std::string& name, const Words& actions) {
    Played played(example("sketches/" + name));
    REQUIRE(played.actions() == actions);
    REQUIRE(played.diagnostics.empty());
    return played;
}

/// Over the middle of the last step.
struct Gait {
    double speed, airborne, hips, knee, facing;
    int left_landings;

    explicit Gait(const Played& p) {
        const double from = std::lerp(p.steps.back().start, p.steps.back().end, 0.3);
        const double to = std::lerp(p.steps.back().start, p.steps.back().end, 0.7);
        const auto mean = [](const std::vector<double>& v) {
            return std::accumulate(v.begin(), v.end(), 0.0) / double(v.size());
        };
        const auto is_up = [&](int toe, double t) {
            return p.at(toe, t).y() > 0.035 && p.at(toe - 1, t).y() > 0.092;
        };
        const Vec3 way = scene::level(p.at(joint::hips, to) - p.at(joint::hips, from));
        speed = way.norm() / (to - from);
        airborne = mean(p.over(from, to, [&](double t) {
            return is_up(joint::left_toe, t) && is_up(joint::right_toe, t) ? 1.0 : 0.0;
        }));
        hips = mean(p.over(from, to, [&](double t) { return p.at(joint::hips, t).y(); }));
        knee = most(p.over(from, to, [&](double t) { return p.at(joint::left_leg, t).y(); }));
        facing = mean(
            p.over(from, to, [&](double t) { return std::cos(p.yaw(joint::hips, t) - scene::yaw_of(way)); }));
        const auto landings = [&](int toe) {
            return reversals(p.throughout([&](double t) { return is_up(toe, t) ? 1.0 : 0.0; }), 0.5) / 2 + 1;
        };
        left_landings = landings(joint::left_toe);
    }
};

std::vector<double> yaws(const Played& played, int joint) {
    double unwrapped = 0;
    return played.throughout(
        [&](double t) { return unwrapped += scene::wrapped(played.yaw(joint, t) - unwrapped); });
}

bool feet_stay(const Played& played) {
    return most(played.throughout([&](double t) {
               return (played.at(joint::left_toe, t) - played.at(joint::left_toe, 0)).norm() +
                      (played.at(joint::right_toe, t) - played.at(joint::right_toe, 0)).norm();
           })) < 0.01;
}

double nearest_approach(const Played& played, int joint, const Vec3& place) {
    return least(played.throughout([&](double t) { return (played.at(joint, t) - place).norm(); }));
}

}  // namespace

TEST_CASE("walk") {
    const Gait gait(sketched("walk", {"walk"}));
    CHECK(gait.speed == Approx(1.3).margin(0.1));
    CHECK(gait.airborne < 0.02);
    CHECK(gait.hips > 0.9);
    CHECK(gait.knee < 0.65);
    CHECK(gait.facing > 0.95);
}

TEST_CASE("run") {
    const Gait gait(sketched("run", {"walk", "run"}));
    CHECK(gait.speed == Approx(3.3).margin(0.3));
    CHECK(gait.airborne > 0.15);
}

TEST_CASE("sprint") {
    const Gait gait(sketched("sprint", {"walk", "sprint"}));
    CHECK(gait.speed > 5);
    CHECK(gait.airborne > 0.3);
}

TEST_CASE("sneak") {
    const Played played = sketched("sneak", {"sneak"});
    CHECK(Gait(played).speed < 0.7);
    CHECK(Gait(played).hips == Approx(0.8).margin(0.06));
    CHECK(most(played.track(joint::hips, x)) < 0.07);
}

TEST_CASE("crawl") {
    const Played played = sketched("crawl", {"crawl"});
    const double middle = played.take.duration() / 2;
    CHECK(Gait(played).speed > 0.3);
    CHECK(played.at(joint::head, middle).y() < 0.8);
    for (const int down : {joint::left_hand, joint::right_hand, joint::left_leg, joint::right_leg}) {
        CHECK(least(played.over(middle - 0.6, middle + 0.6,
                                [&](double t) { return played.at(down, t).y(); })) < 0.08);
    }
    CHECK(played.last(joint::hips).y() > 0.95);
}

TEST_CASE("skip") {
    const Played played = sketched("skip", {"skip"});
    CHECK(Gait(played).airborne > 0.2);
    CHECK(Gait(played).speed < 2.2);
    std::string landings;
    for (double t = 0; t < played.take.duration(); t += 0.01) {
        for (const auto& [toe, letter] : {std::pair(joint::left_toe, 'L'), {joint::right_toe, 'R'}}) {
            if (played.at(toe, t).y() > 0.035 && played.at(toe, t + 0.01).y() <= 0.035) landings += letter;
        }
    }
    CHECK_THAT(landings, Catch::Matchers::Matches(".*LLRRLL.*|.*RRLLRR.*"));
}

TEST_CASE("walk_backward") {
    const Gait gait(sketched("walk_backward", {"walk_backward"}));
    CHECK(gait.facing < -0.95);
    CHECK(gait.speed > 0.6);
}

TEST_CASE("sidestep") {
    const Played played = sketched("sidestep", {"sidestep"});
    CHECK(std::abs(Gait(played).facing) < 0.1);
    CHECK(played.last(joint::hips).x() == Approx(1.8).margin(0.03));
    CHECK(least(played.throughout([&](double t) {
              return played.at(joint::left_foot, t).x() - played.at(joint::right_foot, t).x();
          })) > 0.1);
}

TEST_CASE("march") {
    const Gait gait(sketched("march", {"march"}));
    CHECK(gait.knee > 0.75);
    CHECK(gait.airborne < 0.02);
}

TEST_CASE("jump") {
    const Played played = sketched("jump", {"jump"});
    const std::vector<double> heights = played.track(joint::hips, y);
    const auto top = std::ranges::max_element(heights);
    CHECK(*top - heights.front() == Approx(0.45).margin(0.04));
    CHECK(*std::min_element(heights.begin(), top) < 0.75);
    CHECK(*std::min_element(top, heights.end()) < 0.75);
    CHECK((top[-6] - 2 * top[0] + top[6]) / (0.1 * 0.1) == Approx(-9.81).margin(0.01));
    CHECK(played.last(joint::hips).z() == Approx(1.5).margin(0.03));
    CHECK(least(played.throughout([&](double t) {
              return played.at(joint::head, t).y() - played.at(joint::hips, t).y();
          })) > 0.2);
}

TEST_CASE("hops") {
    const Played played = sketched("hops", {"jump", "jump", "jump"});
    CHECK(Gait(played).left_landings == 3);
    CHECK(played.at(joint::hips, played.steps[1].start).y() < 0.8);  // no standing up in between
}

TEST_CASE("flip") {
    const Played played = sketched("flip", {"flip"});
    CHECK(least(played.throughout([&](double t) {
              return played.at(joint::head, t).y() - played.at(joint::hips, t).y();
          })) < -0.4);
    CHECK(played.last(joint::head).y() > 1.5);
}

TEST_CASE("a sequence in one stroke keeps moving") {
    const Played played = sketched("sequence", {"walk", "run", "jump", "run"});
    const auto speed = [&](double t) {
        return (played.at(joint::hips, t + 0.05) - played.at(joint::hips, t)).z() / 0.05;
    };
    CHECK(least(played.over(played.steps[1].start, played.steps[3].start + 0.3, speed)) > 1);
    CHECK(most(played.track(joint::hips, y)) > 1.3);
}

TEST_CASE("wait, and the idle") {
    const Played played = sketched("wait", {"wait"});
    CHECK(played.take.duration() == Approx(1));
    CHECK(feet_stay(played));
    const auto sway = played.over(0, 11, [&](double t) { return played.at(joint::hips, t).x(); });
    CHECK(most(sway) - least(sway) == Approx(0.04).margin(0.015));
    CHECK(reversals(played.over(0, 20,
                                [&](double t) {
                                    return played.at(joint::neck, t).z() - played.at(joint::spine2, t).z();
                                }),
                    0.003) >= 8);
}

TEST_CASE("turn") {
    const Played played = sketched("turn", {"turn"});
    CHECK(yaws(played, joint::hips).back() == Approx(pi).margin(0.06));
    CHECK(Gait(played).left_landings >= 2);
    CHECK(scene::level(played.last(joint::hips)).norm() < 0.03);
}

TEST_CASE("rotate") {
    const Played of_head = sketched("rotate", {"rotate"});
    CHECK(most(yaws(of_head, joint::head)) > radians(60));
    CHECK(most(yaws(of_head, joint::spine2)) < radians(5));
    CHECK(yaws(of_head, joint::head).back() < radians(5));
    const Played of_waist = sketched("rotate_waist", {"rotate"});
    CHECK(least(yaws(of_waist, joint::spine2)) < -radians(45));
    CHECK(feet_stay(of_waist));
}

TEST_CASE("a hand follows a reachable curve within a centimetre") {
    std::mt19937 random(6);
    std::vector<scene::Scene> scenes{example("sketches/reach"), example("sketches/reach_low")};
    while (scenes.size() < 40) {
        // In braces, every compiler draws the numbers in one order.
        const Vec3 end{uniform(random, -0.65, 0.15), uniform(random, 0.4, 1.75), uniform(random, 0.25, 0.65)};
        // Any more, and the curve would turn back at its end, which is a hook and is trimmed.
        const double widest = (end.z() - right_hand.z()) / 4;
        const Vec3 bulge{uniform(random, -0.1, 0.1), 0, uniform(random, 0, widest)};
        scenes.push_back(sketch({traced(20, [&](double u) -> Vec3 {
            return right_hand + u * (end - right_hand) + 4 * u * (1 - u) * bulge;
        })}));
    }
    double worst = 0;
    for (const scene::Scene& scene : scenes) {
        const Played played(scene);
        const scene::Curve drawn = scene::Curve::fit(scene.strokes[0].points);
        CAPTURE(drawn.back());
        REQUIRE(played.actions() == Words{"reach"});
        const double miss = most(played.throughout(
            [&](double t) { return drawn.nearest(played.at(joint::right_hand, t)).distance; }));
        worst = std::max(worst, miss);
        CHECK(miss < 0.01);
        CHECK((played.last(joint::right_hand) - drawn.back()).norm() < 0.01);
        CHECK(feet_stay(played));
    }
    WARN("the worst miss is " << 1000 * worst << " mm");
}

TEST_CASE("the body helps a low reach, and not a near one") {
    CHECK(least(sketched("reach_low", {"reach"}).track(joint::hips, y)) < 0.7);
    CHECK(least(sketched("reach", {"reach"}).track(joint::hips, y)) > 0.95);
}

TEST_CASE("reach with a knee, an elbow or the chest") {
    CHECK(nearest_approach(sketched("reach_knee", {"reach"}), joint::left_leg, {0.1, 0.85, 0.42}) < 0.1);
    const Vec3 out(0.46, 1.4, 0.03);
    CHECK(nearest_approach(Played(sketch({{{0.23, 1.13, 0}, {0.38, 1.22, 0.02}, out}})), joint::left_forearm,
                           out) < 0.04);
    const Vec3 ahead(0, 1.25, 0.17);
    CHECK(nearest_approach(Played(sketch({line({0, 1.3, 0.01}, ahead)})), joint::spine2, ahead) < 0.04);
}

TEST_CASE("point") {
    const Played played = sketched("point", {"point"});
    const Vec3 shoulder = played.at(joint::right_arm, 1);
    const Vec3 arm = played.at(joint::right_hand, 1) - shoulder;
    CHECK(arm.norm() > 0.53);
    CHECK(arm.normalized().dot((Vec3(-1, 1.6, 2.6) - shoulder).normalized()) > std::cos(radians(3)));
}

TEST_CASE("wave") {
    const Played played = sketched("wave", {"wave"});
    CHECK(most(played.track(joint::right_hand, y)) > 1.6);
    CHECK(reversals(played.track(joint::right_hand, x), 0.1) >= 5);
    CHECK(most(played.track(joint::left_hand, y)) < 0.95);
}

TEST_CASE("a wave drawn in mid-path plays on top of the walk") {
    const Played played = sketched("wave_while_walking", {"walk", "wave"});
    const Played alone(sketch({forward(0, 5)}));
    CHECK(played.at(joint::hips, played.steps[1].start).z() == Approx(1.2).margin(0.1));
    CHECK(most(played.track(joint::right_hand, y)) > 1.55);
    CHECK(most(played.throughout([&](double t) {
              return (played.at(joint::left_foot, t) - alone.at(joint::left_foot, t)).norm();
          })) < 0.01);
}

TEST_CASE("a kick drawn in mid-path stops the walk for it") {
    const Played played(
        sketch({forward(0, 5), moved(example("sketches/kick").strokes[0].points, {0, 0, 2.5})}));
    REQUIRE(played.actions() == Words{"walk", "kick"});
    CHECK(played.at(joint::hips, played.steps[1].start).z() == Approx(2.55).margin(0.06));
    CHECK(played.at(joint::hips, played.steps[1].end).z() == Approx(2.55).margin(0.06));
}

TEST_CASE("join_hands") {
    const Played played = sketched("join_hands", {"join_hands"});
    const auto frames = played.frames(1.1);
    CHECK((frames[joint::left_hand_end].position - frames[joint::right_hand_end].position).norm() < 0.07);
    CHECK((frames[joint::left_hand].position - frames[joint::right_hand].position).norm() < 0.06);
    CHECK((frames[joint::left_hand].rotation * -Vec3::UnitY()).x() < -0.9);
}

TEST_CASE("kick") {
    const Played played = sketched("kick", {"kick"});
    CHECK(nearest_approach(played, joint::right_foot, {-0.1, 0.8, 0.8}) < 0.05);
    CHECK(most(played.track(joint::left_toe, y)) < 0.035);
}

TEST_CASE("a look follows a moving actor") {
    const Played played = sketched("look", {"look", "walk"});
    CHECK(played.steps[0].target == "bob");
    CHECK(most(played.over(0.7, played.take.duration(), [&](double t) {
              return std::abs(played.yaw(joint::head, t) -
                              scene::yaw_of(played.at(joint::head, t, 1) - played.at(joint::head, t)));
          })) < radians(4));
}

TEST_CASE("a look lasts through the next path, and no longer") {
    const Played played(with_bob(sketch({line(head, {2, 1.6, 3}), forward(0, 3), forward(3, 6)}), {2, 0, 3}));
    CHECK(played.yaw(joint::head, played.step("s2").end - 0.5) > radians(60));
    CHECK(std::abs(played.yaw(joint::head, played.step("s2").end + 1.2)) < radians(8));
}

TEST_CASE("bend") {
    const Played played = sketched("bend", {"bend"});
    CHECK(nearest_approach(played, joint::head, {0, 1.12, 0.56}) < 0.08);
    CHECK(least(played.track(joint::hips, y)) > 0.85);
    CHECK(feet_stay(played));
}

TEST_CASE("nod and shake") {
    const auto pitches = [](const Played& p) {
        return p.throughout(
            [&](double t) { return (p.frames(t)[joint::head].rotation * Vec3::UnitZ()).y(); });
    };
    const Played nod = sketched("nod", {"nod"});
    CHECK(reversals(pitches(nod), 0.15) >= 3);
    CHECK(reversals(yaws(nod, joint::head), 0.15) == 0);
    const Played shake = sketched("shake", {"shake"});
    CHECK(reversals(pitches(shake), 0.15) == 0);
    CHECK(reversals(yaws(shake, joint::head), 0.15) >= 3);
}

TEST_CASE("crouch, sit and lie") {
    const Played crouch = sketched("crouch", {"crouch"});
    CHECK(crouch.last(joint::hips).y() == Approx(0.45).margin(0.1));
    CHECK(feet_stay(crouch));
    const Played sit = sketched("sit", {"sit"});
    CHECK(sit.last(joint::hips).y() < 0.16);
    CHECK(sit.last(joint::head).y() > 0.65);
    for (const auto& [name, way] : {std::pair("lie", -1), {"lie_forward", 1}}) {
        const Played lie = sketched(name, {"lie"});
        for (const ik::Frame& frame : lie.frames(lie.take.duration())) CHECK(frame.position.y() < 0.36);
        CHECK(way * lie.last(joint::head).z() > 1);
    }
}

TEST_CASE("standing up from each posture, when drawn or before a path") {
    CHECK(sketched("stand", {"sit", "stand"}).last(joint::hips).y() > 0.95);
    for (const char* name : {"crouch", "sit", "lie", "lie_forward"}) {
        scene::Scene scene = example(std::string("sketches/") + name);
        scene.strokes.push_back({.id = "path", .points = forward(0, 2)});
        const Played played(scene);
        REQUIRE(played.steps.size() == 3);
        CHECK(played.steps[1].action == "stand");
        CHECK(played.steps[1].source == "planner");
        CHECK(played.at(joint::hips, played.steps[2].start).y() > 0.95);
    }
}

TEST_CASE("speed, duration and energy") {
    for (const char* name : {"walk", "jump", "turn", "wave", "reach", "sit", "nod", "kick"}) {
        CAPTURE(name);
        const scene::Scene plain = example(std::string("sketches/") + name);
        scene::Scene changed = plain;
        changed.strokes[0].speed = 1.5;
        CHECK(Played(changed).take.duration() < 0.87 * Played(plain).take.duration());
        changed.strokes[0].duration = 6;
        CHECK(Played(changed).take.duration() == Approx(6));
        changed = plain;
        changed.strokes[0].energy = 1;
        CHECK_FALSE(same_take(Played(changed).take, Played(plain).take));
    }
    scene::Scene hurried = example("sketches/jump");
    hurried.strokes[0].duration = 0.3;
    CHECK(Played(hurried).diagnostics.size() == 1);
}
