#include "app/studio/editing/party.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

scene::Scene with_company(scene::Scene scene, const Points& places) {
    for (const Vec3& at : places)
        scene.actors.push_back({.id = "p" + std::to_string(scene.actors.size()), .at = at});
    return scene;
}

/// Ada leads all but the last `staying` of the actors.
PartyPath lead(scene::Scene& scene, const Points& ink, const scene::Anchor& from = {"ada"},
               std::size_t staying = 0) {
    const Played before(scene);
    std::vector<std::string> selected;
    for (std::size_t i = 0; i + staying < scene.actors.size(); ++i) selected.push_back(scene.actors[i].id);
    const scene::Stroke stroke{.points = ink, .on = {{from, scene::Part::feet}}};
    return add_party_path(scene, before.tree, before.stage, stroke,
                          followers_of({scene, before, {}}, selected, stroke),
                          [](const scene::Scene& tried) { return director::perform(tried); });
}

double miss_of(const Played& played, std::size_t actor, const Vec3& place) {
    return (played.endings[actor].mark.at - place).norm();
}

void check_that_all_have_room(const Played& played) {
    for (std::size_t actor = 0; actor < played.endings.size(); ++actor) {
        const Vec3& at = played.endings[actor].mark.at;
        for (const scene::Solid& solid : played.stage.set.solids->all) {
            if (solid.block.base.at.y() < 1.5) CHECK(solid.offset_on_plan(at).norm() > 0.25);
        }
        for (std::size_t other = 0; other < actor; ++other) CHECK(miss_of(played, other, at) > 0.6);
    }
}

}  // namespace

TEST_CASE("a formation turns with its path, and sets off and arrives as one") {
    scene::Scene scene = with_company(sketch({}), {{1, 0, 0}, {-1, 0, -1}});
    lead(scene, {{0, 0, 0}, {0, 0, 2}, {0, 0, 4}, {0.6, 0, 5.4}, {2, 0, 6}, {4, 0, 6}, {6, 0, 6}});
    const Played played = cleanly(scene);
    REQUIRE(played.actions() == Words{"walk", "walk", "walk"});
    CHECK(miss_of(played, 0, {6, 0, 6}) < 0.05);
    CHECK(miss_of(played, 1, {6, 0, 5}) < 0.15);
    CHECK(miss_of(played, 2, {5, 0, 7}) < 0.35);
    for (const director::Step& step : played.steps) {
        CHECK(step.start == Approx(played.steps[0].start).margin(0.02));
        CHECK(step.end == Approx(played.steps[0].end).margin(0.02));
    }
}

TEST_CASE("one who walks behind does not end in a meeting that turns the leader round") {
    scene::Scene scene = with_company(sketch({}), {{0, 0, -0.9}, {0, 0, 0.9}});
    lead(scene, forward(0, 5));
    const Played played = cleanly(scene);
    CHECK(played.tree.meetings.empty());
    for (const director::Ending& ending : played.endings) CHECK(std::cos(ending.mark.facing) > 0.9);
}

TEST_CASE("a formation goes through a door in single file, and spreads out again") {
    scene::Scene scene = with_company(two_rooms({}), {{1.2, 0, -1}, {-1.2, 0, -1}});
    scene.actors[0].at.z() = -1;
    scene.props[0].state["open"] = GENERATE(true, false);
    lead(scene, forward(-1, 5.5));
    for (const scene::Stroke& stroke : scene.strokes) {
        if (!stroke.points.empty()) CHECK(scene::Curve(stroke.points).nearest({0, 0, 2}).distance < 0.2);
    }
    const Played played = cleanly(scene);
    CHECK(miss_of(played, 1, {1.2, 0, 5.5}) < 0.1);
    CHECK(miss_of(played, 2, {-1.2, 0, 5.5}) < 0.1);
    CHECK(nearest_hips(played).metres > 0.36);
}

TEST_CASE("nobody ends in a wall, a prop or a bystander") {
    scene::Scene scene =
        with_company(sketch({}), {{-1, 0, 0}, {-2, 0, 0}, {1, 0, 0}, {0, 0, 1.5}, {-2, 0, 6.2}});
    scene.rooms = {room("hall", -3, -2, 3, 7)};
    add_prop(scene, "table", {1.3, 0, 6});
    CHECK(lead(scene, forward(0, 6.2), {"ada"}, 1).left_behind.empty());
    const Played played = cleanly(scene);
    check_that_all_have_room(played);
    for (const director::Ending& ending : played.endings) CHECK(std::abs(ending.mark.at.z() - 5) < 1.8);
    CHECK(miss_of(played, 5, {-2, 0, 6.2}) < 0.01);
}

TEST_CASE("all jump where the leader does") {
    scene::Scene scene = with_company(sketch({}), {{1.2, 0, 0}});
    lead(scene, GENERATE(arch(0, 1.5, 0.5), forward(0, 2) + arch(2, 3.5, 0.5) + forward(3.5, 6)));
    const Played played = cleanly(scene);
    CHECK(played.tree.readings[1].label == played.tree.readings[0].label);
    CHECK(miss_of(played, 1, played.endings[0].mark.at + Vec3(1.2, 0, 0)) < 0.1);
}

TEST_CASE("all sneak behind a leader whose path wiggles") {
    scene::Scene scene = with_company(sketch({}), {{1.2, 0, 0}});
    lead(scene, traced(120, [](double u) { return Vec3(0.09 * std::sin(16 * pi * u), 0, 3 * u); }));
    CHECK(cleanly(scene).actions() == Words{"sneak", "sneak"});
}

TEST_CASE("a second path from the same figure replaces everybody's, and one from its end goes on") {
    scene::Scene scene = with_company(sketch({}), {{1, 0, 0}});
    lead(scene, forward(0, 3));
    lead(scene, forward(0, 5));
    CHECK(scene.strokes.size() == 4);
    CHECK(miss_of(cleanly(scene), 1, {1, 0, 5}) < 0.05);
    lead(scene, forward(5, 8), {"s1", 1});
    CHECK(miss_of(cleanly(scene), 1, {1, 0, 8}) < 0.05);
}

TEST_CASE("parties of any shape find room at the end of any path", "[slow]") {
    std::mt19937 random(GENERATE(range(1, 41)));
    Points places;
    while (places.size() < 3) {
        const Vec3 at(uniform(random, -2.4, 2.4), 0, uniform(random, -1.5, 1));
        if (std::ranges::all_of(places + Points{{0, 0, 0}},
                                [&](const Vec3& it) { return (it - at).norm() > 0.8; }))
            places.push_back(at);
    }
    scene::Scene scene = with_company(two_rooms({}), places);
    add_prop(scene, "crate", {uniform(random, 1, 2.4), 0, uniform(random, 4, 6)});
    const PartyPath added = lead(
        scene, {{0, 0, 0}, {0, 0, 2}, {0, 0, 3}, {uniform(random, -2.5, 0), 0, uniform(random, 4, 6.5)}});
    CHECK(added.left_behind.empty());
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    double nearest_wall = HUGE_VAL;
    for (const grammar::Motion& motion : played.tree.motions) {
        for (const Vec3& point : motion.curve.samples(0.05)) {
            for (const scene::Block& wall : played.stage.set.walls)
                nearest_wall = std::min(nearest_wall, wall.distance(point + Vec3::UnitY()));
        }
    }
    CHECK(nearest_wall > 0.27);
    CHECK(deepest_trunk(played).metres < 0.1);  // a shoulder may brush the jamb in the queue
    check_that_all_have_room(played);
    CHECK(played.tree.meetings.empty());
}
