#include "app/studio/editing/naming.h"

#include "app/studio/editing/outline.h"
#include "app/studio/editing/plain_messages.h"
#include "scene/entries.h"
#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// Its ids are spelt as actions are, or hold a space.
scene::Scene to_be_named() {
    return scene::read_scene(R"({"cueline": 1,
        "actors": [{"id": "ada", "name": "Ada", "at": [0, 0, 0]}, {"id": "bob", "name": "Bob", "at": [4, 0, 0]}],
        "props": [{"id": "table1", "kind": "table", "at": [-4, 0, 0]}, {"id": "chair1", "kind": "chair", "at": [-4, 0, 3]},
                  {"id": "chair2", "kind": "chair", "name": "kitchen chair", "at": [-4, 0, 5]}],
        "strokes": [{"id": "s2 b", "points": [[0, 0, 3], [0, 0, 6]]}, {"id": "walk", "points": [[0, 0, 0], [0, 0, 3]]},
                    {"id": "s2", "as": "wave", "points": [[4, 1, 0]], "on": {"of": "bob", "part": "left_hand"}},
                    {"id": "s9", "points": [[20, 5, 0], [21, 5, 0]]},
                    {"id": "c1", "pen": "cue", "joins": [{"of": "walk", "at": 1}, {"of": "s2", "at": 0}]}],
        "directions": [{"id": "d1", "text": "BOB: Où es-tu, Ada, que je ne te vois plus?", "at": 9}],
        "cameras": [{"id": "camera1", "at": [0, 2, 9]}],
        "shots": [{"id": "a", "camera": "camera1"}, {"id": "b", "camera": "camera1", "start": 1}],
        "keys": [{"id": "k1", "of": "ada", "part": "left_hand", "offset": [0, 0.1, 0]}]})",
                             "x")
        .scene;
}

}  // namespace

TEST_CASE("entries are named as an artist would") {
    const scene::Scene scene = to_be_named();
    const Played played(scene);
    const auto name = [&](std::string_view id) { return name_of_entry(scene, played, id); };
    CHECK(name("walk") == "Ada's walk");
    CHECK(name("s2 b") == "Ada's second walk");
    CHECK(name("c1") == "the cue from Ada's walk to Bob's wave");
    CHECK(name("s9") == "the grey stroke");
    CHECK(name("d1") == "Bob's line “Où es-tu, Ada, que je ne…”");
    CHECK(name("table1") == "the table");
    CHECK(name("chair1") == "chair 1");
    CHECK(name("chair2") == "the kitchen chair");
    CHECK(name("b") == "shot 2");
    CHECK(name("k1") == "the key on Ada's left hand");
    CHECK(name("gone") == "gone");
    CHECK(capitalised("élan") == "Élan");
}

TEST_CASE("a message has names for its ids, and its other words stay") {
    const scene::Scene scene = to_be_named();
    const Played played(scene);
    const auto plain = [&](std::string_view message) { return in_plain_words(scene, played, message); };
    CHECK(plain(R"(stroke "walk" is read as "walk", but)") == R"(Ada's walk is read as "walk", but)");
    CHECK(plain("stroke s2 b needs chair1; stroke s2, too") ==
          "Ada's second walk needs chair 1; Bob's wave, too");
    CHECK(plain(R"("walk" and "s2" run into each other)") == "Ada's walk and Bob's wave run into each other");
    CHECK(plain(R"(shot "a" is never seen: "b" starts)") == "shot 1 is never seen: shot 2 starts");
    CHECK(plain(R"(the moment "walk" in "s2")") == R"(the moment "walk" in Bob's wave)");
    for (const char* same :
         {R"(I don't see "table1" anywhere.)", R"(a ban on "walk")", "stroke s22", "no chair1.glb", "\"", ""})
        CHECK(plain(same) == same);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(in_plain_words(scene, played, played.diagnostics[0]).starts_with("The grey stroke is not read: "));
}

TEST_CASE("no reason and no line of an outline shows an id") {
    for (const std::filesystem::path& file : all_examples(true)) {
        const scene::Scene scene = scene::load_scene(file).scene;
        const Played played(scene);
        std::string said;
        for (const director::Step& step : played.steps)
            said += in_plain_words(scene, played, step.because) + "\n";
        const std::vector<OutlineLine> lines = outline_lines(played);
        CHECK(std::ranges::is_sorted(lines, {}, &OutlineLine::time));
        for (const OutlineLine& line : lines) {
            said += sentence_of(scene, played, line) + "\n";
            CHECK(scene::has_entry(scene, entry_of(scene, played, line)));
        }
        INFO(file << said);
        for (const scene::Stroke& stroke : scene.strokes) CHECK(!contains(said, "stroke " + stroke.id));
        for (const scene::Direction& each : scene.directions) CHECK(!contains(said, "direction " + each.id));
    }
}
