#include <utility>

#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

namespace cueline::test {
namespace {

using director::Step;

bool orders(const Step& step) {
    return step.action == "ask" && step.because.starts_with("order");
}

void check_service(const Played& played) {
    for (const Step& order : played.steps) {
        if (!orders(order) || order.start > 240) continue;
        CAPTURE(order.actor, order.start);
        const auto next = std::ranges::find_if(played.steps, [&](const Step& step) {
            return step.actor == order.actor && step.start > order.start &&
                   (orders(step) || step.action == "grasp");
        });
        REQUIRE(next != played.steps.end());
        CHECK(next->action == "grasp");
        CHECK(!prop_at(played, *next->target, next->end).is("empty"));
    }
    CHECK(std::ranges::count_if(played.steps, orders) >= 8);
    for (const std::string action : {"fill", "sit", "look"})
        CHECK(std::ranges::count(played.actions(), action) > 0);
}

void check_nothing_is_used_twice(const Played& played) {
    std::map<std::string, std::size_t> users;
    std::map<std::pair<std::size_t, std::size_t>, double> busy_until;
    std::map<std::size_t, std::string> seats;
    bool is_shared = false;
    for (const Step& step : played.steps) {
        for (std::size_t limb = 0; limb < step.limbs.size(); ++limb) {
            if (step.limbs[limb])
                is_shared |= std::exchange(busy_until[{step.actor, limb}], step.end) > step.start + 1e-6;
        }
        if (step.action == "grasp" || step.action == "sit")
            is_shared |= !users.emplace(*step.target, step.actor).second;
        if (step.action == "release") is_shared |= users.erase(*step.target) == 0;
        if (step.action == "sit") seats[step.actor] = *step.target;
        if (step.action == "stand") users.erase(seats[step.actor]);
    }
    CHECK(!is_shared);
}

/// No glass is ever anywhere but where it was a moment before, give or take a carry.
void check_glasses(const Played& played) {
    double leap = 0;
    for (const Step& step : played.steps) {
        if (step.action != "grasp" && step.action != "release") continue;
        for (double time = step.start; time < step.end; time += 0.1)
            leap = std::max(leap, (prop_at(played, *step.target, time + 0.1).mark.at -
                                   prop_at(played, *step.target, time).mark.at)
                                      .norm());
    }
    CHECK(leap < 0.3);
}

TEST_CASE("the bar runs itself, whatever the seed", "[slow]") {
    scene::Scene scene = example("bar");
    scene.seed = GENERATE(range(0, 50));
    CAPTURE(scene.seed);
    const Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    check_service(played);
    check_nothing_is_used_twice(played);
    check_glasses(played);
}

TEST_CASE("a stroke takes a customer over, and the role goes on afterwards") {
    scene::Scene scene = example("bar");
    scene.duration = 120;
    const double time = GENERATE(3.0, 30.0);
    const Vec3 at = scene::level(Played(scene).at(joint::hips, time, 3));
    scene.strokes.push_back({.id = "s1",
                             .points = line(at, {-2, 0, 3.5}),
                             .on = {{{"cleo"}, scene::Part::feet}},
                             .when = {{time, at, 180}}});
    const Played played(scene);
    const Step& drawn = played.step("s1");
    CHECK(drawn.start == Approx(time + 1.5).margin(1.6));
    CHECK((scene::level(played.at(joint::hips, drawn.end, 3)) - Vec3(-2, 0, 3.5)).norm() < 0.2);
    CHECK(std::ranges::any_of(played.steps, [&](const Step& step) {
        return step.actor == 3 && step.start > drawn.end && step.action == "drink";
    }));
}

TEST_CASE("a role is a file that may extend another, and its faults are placed") {
    const TemporaryFolder folder;
    scene::Scene scene = sketch({});
    scene.folder = folder.path;
    scene.duration = 10;
    scene.actors[0].role = "guard";
    add_prop(scene, "door", {0, 0, 2}, 180).state["open"] = true;
    const auto with = [&](const std::string& test) {
        scene::write_file(folder.path / "guard.role",
                          R"({"extends": "person", "duties": {"stroll": false, "look around": false,
            "shut": {"when": ["called ?d door", ")" +
                              test + R"("], "do": ["close ?d", "nod"]}}})");
        return Played(scene);
    };
    CHECK(deeds(with("is ?d open")) == Words{"close", "nod"});
    CHECK_THROWS_WITH(with("iz ?d open"),
                      Catch::Contains("guard.role:2:") && Catch::Contains("\"iz\" is not a test"));
}

}  // namespace
}  // namespace cueline::test
