#include "scene/takes.h"

#include "scene/limits.h"
#include "scene/scene_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::scene;
using namespace cueline::test;

TEST_CASE("takes are kept, switched, renamed and deleted, and no work is lost") {
    Scene scene{.actors = {{.id = "ada"}}, .folder = "here"};
    keep_take(scene, "First");
    scene.actors[0].facing = 90;
    CHECK(switch_take(scene, "First") == "Take 2");
    CHECK(scene.take == "First");
    CHECK(scene.folder == "here");
    CHECK(scene.actors[0].facing == 0);
    REQUIRE(scene.takes.size() == 1);
    CHECK(scene.takes[0].scene->actors[0].facing == 90);

    const Scene before = scene;
    CHECK_THROWS_AS(rename_take(scene, "Take 2", "First"), std::invalid_argument);
    CHECK_THROWS_AS(keep_take(scene, " "), std::invalid_argument);
    CHECK_THROWS_AS(switch_take(scene, "None"), std::invalid_argument);
    CHECK(scene == before);

    rename_take(scene, "Take 2", "Turned \"so\"");
    scene.folder.clear();
    CHECK(read_scene(write_scene(scene), "x").scene == scene);

    keep_take(scene, "First");
    CHECK(!scene.take);
    CHECK(switch_take(scene, "Turned \"so\"") == "First");
    CHECK(scene.takes.size() == 1);
    delete_take(scene, "First");
    CHECK(scene.takes.empty());
    CHECK(scene.actors[0].facing == 90);

    while (scene.takes.size() < limits::takes) keep_take(scene, fresh_take_name(scene));
    CHECK_THROWS_AS(keep_take(scene, "More"), std::invalid_argument);
}

TEST_CASE("an older scene's own note on takes is kept, even once it has takes") {
    const std::string note = GENERATE(
        R"("take": 3)", R"("take": {"n":3})", R"("takes": 3)", R"("takes": "two")", R"("takes": ["one"])",
        R"("takes": [1,{"name":"one","scene":{"cueline":1}}])", R"("takes": {"name":"one","scene":"12A"})");
    auto [scene, warnings] = read_scene(R"({"cueline": 1, "seed": 2, )" + note + "}", "x");
    CHECK(scene.seed == 2);
    CHECK(warnings.size() == 1);
    CHECK(contains(write_scene(scene), note));
    keep_take(scene, "First");
    scene.seed = 3;
    switch_take(scene, "First");
    CHECK(contains(write_scene(read_scene(write_scene(scene), "x").scene),
                   "_note" + note.substr(note.find("\":"))));
}

TEST_CASE("an older scene's list of slates is no list of takes") {
    const auto [scene, warnings] = read_scene(
        R"({"cueline": 1, "take": "good", "takes": [{"name": "a", "scene": {"number": 12}}]})", "x");
    CHECK(scene.takes.empty());
    CHECK(contains(write_scene(scene), R"("take": "good")"));
    CHECK(contains(write_scene(scene), R"({"name":"a","scene":{"number":12}})"));
}

TEST_CASE("a fault in a take is told where it stands") {
    const auto of = [](std::string_view takes) {
        return refusal([&] {
            read_scene(
                fmt::format(R"({{"cueline": 1, "take": "b", "actors": [{{"id": "ada", "at": [0, 0, 0]}}],
                "takes": [{}]}})",
                            takes),
                "x");
        });
    };
    CHECK(contains(of(R"({"name": "b", "scene": {"cueline": 1}})"),
                   R"(takes[0].name: two takes are called "b")"));
    CHECK(contains(of(R"({"scene": {"cueline": 1}})"), R"("name" is missing)"));
    CHECK(contains(of(R"({"name": "a", "scene": {"cueline": 1, "take": "c"}})"),
                   "takes[0].scene.take: a kept"));
    CHECK(contains(of(R"({"name": "a", "scene": {"cueline": 1, "keys": [{"id": "k", "of": "ada"}]}})"),
                   R"(takes[0].scene.keys[0].of: "ada" is not the id)"));
}
