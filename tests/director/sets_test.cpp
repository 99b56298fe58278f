#include "tests/support/sets.h"

#include "scene/files.h"
#include "tests/support/files.h"

using namespace cueline;
using namespace cueline::test;

namespace {

const director::Step& step_called(const Played& played, std::string_view action) {
    const auto found = std::ranges::find(played.steps, action, &director::Step::action);
    REQUIRE(found != played.steps.end());
    return *found;
}

/// The nearest that either wrist comes to a prop's grip, during a step.
double gap_at_the_grip(const Played& played, std::string_view action) {
    const director::Step& step = step_called(played, action);
    const std::size_t prop = *played.stage.set.find_prop(*step.target);
    return least(played.over(step.start, step.end, [&](double t) {
        const Vec3 grip = played.stage.set.props[prop].grip(
            played.take.prop(prop, step.start),
            played.at(joint::left_foot, t, step.actor) / 2 + played.at(joint::right_foot, t, step.actor) / 2);
        return std::min((played.at(joint::left_hand, t, step.actor) - grip).norm(),
                        (played.at(joint::right_hand, t, step.actor) - grip).norm());
    }));
}

/// The farthest that the hand is from a door's handle, over the first tenth of its swing.
double gap_at_the_handle(const Played& played, const director::Step& step) {
    const std::size_t door = *played.stage.set.find_prop(*step.target);
    const int hand = step.limbs[index(scene::Limb::left_arm)] ? joint::left_hand : joint::right_hand;
    return most(played.over(step.start, step.end, [&](double t) {
        const scene::PropPose pose = played.take.prop(door, t);
        const Vec3 grip =
            played.stage.set.props[door].grip(pose, played.at(joint::hips, step.start, step.actor));
        return pose.swings[0] > 0 && pose.swings[0] < 0.1 ? (played.at(hand, t, step.actor) - grip).norm()
                                                          : 0;
    }));
}

}  // namespace

TEST_CASE("a switch too high to reach is reached from a box") {
    scene::Scene scene = example("lightswitch");
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"open", "push", "climb_on", "switch_on"});
    CHECK(prop_at(played, "lightswitch").is("on"));
    CHECK_FALSE(prop_at(played, "lightswitch", played.step("s1").start).is("on"));
    CHECK(played.last(joint::left_toe).y() == Approx(0.627).margin(0.005));
    CHECK(gap_at_the_grip(played, "open") < 0.02);
    CHECK(gap_at_the_grip(played, "switch_on") < 0.02);

    scene.props[1].at.y() = 1.2;
    const Played low = cleanly(scene);
    CHECK(deeds(low) == Words{"open", "switch_on"});
    CHECK(gap_at_the_grip(low, "switch_on") < 0.02);
}

TEST_CASE("one actor pushes the small crate, and two the heavy one") {
    scene::Scene scene = example("gallery");
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"open", "push", "ask", "push", "push"});
    for (const int i : {0, 1})
        CHECK((prop_at(played, scene.props[i + 1].id).mark.at - scene.strokes[i].points.back()).norm() <
              0.05);
    for (const director::Step& step : played.steps) {
        if (step.action != "push") continue;
        const auto on_the_crate = [&](double t) {
            return prop_at(played, *step.target, t).mark.to_local(played.at(joint::left_hand, t, step.actor));
        };
        CHECK(most(played.over(step.start + 1, step.end - 1, [&](double t) {
                  return (on_the_crate(t) - on_the_crate(step.start + 1)).norm();
              })) < 0.02);
    }

    scene.actors.pop_back();
    const Played alone(scene);
    REQUIRE(scene::has_errors(alone.diagnostics));
    CHECK(contains(alone.diagnostics[0].message, "needs two"));
    CHECK(prop_at(alone, "small").mark.at.x() > 3);
}

TEST_CASE("a path across a door opens it, and fetches the key if it has to") {
    scene::Scene scene = two_rooms({forward(0, 5)});
    add_prop(scene, "table", {-2, 0, -1});
    add_prop(scene, "key", {-2, 0.75, -0.8}).state["opens"] = "door";
    const bool locked = GENERATE(false, true);
    const bool hidden = GENERATE(false, true);
    scene.props[0].state["locked"] = locked;
    if (hidden) scene.props[0].hidden = {"locked"};
    Words expected = locked ? Words{"grasp", "unlock", "open"} : Words{"open"};
    if (hidden) expected.insert(expected.begin(), "check");
    const Played played = cleanly(scene);
    CHECK(deeds(played) == expected);
    CHECK(step_called(played, "open").because == "path s1 crosses the closed door");
    CHECK(played.last(joint::hips).z() == Approx(5).margin(0.05));

    scene.props.pop_back();
    const Played keyless(scene);
    CHECK(scene::has_errors(keyless.diagnostics) == locked);
    if (locked) CHECK(contains(keyless.diagnostics[0].message, "the door is locked"));
}

TEST_CASE("a path is kept where it is clear, and bent round what is in its way") {
    scene::Scene scene = sketch({forward(0, 8)});
    add_prop(scene, "table", {0.2, 0, 4});
    const Played played = cleanly(scene);
    CHECK(played.actions() == Words{"walk"});
    CHECK(most(played.throughout([&](double t) {
              return std::abs(played.at(joint::hips, t).z() - 4) > 1.8
                         ? std::abs(played.at(joint::hips, t).x())
                         : 0;
          })) < 0.06);
    CHECK(deeds(cleanly(two_rooms({{{0, 0, 0}, {2, 0, 1}, {2, 0, 5}}}))) == Words{"open"});

    scene = two_rooms({forward(0, 5)});
    scene.props.clear();
    CHECK(contains(Played(scene).diagnostics.at(0).message, "no way through"));
}

TEST_CASE("a door closed at full energy slams") {
    // One who pulls it has to get out of its way, and cannot be as quick as one who pushes.
    const auto [facing, times_as_fast] = GENERATE(std::pair(0.0, 3.0), std::pair(180.0, 1.4));
    const auto closing_time = [facing = facing](double energy) {
        scene::Scene scene = two_rooms({line(right_hand, {0, 1, 2})});
        scene.props.clear();
        add_prop(scene, "door", {0, 0, 2}, facing).state["open"] = true;
        scene.strokes[0].as = "close";
        scene.strokes[0].energy = energy;
        const Played played = cleanly(scene);
        CHECK_FALSE(prop_at(played, "door").is("open"));
        return std::ranges::count(played.throughout([&](double t) {
            return std::abs(prop_at(played, "door", t).swings[0] - 0.2) < 0.19 ? 1.0 : 0.0;
        }),
                                  1.0);
    };
    CHECK(times_as_fast * double(closing_time(1)) < double(closing_time(0.5)));
}

TEST_CASE("seats and beds") {
    scene::Scene scene = sketch({forward(0, 3)});
    add_prop(scene, "chair", {0, 0, 3.1}, GENERATE(180, 90, 0));
    const Played seated = cleanly(scene);
    CHECK(deeds(seated) == Words{"sit"});
    CHECK((seated.last(joint::hips) - Vec3(0, 0.56, 3.1)).norm() < 0.1);

    scene.strokes.push_back({.id = "away", .points = line(seated.endings[0].mark.at, {3, 0, 1})});
    const Played up_again = cleanly(scene);
    CHECK(deeds(up_again) == Words{"sit", "stand"});
    CHECK(up_again.last(joint::hips).x() == Approx(3).margin(0.05));

    scene = sketch({forward(0, 3)});
    add_prop(scene, "bed", {0, 0, 4}, 180);
    const Played abed = cleanly(scene);
    CHECK(deeds(abed) == Words{"lie"});
    CHECK(abed.last(joint::head).y() == Approx(0.65).margin(0.1));
}

TEST_CASE("a grasp walks closer; the thing is carried, put down, drunk from or given") {
    const Vec3 glass(0, 0.75, 3);
    scene::Scene scene = sketch({line(right_hand, glass)});
    add_prop(scene, "table", {0, 0, 3.2});
    add_prop(scene, "glass", glass);
    const Played grasped = cleanly(scene);
    CHECK(grasped.actions() == Words{"walk", "grasp"});
    CHECK(gap_at_the_grip(grasped, "grasp") == Approx(0.05).margin(0.02));  // the palm is on its side
    CHECK(grasped.endings[0].holding[motionlib::right] == 1U);

    SECTION("carried and put down") {
        scene.strokes.push_back({.id = "s2", .points = line(right_hand, {-2, 0, 0})});
        const Played played = cleanly(scene);
        CHECK(deeds(played) == Words{"grasp", "release"});
        CHECK(prop_at(played, "glass").mark.at.isApprox(Vec3(-2, 0, 0)));
        CHECK(most(played.throughout([&](double t) {
                  return (prop_at(played, "glass", t + 0.02).mark.at - prop_at(played, "glass", t).mark.at)
                      .norm();
              })) < 0.06);
    }
    SECTION("drunk from") {
        scene.strokes[0].as = "drink";
        const Played played = cleanly(scene);
        CHECK(deeds(played) == Words{"grasp", "drink"});
        CHECK(most(played.throughout([&](double t) { return prop_at(played, "glass", t).mark.at.y(); })) >
              1.35);
    }
    SECTION("given") {
        scene = with_bob(scene, {-3, 0, 0});
        scene.strokes.push_back({.id = "s2", .points = line(right_hand, right_hand + Vec3(-3, 0, 0))});
        const Played played = cleanly(scene);
        CHECK(played.step("s2").action == "give");
        CHECK((prop_at(played, "glass").mark.at - played.last(joint::right_hand, 1)).norm() < 0.3);
    }
}

TEST_CASE("a handshake") {
    const Played played = cleanly(with_bob(sketch({line(right_hand, {0.245, 0.89, 2.93})}), {0, 0, 3}, 180));
    CHECK(deeds(played) == Words{"handshake", "handshake"});
    const double middle = (played.step("s1").start + played.step("s1").end) / 2;
    CHECK((played.at(joint::right_hand, middle, 0) - played.at(joint::right_hand, middle, 1)).norm() < 0.2);
}

TEST_CASE("up stairs, up a ladder, and onto a crate and off it") {
    scene::Scene scene = sketch({{{0, 0, 0}, {0, 0, 1.1}, {0, 1.08, 2.9}, {0, 1.08, 4.5}}});
    scene.rooms = {room("landing", -2, 2.9, 2, 6)};
    scene.rooms[0].walls = false;
    scene.rooms[0].elevation = 1.08;
    add_prop(scene, "stairs", {0, 0, 2}, 180);
    const Played stairs = cleanly(scene);
    CHECK(stairs.actions() == Words{"walk"});
    CHECK(stairs.last(joint::left_toe).y() == Approx(1.107).margin(0.005));

    scene = sketch({forward(0, 2)});
    add_prop(scene, "ladder", {0, 0, 2}, 180);
    CHECK(cleanly(scene).last(joint::left_toe).y() == Approx(2.427).margin(0.005));

    scene = sketch({traced(12, [](double u) { return Vec3(0, 0.6 * u + 2 * u * (1 - u), 1.2 * u); }),
                    line({0, 0.6, 1.2}, {3, 0, 1.2})});
    add_prop(scene, "crate", {0, 0, 1.2});
    const Played crate = cleanly(scene);
    CHECK(deeds(crate) == Words{"jump", "climb_off"});
    CHECK(crate.at(joint::left_toe, crate.step("s1").end).y() == Approx(0.627).margin(0.005));
    CHECK(crate.last(joint::left_toe).y() < 0.03);
}

TEST_CASE("actors give way, with their cues still holding") {
    const bool tied = GENERATE(false, true);
    scene::Scene scene;
    SECTION("crossing") {
        scene = with_bob(sketch({forward(0, 6), line({-3, 0, 3}, {3, 0, 3})}), {-3, 0, 3}, 90);
    }
    SECTION("head-on") {
        scene = with_bob(sketch({forward(0, 8), forward(6, -2)}), {0, 0, 6}, 180);
    }
    SECTION("changing places") {
        scene = with_bob(sketch({forward(0, 6), forward(6, 0)}), {0, 0, 6}, 180);
    }
    SECTION("at a door") {
        scene = with_bob(
            two_rooms({{{0, 0, 0}, {0, 0, 3}, {-2, 0, 5}}, {{1, 0, 0}, {0, 0, 1.5}, {0, 0, 3}, {2, 0, 5}}}),
            {1, 0, 0});
    }
    if (tied) add_cue(scene, {"s1", 0}, {"s2", 0});
    const Played played = cleanly(scene);
    if (tied) CHECK(played.step("s1").start == Approx(played.step("s2").start).margin(1e-3));
    for (const std::size_t i : {0, 1})
        CHECK(scene::level(played.last(joint::hips, i) - scene.strokes[i].points.back()).norm() < 0.05);
}

TEST_CASE("two actors take turns at a seat") {
    const Vec3 seat(0, 0, 3);
    scene::Scene scene =
        with_bob(sketch({line({0, 0, 0}, seat), line(seat, {-3, 0, 2}), line({3, 0, 0}, seat)}), {3, 0, 0});
    add_prop(scene, "chair", seat, 180);
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"sit", "stand", "sit"});
    CHECK(scene::level(played.last(joint::hips, 1) - seat).norm() < 0.1);
}

TEST_CASE("one actor follows another at a gap") {
    scene::Scene scene =
        with_bob(sketch({forward(0, 0.5), {{0, 0, 1.5}, {0, 0, 4}, {4, 0, 5}}}), {0, 0, 1.5});
    scene.strokes[0].as = "follow";
    scene.strokes[0].target = "bob";
    const Played played = cleanly(scene);
    CHECK((played.last(joint::hips, 0) - played.last(joint::hips, 1)).norm() == Approx(1.2).margin(0.15));
}

TEST_CASE("a new kind of object, in files alone, is used by the planner") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "lever.object",
                      R"({"size": [0.1, 1.1, 0.1], "state": {"pulled": false, "frees": ""},
        "pieces": [{"from": [-0.5, 0, -0.5], "to": [0.5, 1, 0.5], "hinged": true}],
        "hinge": {"state": "pulled", "at": [0, 0, 0], "axis": [1, 0, 0], "degrees": -15},
        "places": {"front": {"at": [0, 0, "0.5+0.4m"], "facing": 180}}, "grip": [0, 0.95, 1], "domain": "lever.pddl"})");
    scene::write_file(folder.path / "lever.pddl", R"((define (domain lever)
        (:action pull :parameters (?a - actor ?x - lever ?d - door) :precondition (and (beside ?a ?x) (frees ?x ?d))
         :effect (and (pulled ?x) (not (locked ?d))))))");
    scene::Scene scene = two_rooms({forward(0, 5)});
    scene.folder = folder.path;
    scene.props[0].state["locked"] = true;
    add_prop(scene, "lever.object", {2, 0, -1}, -90).state["frees"] = "door";
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"pull", "open"});
    CHECK(prop_at(played, "lever.object").is("pulled"));
    CHECK_FALSE(prop_at(played, "door").is("locked"));

    scene::write_file(folder.path / "lever.pddl", "(define (domain lever)\n (:action pull :effect (puled)))");
    CHECK(contains(refusal([&] { director::perform(scene); }),
                   "lever.pddl:2:25: there is no predicate \"puled\""));
    scene.props[1].kind = "dor";
    CHECK(contains(refusal([&] { director::perform(scene); }), "did you mean \"door\"?"));
}

TEST_CASE("in 200 random sets, nobody goes into a wall, a closed door, a prop or another actor", "[slow]") {
    std::mt19937 random(12);
    int performed = 0;
    for (int round = 0; round < 200; ++round) {
        scene::Scene scene{.rooms = {room("a", -5, -3, 0, 3), room("b", 0, -3, 5, 3)}};
        add_prop(scene, "door", {0, 0, uniform(random, -1.5, 1.5)}, random() % 2 == 0 ? 90 : -90)
            .state["open"] = random() % 3 == 0;
        Points taken{scene.props[0].at};
        const auto somewhere = [&](double room_around) {
            for (;;) {
                const Vec3 place((random() % 2 == 0 ? 1 : -1) * uniform(random, 0.8, 4.3), 0,
                                 uniform(random, -2.3, 2.3));
                if (std::ranges::all_of(
                        taken, [&](const Vec3& other) { return (place - other).norm() > room_around; }))
                    return taken.emplace_back(place);
            }
        };
        const Words kinds{"table", "crate", "chair", "drum", "block"};
        for (auto count = 1 + random() % 3; count > 0; --count)
            add_prop(scene, kinds[random() % kinds.size()], somewhere(1.9), uniform(random, 0, 360));
        for (auto count = 1 + random() % 3; count > 0; --count) {
            const std::string id = std::to_string(count);
            scene.actors.push_back({.id = "a" + id, .at = somewhere(1.2), .facing = uniform(random, 0, 360)});
            const Vec3 end = random() % 5 == 0 ? scene.props.back().at : somewhere(1.2);
            scene.strokes.push_back(
                {.id = "s" + id,
                 .points = {
                     scene.actors.back().at, {uniform(random, -4, 4), 0, uniform(random, -2, 2)}, end}});
        }
        const Played played(scene);
        const Finding worst = deepest_trunk(played);
        CAPTURE(round, worst.what);
        CHECK(worst.metres <= 0.05);  // a neck that leans into a doorway passes nearer than the hips
        CHECK(deepest_joint(played).metres <= 0.05);
        for (const director::Step& step : played.steps) {
            if (step.action == "open") CHECK(gap_at_the_handle(played, step) < 0.02);
        }
        performed += scene::has_errors(played.diagnostics) ? 0 : 1;
    }
    WARN(performed << " of 200 are performed whole");
    CHECK(performed > 160);
}
