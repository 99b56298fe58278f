// Moving, copying and pasting several entries at once.
#include "app/studio/editing/copying.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/group_move.h"
#include "app/studio/editing/pasting.h"
#include "app/studio/editing/selecting.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

std::string copy_of(const scene::Scene& scene, const Words& ids) {
    return copy_entries(scene, Played(scene), ids).text;
}

/// What is pasted has to leave a scene that can be saved and opened again.
Pasted paste_into(scene::Scene& scene, const std::string& text, std::optional<std::size_t> onto = {}) {
    Pasted pasted = paste_entries(scene, Played(scene), text, onto);
    CHECK(scene::read_scene(scene::write_scene(scene), "pasted").diagnostics.empty());
    return pasted;
}

Words deeds_of_actor(const Played& played, std::size_t actor) {
    Words words;
    for (const director::Step& step : played.steps) {
        if (step.actor == actor && !step.is_inserted()) words.push_back(step.action);
    }
    return words;
}

}  // namespace

TEST_CASE("a whole example that is moved, or pasted into an empty scene, plays as it did") {
    for (const char* name : {"meet", "kitchen", "film", "chase", "duel", "lightswitch", "gallery", "crowd",
                             "checkpoint", "sketches/run", "sketches/wave_while_walking"}) {
        CAPTURE(name);
        const scene::Scene first = example(name);
        const Played before(first);
        const auto check = [&](const scene::Scene& scene, const Vec3& shift) {
            const Played after(scene);
            CHECK(after.diagnostics.size() == before.diagnostics.size());
            for (std::size_t actor = 0; actor < first.actors.size(); ++actor) {
                CHECK(deeds_of_actor(after, actor) == deeds_of_actor(before, actor));
                CHECK((after.endings[actor].mark.at - before.endings[actor].mark.at - shift).norm() < 0.1);
            }
        };
        const Vec3 shift(4.8, 0, -9.6);
        scene::Scene shifted = first;
        move_together(shifted, before, every_entry(first), shift);
        check(shifted, shift);

        scene::Scene empty{.seed = first.seed, .duration = first.duration};
        CHECK(paste_into(empty, copy_of(first, every_entry(first))).lost.empty());
        check(empty, Vec3::Zero());
    }
}

TEST_CASE("a table, the glass on it and the stroke that ends there each move once") {
    scene::Scene first = sketch({line(right_hand, {0, 0.8, 2})});
    test::add_prop(first, "table", {0, 0, 2});
    test::add_prop(first, "glass", {0, 0.75, 2});
    for (const Words& ids : {Words{"glass", "table"}, Words{"table", "glass", "s1"}}) {
        scene::Scene scene = first;
        move_together(scene, Played(first), ids, {1, 0, 0});
        CHECK(scene.props[0].at == Vec3(1, 0, 2));
        CHECK(scene.props[1].at == Vec3(1, 0.75, 2));
        CHECK(scene.strokes[0].points.front().isApprox(right_hand));
        CHECK(scene.strokes[0].points.back().isApprox(Vec3(1, 0.8, 2)));
    }
}

TEST_CASE("of the marks in a chain of paths, only those that are selected move") {
    scene::Scene scene =
        sketch({forward(0, 3), tick(1.5), forward(3, 6), wave_from(left_hand + Vec3(0, 0, 6))});
    const Played before(scene);
    move_together(scene, before, {"ada", "s1"}, {1, 0, 0});
    const Played after = cleanly(scene);
    CHECK(deeds_of_actor(after, 0) == deeds_of_actor(before, 0));
    CHECK(scene.strokes[0].points == line({1, 0, 0}, {1, 0, 3}));
    CHECK(scene.strokes[2].points == line({1, 0, 3}, {0, 0, 6}));
}

TEST_CASE("a second copy of a scene has names of its own, and plays beside the first") {
    scene::Scene scene = example("film");
    const Played before(scene);
    paste_into(scene, copy_of(scene, every_entry(scene)));
    const Played after(scene);
    CHECK(scene.actors[3].name == "Mara 2");
    CHECK(scene.directions[4].text.starts_with("MARA 2: Why"));
    CHECK(scene.cameras[3].look_at == decltype(scene::Camera::look_at)(scene.actors[3].id));
    for (std::size_t actor = 0; actor < 3; ++actor) {
        CHECK(deeds_of_actor(after, actor) == deeds_of_actor(before, actor));
        CHECK(deeds_of_actor(after, actor + 3) == deeds_of_actor(before, actor));
    }
    for (const scene::Diagnostic& each : after.diagnostics) CHECK(each.code == scene::Code::shot_never_seen);
}

TEST_CASE("what a copy refers to is kept where it is there, and is otherwise dropped by name") {
    scene::Scene kitchen = example("kitchen");
    const std::string tom = copy_of(kitchen, {"tom"});

    scene::Scene bare = sketch({});
    bare.actors[0].at = {9, 0, 9};
    const Pasted elsewhere = paste_into(bare, tom);
    CHECK(std::ranges::count(elsewhere.lost, "chair1") == 1);
    CHECK(elsewhere.left_out == 1);  // the cue to Rosa's despair
    CHECK(!bare.actors[1].starts.on);
    CHECK(bare.directions.size() == 3);

    const Played before(kitchen);
    remove_entries(kitchen, before, copy_entries(kitchen, before, {"tom"}).ids);
    CHECK(paste_into(kitchen, tom).lost.empty());
    CHECK(kitchen.actors[1].starts.on == "chair1");
    const Played after(kitchen);
    CHECK(deeds_of_actor(after, 1) == deeds_of_actor(before, 0));
    CHECK(after.step("despair").start == Approx(before.step("despair").start).margin(0.05));
}

TEST_CASE("a key whose anchor is left behind keeps its time") {
    const scene::Scene film = example("film");
    scene::Scene other{.actors = {{.id = "mara"}}, .directions = {{.id = "surprise", .text = "wave"}}};
    CHECK(paste_into(other, copy_of(film, {"k1"})).lost == Words{"a direction"});
    CHECK(std::get<double>(other.keys.at(0).at) == Approx(*Played(film).key_times[0]).margin(0.001));
}

TEST_CASE("strokes that are copied alone go on from where their actor, or another, is left") {
    scene::Scene scene = with_bob(sketch({forward(0, 3), tick(1.5)}), {4, 0, 0}, 90);
    const Words gait = deeds_of_actor(Played(scene), 0);
    const std::string path = copy_of(scene, {"s1"});
    paste_into(scene, path);
    paste_into(scene, path, 1);
    const Played played = cleanly(scene);
    CHECK((played.endings[0].mark.at - Vec3(0, 0, 6)).norm() < 0.02);
    CHECK((played.endings[1].mark.at - Vec3(7, 0, 0)).norm() < 0.02);
    CHECK(deeds_of_actor(played, 1) == gait);
}

TEST_CASE("a copy's files are found from another folder") {
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder.path / "a");
    std::filesystem::create_directories(folder.path / "b/c");
    std::filesystem::copy(source_dir() / "examples/actions", folder.path / "a/actions");
    std::filesystem::copy(source_dir() / "planner/objects/kinds/crate.object", folder.path / "a/tub.object");
    scene::write_file(folder.path / "a/idler.role", "{}");
    scene::Scene from = sketch({{head}});
    from.folder = folder.path / "a";
    from.actions = {"actions/pat.action", "actions/shrug.action"};
    from.strokes[0].as = "shrug";
    from.actors[0].role = "idler";
    from.actors[0].clips = {"walks.bvh"};
    test::add_prop(from, "tub", {3, 0, 0}).model = "tub.glb";

    scene::Scene to{.folder = folder.path / "b/c"};
    for (int times = 0; times < 2; ++times) paste_into(to, copy_of(from, {"ada", "tub"}));
    CHECK(to.actions == Words{"../../a/actions/shrug.action"});
    CHECK(to.actors[1].role == "../../a/idler");
    CHECK(to.actors[1].clips == Words{"../../a/walks.bvh"});
    CHECK(to.props[1].kind == "../../a/tub");
    CHECK(to.props[1].model == "../../a/tub.glb");
    CHECK(deeds_of_actor(Played(to), 1) == Words{"shrug"});
}

TEST_CASE("any part of any scene can be pasted into it, or into another") {
    std::mt19937 random(5);
    const std::array scenes{example("kitchen"), example("film"), example("chase"), example("lightswitch")};
    for (int round = 0; round < 24; ++round) {
        const scene::Scene& from = scenes[round % scenes.size()];
        scene::Scene to = scenes[random() % scenes.size()];
        Words ids = every_entry(from);
        std::erase_if(ids, [&, first = ids[random() % ids.size()]](const std::string& id) {
            return id != first && random() % 4 != 0;
        });
        CAPTURE(round, ids);
        const std::size_t had = every_entry(to).size();
        const Pasted pasted = paste_into(to, copy_of(from, ids));
        CHECK(every_entry(to).size() == had + pasted.ids.size());
        CHECK(pasted.ids.size() + pasted.left_out >= ids.size());
        CHECK_NOTHROW(Played(to));
    }
}
