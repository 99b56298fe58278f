// Every built-in kind and ready set, as its file gives it; and what windows, sofas and grounds do besides.
#include "planner/objects/kinds.h"

#include <fmt/format.h>

#include "director/load/ready_sets.h"
#include "scene/files.h"
#include "scene/polygon.h"
#include "scene/set_meshes.h"
#include "scene/text.h"
#include "tests/support/busy_scenes.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// The prop is 3 m ahead of Ada at its usual height, and in the state in which that verb has work to do.
scene::Scene ready_for(const scene::Kind& kind, const scene::Kind::Use& use) {
    scene::Scene scene = sketch({});
    const bool needs_a_table = kind.is("tabletop") || kind.is("portable");
    const Vec3 at(0, needs_a_table ? 0.75 : kind.elevation, 3 + kind.size.z() / 2);
    scene::Prop& prop = add_prop(scene, kind.name, at, 180);
    if (const auto effect = use.effect()) prop.state[effect->first] = !effect->second;
    if (prop.state.contains("locked")) add_prop(scene, "key", {1, 0, 1}).state["opens"] = kind.name;
    if (needs_a_table) add_prop(scene, "table", {0, 0, 3.35});
    return scene;
}

void check_use(const scene::Scene& scene, const scene::Kind::Use& use) {
    const Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    const auto step = std::ranges::find(played.steps, use.verb, &director::Step::action);
    REQUIRE(step != played.steps.end());
    CHECK(step->target == scene.props[0].id);
    const scene::PropPose end = prop_at(played, scene.props[0].id);
    const scene::Block bounds = played.stage.set.props[0].bounds(end);
    const Vec3 hips = played.last(joint::hips);
    if (const auto effect = use.effect()) CHECK(end.is(effect->first) == effect->second);
    if (use.goal == "(holds ?a ?x)") CHECK(end.parent);
    if (!use.posture.empty()) CHECK(bounds.offset_on_plan(hips).isZero());
    if (use.repeats) CHECK(bounds.offset_on_plan(hips).norm() < 1.3);
    const Finding deepest = deepest_joint(played);
    CAPTURE(deepest.what);
    CHECK(deepest.metres < 0.03);
}

scene::Scene sitting_room() {
    scene::Scene scene = with_bob(sketch({}), {1.5, 0, 0});
    scene.actors.push_back({.id = "cleo", .at = {-1.5, 0, 0}});
    add_prop(scene, "sofa", {0, 0, 3}, 180);
    return scene;
}

double area_in(const scene::Mesh& mesh) {
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        area += (mesh.positions[b] - mesh.positions[a]).cross(mesh.positions[c] - mesh.positions[a]).y() / 2;
    return area;
}

/// What the triangles enclose, if they are closed and face outward.
double volume_in(const scene::Mesh& mesh) {
    double volume = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        volume += mesh.positions[a].dot(mesh.positions[b].cross(mesh.positions[c])) / 6;
    return volume;
}

/// A prop 2 m each way, whose kind has those keys too.
scene::StagedProp prop_with(const std::string& keys) {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "thing.object", R"({"size": [2, 2, 2], )" + keys + "}");
    scene::Scene scene{.folder = folder.path};
    add_prop(scene, "thing", Vec3::Zero());
    return Played(scene).stage.set.props.at(0);
}

}  // namespace

TEST_CASE("every verb of every kind is done when it is said, and when it is pinned on a path") {
    for (const auto& [name, kind] : planner::built_in_kinds()) {
        for (const scene::Kind::Use& use : kind->uses) {
            INFO(use.verb << " " << name);
            scene::Scene told = ready_for(*kind, use);
            scene::Scene drawn = told;
            add_direction(told, "ada", scene::spoken(fmt::format("{} the {}", use.verb, name)));
            check_use(told, use);
            INFO("drawn");
            drawn.strokes = {{.id = "s1", .points = forward(0, 3), .as = use.verb, .target = name}};
            check_use(drawn, use);
        }
    }
}

TEST_CASE("every kind is offered in some group, and every piece has faces with normals") {
    for (const auto& [name, kind] : planner::built_in_kinds()) {
        CAPTURE(name);
        // An item is only what a model or a piece of furniture is used as.
        CHECK(kind->groups.empty() == (kind->pieces.empty() || kind->is("level") || name == "item"));
        const auto look = scene::look_of({.kind = kind, .size = kind->size});
        for (const scene::Mesh& mesh : look->fixed) {
            CHECK(volume_in(mesh) > 0);
            CHECK(std::ranges::all_of(mesh.normals,
                                      [](const auto& it) { return std::abs(it.norm() - 1) < 1e-3; }));
        }
    }
}

TEST_CASE("each shape of piece encloses what it should") {
    const auto [keys, volume] = GENERATE(
        table<std::string, double>({{R"("round": 0)", 4},
                                    {R"("round": 0.2)", 4 - 0.04 * (4 - pi) * 3.8 - 0.008 * (8 - 4 * pi / 3)},
                                    {R"("taper": 0)", 4.0 / 3},
                                    {R"("taper": [0, 1], "turn": [10, 20, 30])", 2},
                                    {R"("shape": "cylinder")", pi},
                                    {R"("shape": "cylinder", "taper": 0)", pi / 3},
                                    {R"("shape": "ball")", 2 * pi / 3},
                                    {R"("shape": "ring")", pi * pi / 4},
                                    {R"("shape": "bowl", "round": 0.1)", pi * (1 - 0.81 * 0.9)},
                                    {R"("mirror": "xz")", 16},
                                    {R"("repeat": {"over": [2, 0, 1], "every": [0.9, 0, 1]})", 24}}));
    CAPTURE(keys);
    const scene::StagedProp prop =
        prop_with(R"("details": [{"from": [-0.5, 0, -0.5], "to": [0.5, 0.5, 0.5], )" + keys + "}]");
    CHECK(volume_in(look_of(prop)->fixed.at(0)) == Approx(volume).epsilon(0.08));
}

TEST_CASE("an older kind's own keys may have the names of the newer ones") {
    const scene::StagedProp prop = prop_with(R"("details": ["oak"], "groups": 3, "elevation": "north",
        "pieces": [{"from": [0, 0, 0], "to": [1, 1, 1], "round": true, "shade": "dark", "repeat": 2}])");
    CHECK(volume_in(look_of(prop)->fixed.at(0)) == Approx(8));
}

TEST_CASE("the ready sets are used in plain English") {
    const auto [set, text, verb, target] = GENERATE(table<std::string, std::string, std::string, std::string>(
        {{"kitchen", "open the fridge", "open", "fridge"},
         {"kitchen", "wash your hands", "wash", "sink"},
         {"kitchen", "cook", "cook", "stove"},
         {"kitchen", "put the cup in the fridge", "release", "cup"},
         {"Living room", "sit on the couch", "sit", "sofa"},
         {"living_room", "lie down on the sofa", "lie", "sofa"},
         {"living_room", "turn the television on", "switch_on", "tv"},
         {"bedroom", "look out of the window", "look_out", "window"},
         {"bedroom", "look in the mirror", "groom", "mirror"},
         {"bedroom", "switch off the bedside lamp", "switch_off", "table_lamp"},
         {"office", "sit on office chair 1 and type", "type", "computer1"},
         {"classroom", "write on the blackboard", "write", "blackboard"},
         {"street", "knock on building 2", "knock", "building2"},
         {"park", "lean against tree 1", "lean_against", "tree1"},
         {"kitchen", "sit on the stool", "sit", "stool"},
         {"living_room", "switch off the lamp", "switch_off", "lamp"},
         {"park", "smell flower bed 1", "smell", "flower_bed1"}}));
    CAPTURE(set, text);
    scene::Scene scene = director::ready_set(set).value();
    scene.actors = {{.id = "ada", .at = {-0.1, 0, 0}}};
    add_direction(scene, "ada", text);
    const Played played(scene);
    for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
    CHECK(std::ranges::any_of(played.steps, [&, verb = verb, target = target](const director::Step& step) {
        return step.action == verb && step.target == target;
    }));
}

TEST_CASE("in every ready set, one can get to each prop and use it") {
    CHECK(director::ready_set_names() ==
          Words{"bedroom", "classroom", "kitchen", "living_room", "office", "park", "street"});
    CHECK_FALSE(director::ready_set("dungeon"));
    for (const std::string& name : director::ready_set_names()) {
        scene::Scene scene = director::ready_set(name).value();
        scene.actors = {{.id = "ada"}};
        for (const scene::StagedProp& prop : cleanly(scene).stage.set.props) {
            if (prop.kind->uses.empty()) continue;
            INFO(prop.id << " in the " << name);
            const auto is_to_do = [&](const scene::Kind::Use& it) {
                return !it.effect() || prop.start.is(it.effect()->first) != it.effect()->second;
            };
            const std::string verb = std::ranges::find_if(prop.kind->uses, is_to_do)->verb;
            scene.directions.clear();
            add_direction(scene, "ada", scene::spoken(verb + " " + prop.id));
            const Played played(scene);
            for (const scene::Diagnostic& each : played.diagnostics) FAIL_CHECK(each.message);
            CHECK(std::ranges::count(played.actions(), verb) == 1);
        }
    }
}

TEST_CASE("a verb with no goal is done as often as it is asked for") {
    scene::Scene scene = sketch({});
    add_prop(scene, "blackboard", {0, 0.9, 2}, 180);
    add_direction(scene, "ada", "write on the board, write on the board and wipe the board");
    const Played played = cleanly(scene);
    REQUIRE(deeds(played) == Words{"write", "write", "wipe"});
    CHECK(prop_at(played, "blackboard", played.steps.back().start).is("written"));
    CHECK_FALSE(prop_at(played, "blackboard").is("written"));
}

TEST_CASE("three share a sofa, and one who lies on it has it all") {
    scene::Scene scene = sitting_room();
    SECTION("sitting") {
        const bool starts_there = GENERATE(false, true);
        for (scene::Actor& actor : scene.actors) {
            if (starts_there) actor.starts.on = "sofa";
            add_direction(scene, actor.id, "sit on the sofa");
        }
        const Played played = cleanly(scene);
        for (const std::size_t actor : {0, 1, 2}) CHECK(played.last(joint::hips, actor).y() < 0.65);
        CHECK(nearest_hips(played).metres > 0.5);
    }
    SECTION("lying") {
        scene.actors[0].starts = {.posture = "lie", .on = "sofa"};
        add_direction(scene, "bob", "sit on the sofa");
        const Played played(scene);
        CHECK(std::abs(played.last(joint::head).x() - played.last(joint::left_foot).x()) > 1.3);
        REQUIRE(played.diagnostics.size() == 1);
        CHECK(played.diagnostics[0].message.ends_with("the sofa is taken"));
    }
}

TEST_CASE("a window cuts a hole that can be seen through, and not walked through even when it is open") {
    scene::Scene scene = sketch({});
    scene.rooms = {room("room", -2, -2, 2, 2)};
    scene::Prop& window = add_prop(scene, "window", {0, GENERATE(0.0, 0.92), 1.8});
    window.state["open"] = true;
    const bool reaches_the_floor = window.at.y() == 0 && GENERATE(false, true);
    if (reaches_the_floor) window.size = Vec3(1.3, 2.2, 0.1);
    const scene::Set set = cleanly(scene).stage.set;
    const auto is_walled = [&](const Vec3& at) {
        return std::ranges::any_of(set.walls,
                                   [&](const scene::Block& wall) { return wall.distance(at) == 0; });
    };
    CHECK_FALSE(is_walled({0, 1.5, 2}));
    CHECK(is_walled({0, 0.5, 2}) != reaches_the_floor);
    CHECK(is_walled({0, 2.4, 2}));
    CHECK(is_walled({0.7, 1.5, 2}));
    CHECK(set.floor_at({0, 1, 2}) == 0);
    scene.strokes = sketch({forward(0, 4)}).strokes;
    const Played played(scene);
    CHECK(scene::has_errors(played.diagnostics));
    CHECK(played.last(joint::hips).z() < 2);
}

TEST_CASE("each side of a wall has the colour of the room that it faces") {
    const std::array<scene::Color, 3> colors{{{200, 0, 0}, {0, 200, 0}, {0, 0, 200}}};
    std::vector rooms{room("hall", 0, 0, 6, 2), room("left", 0, 2, 2, 5), room("right", 2, 2, 5, 5)};
    for (std::size_t i = 0; i < 3; ++i) rooms[i].wall_color = colors[i];
    const scene::Set set = scene::build_set(rooms, {});
    for (const scene::Block& wall : set.walls) {
        for (const scene::Mesh& mesh : painted_wall(set, wall, 0, wall.size.y())) {
            for (const auto& [a, b, c] : mesh.triangles) {
                if (mesh.normals[a].y() != 0) continue;
                const Vec3 before = ((mesh.positions[a] + mesh.positions[b] + mesh.positions[c]) / 3 +
                                     0.02F * mesh.normals[a])
                                        .cast<double>();
                if (std::ranges::any_of(set.walls, [&](const auto& it) { return it.distance(before) == 0; }))
                    continue;
                const auto faced = std::ranges::find_if(
                    rooms, [&](const auto& it) { return scene::encloses(it.outline, before); });
                CHECK(mesh.material.color == (faced == rooms.end() ? scene::plaster : *faced->wall_color));
            }
        }
    }
}

TEST_CASE("a ground of any pattern covers its outline once, and the smaller of two is on top") {
    const auto ground = scene::Ground(GENERATE(range(std::size_t(0), scene::count_of<scene::Ground>)));
    const double scale = GENERATE(1.0, 200.0);
    scene::Room lawn{
        .id = "lawn", .outline = {{0, 0}, {7, 1}, {6, 5}, {3, 2}, {-1, 4}}, .walls = false, .ground = ground};
    for (scene::Vec2& corner : lawn.outline) corner *= scale;
    const scene::Meshes floors = floor_meshes(scene::build_set({room("hut", 1, 1, 2, 2), lawn}, {}));
    CHECK(area_in(floors[1]) == Approx(scene::area_of(lawn.outline)).epsilon(1e-3));
    CHECK(floors[1].triangles.size() < 10'000);
    CHECK(floors[0].positions[0].y() > floors[1].positions[0].y());
}

TEST_CASE("grounds and colours are saved, and an older scene's own \"ground\" is kept") {
    const scene::Scene kitchen = director::ready_set("kitchen").value();
    REQUIRE(kitchen.rooms[0].ground == scene::Ground::tiles);
    CHECK(scene::read_scene(write_scene(kitchen), "kitchen").scene == kitchen);
    const scene::Scene old =
        scene::read_scene(R"({"cueline": 1, "ground": "muddy", "ground_color": 3})", "old").scene;
    CHECK(old.foreign.size() == 2);
}
