#include "scene/scene_file.h"

#include <utility>

#include "scene/files.h"
#include "scene/text.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::scene;
using namespace cueline::test;

namespace {

const auto frozen = source_dir() / "tests/scene/frozen/version_1.cueline";

std::string complaint(std::string_view text) {
    return refusal([&] { read_scene(text, "x.cueline"); });
}

std::string with_actor(std::string_view rest) {
    return fmt::format(R"({{"cueline": 1, "actors": [{{"id": "a", "at": [0, 0, 0]}}], {}}})", rest);
}

}  // namespace

TEST_CASE("a scene in format 1 opens whole") {
    const auto [scene, warnings] = load_scene(frozen);
    CHECK(scene.seed == 7);
    CHECK(scene.actors[0].name == "Adélaïde");
    CHECK(scene.actors[0].color == Color{0xe8, 0x73, 0x4a});
    CHECK(scene.actors[1].height == 1.85);
    CHECK(scene.strokes[0].as == "march");
    CHECK(scene.strokes[0].times == std::vector{0.0, 0.4});
    CHECK(scene.strokes[1].on == Attachment{{"bob"}, Part::head});
    CHECK(scene.strokes[2].mode == CueMode::after);
    CHECK(scene.strokes[2].joins->front() == Anchor{"s1", 0.5});
    CHECK(scene.rooms[1].elevation == 0.5);
    CHECK(scene.props[0].hidden == std::vector<std::string>{"locked"});
    CHECK(scene.props[1].state.at("opens") == StateValue("door"));
    CHECK(scene.actors[0].voice.pitch == 1.2);
    CHECK(scene.directions[0].at == Moment(Anchor{"s1", 1}));
    CHECK(scene.strokes[0].forbid == std::vector<Veto>{{"open", "door"}, {"push"}});
    CHECK(scene.cameras[0].aspect == 2.39);
    CHECK(scene.shots[1].start == Moment(Anchor{"d1"}));
    CHECK(scene.keys[0].part == Part::left_hand);
    CHECK(scene.keys[2].turn == Vec3(0, 90, 0));
    CHECK(warnings.size() == 2);
    CHECK(write_scene(scene) == read_text(frozen));
}

TEST_CASE("a refusal names the file, the place and the cause") {
    CHECK(complaint(" \n") == "x.cueline:1:1: the file is empty");
    CHECK(complaint("{\"cueline\": 1,\n \"actors\": [") ==
          "x.cueline:2:13: the file ends too soon; it may be cut short");
    CHECK(contains(complaint("{\n  \"cueline\": 2}"),
                   "x.cueline:2:3: cueline: this scene is in format 2, from a newer"));
    CHECK(contains(complaint("{\"cueline\": 1 \"seed\": 1}"), "x.cueline:1:20: this is not valid JSON"));
    CHECK(contains(complaint("[]"), "expected an object"));
    CHECK(contains(complaint("{}"), "\"cueline\" is missing"));
    CHECK(contains(complaint(R"({"cueline": 1, "cueline": 1})"), "1:16: \"cueline\" is given twice"));
    CHECK(contains(complaint(std::string(5000, '[')), "nested more than"));

    CHECK(contains(
        complaint(with_actor(R"("rooms": [{"id": "r", "outline": [[0, 0], [2, 2], [2, 0], [0, 2]]}])")),
        "cross itself"));

    const auto stroke = [](std::string_view keys) {
        return complaint(with_actor(fmt::format(R"("strokes": [{{{}}}])", keys)));
    };
    CHECK(contains(stroke(R"("id": "a", "points": [[0, 0, 0]])"), "strokes[0].id: \"a\" is used twice"));
    CHECK(contains(stroke(R"("id": "s", "pionts": [])"), "is \"pionts\" a slip"));
    CHECK(contains(stroke(R"("id": "s", "points": [])"), "at least one point"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 0]])"), "strokes[0].points[0]: expected a point"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 1e30, 0]])"), "points[0][1]: expected a number from"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 1e999, 0]])"), "overflow"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 0, 0], [9000, 0, 0]])"), "the limit is 2000 m"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 0, 0]], "times": [1, 2])"), "2 times for 1 points"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 0, 0]], "actor": "b")"),
                   "not the id of an actor or a crowd; did you mean \"a\"?"));
    CHECK(contains(stroke(R"("id": "s", "points": [[0, 0, 0]], "pen": "Cue")"), "did you mean \"cue\"?"));
}

TEST_CASE("cameras, shots, keys and vetoes are checked where they stand") {
    const auto of = [](std::string_view rest) { return complaint(with_actor(rest)); };
    CHECK(contains(of(R"("cameras": [{"id": "c", "at": [0, 1, 3], "lens": 0}])"), "cameras[0].lens"));
    CHECK(contains(of(R"("cameras": [{"id": "c", "at": [0, 1, 3], "look_at": "b"}])"),
                   "cameras[0].look_at: \"b\" is not the id"));
    CHECK(contains(of(R"("shots": [{"id": "s", "camera": "a"}])"), "is not the id of a camera"));
    CHECK(contains(of(R"("keys": [{"id": "k", "of": "a", "joint": "Nek", "turn": [0, 0, 0]}])"),
                   "did you mean \"Neck\"?"));
    CHECK(contains(of(R"("keys": [{"id": "k", "of": "b", "joint": "Neck", "turn": [0, 0, 0]}])"),
                   "keys[0].of: \"b\" is not the id"));
    CHECK(contains(of(R"("keys": [{"id": "k", "of": "a", "part": "chest", "offset": [0, 0, 0]}])"),
                   "keys[0].part"));
    CHECK(contains(of(R"("keys": [{"id": "k", "of": "a", "part": "head"}])"), "\"offset\" is missing"));
    CHECK(contains(of(R"("directions": [{"id": "d", "text": "", "forbid": ["open gate"]}])"),
                   "forbid[0]: \"gate\" is not the id"));
    const Scene typed =
        read_scene(with_actor(R"("directions": [{"id": "d", "text": "", "forbid": ["ask a", "push", "a"]}])"),
                   "x")
            .scene;
    CHECK(typed.directions[0].forbid == std::vector<Veto>{{"ask", "a"}, {"push"}, {"", "a"}});
}

TEST_CASE("every truncation of a scene is refused") {
    const std::string text = read_text(frozen);
    for (std::size_t size = 0; size < text.rfind('}'); ++size)
        REQUIRE(complaint(text.substr(0, size)).starts_with("x.cueline:"));
}

TEST_CASE("a misspelt key is kept, with a warning that suggests the right one") {
    const auto [scene, warnings] = read_scene(with_actor(R"("strokse": 3)"), "x");
    REQUIRE(warnings.size() == 1);
    CHECK(contains(warnings[0].message, "did you mean \"strokes\"?"));
    CHECK(contains(write_scene(scene), "\"strokse\": 3"));
}

TEST_CASE("comments and trailing commas read as plain JSON does") {
    const Scene plain =
        read_scene(R"({"cueline": 1, "actors": [{"id": "a//b,]", "at": [1, 0, 2]}]})", "x").scene;
    const char* typed =
        "// mine\n{\"cueline\": 1, /* \" */ \"actors\": [{\"id\": \"a//b,]\", \"at\": [1, 0, 2,],}, // "
        "one\n],}";
    Scene read = read_scene(typed, "x").scene;
    CHECK(std::exchange(read.comments, {}).size() == 3);
    CHECK(read == plain);
    CHECK(contains(complaint(R"({"cueline": 1, "actors": [,]})"), "not valid JSON"));
}

TEST_CASE("a failed save leaves the old file whole, and says so") {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    const fs::path file = folder.path / "scene.cueline";
    write_file(file, "old");
    fs::permissions(file, fs::perms::owner_read);
    CHECK(contains(refusal([&] { save_scene({}, file); }), "the old file is unchanged"));
    CHECK(
        contains(refusal([&] { save_scene({}, folder.path / "none" / "x.cueline"); }), "cannot be written"));

    fs::permissions(file, fs::perms::owner_all);
    PendingFile(file).write("never committed");
    CHECK(read_text(file) == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("a save goes through a link") {
    const TemporaryFolder folder;
    write_file(folder.path / "real", "old");
    std::filesystem::create_symlink("real", folder.path / "link");
    write_file(folder.path / "link", "new");
    CHECK(read_text(folder.path / "real") == "new");
}
