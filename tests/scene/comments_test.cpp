#include <random>

#include "scene/entries.h"
#include "scene/files.h"
#include "scene/scene_file.h"
#include "scene/takes.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::scene;
using namespace cueline::test;

namespace {

constexpr std::string_view annotated = R"(// The kitchen.
/* Two lines,
   of their own. */
{
  "cueline": 1, // the format
  "take": "Second", // tighter
  // Who is in it.
  "actors": [ // in order of height
    // She leads.
    {"id": "ada", "at": [0, /* on the floor */ 0, 0], "facing": 0}, // from the left
    {"id": "bob", "name": "A//b /* no */", // not a typo
      // By the door.
      "at": [1 /* x */, 0, 2], "facing": 0}
    // More to come.
  ],
  "strokes": [
    {"id": "s1", "points": [[0, 0, 0], [4, 0, 0]]} /* slowly */ // too slowly?
  ],
  "takes": [
    // What we showed on Monday.
    {"name": "First", "scene": {
      "cueline": 1,
      "actors": [
        /* She was
           alone. */
        {"id": "ada", "at": [0, 0, 0], "facing": 0} // for now
      ]
      // Nothing was drawn.
    }} // liked
  ]
  // That is all.
}
// The foot.
)";

Scene scene_in(std::string_view text) {
    return read_scene(text, "x").scene;
}

/// Saving what is saved must change nothing.
std::string saved_for_good(const Scene& scene) {
    const std::string text = write_scene(scene);
    CHECK(write_scene(scene_in(text)) == text);
    return text;
}

}  // namespace

TEST_CASE("comments are saved where they stood") {
    const auto [scene, warnings] = read_scene(annotated, "x");
    CHECK(warnings.empty());
    CHECK(write_scene(scene) == annotated);
    CHECK(scene.actors[1].name == "A//b /* no */");
}

TEST_CASE("a comment goes with its entry, and outlives it under a heading") {
    Scene scene = scene_in(annotated);
    std::swap(scene.actors[0], scene.actors[1]);
    scene.actors[1].facing = 90;
    CHECK(contains(saved_for_good(scene), R"("facing": 0},
    // She leads.
    {"id": "ada", "at": [0, /* on the floor */ 0, 0], "facing": 90} // from the left
)"));
    scene.actors.pop_back();
    scene.strokes.clear();
    CHECK(fresh_id(scene, "s") == "s2");
    const std::string text = saved_for_good(scene);
    CHECK(contains(text, R"(// More to come.
    // About "ada", which was deleted:
    // She leads.
    /* on the floor */
    // from the left
  ])"));
    CHECK(contains(text, "// About \"s1\", which was deleted:\n  /* slowly */\n  // too slowly?\n}"));
}

TEST_CASE("a comment on a key that is not saved says which it was") {
    CHECK(contains(saved_for_good(scene_in("{\"cueline\": 1, \"seed\": 0 // try 3\n}")),
                   "// About \"seed\":\n  // try 3\n"));
}

TEST_CASE("comments between any two tokens are all kept, once") {
    Scene plain = load_scene(source_dir() / "tests/scene/frozen/version_1.cueline").scene;
    keep_take(plain, "First");
    const std::string text = write_scene(plain);
    std::mt19937 random(5);
    for (int round = 0; round < 60; ++round) {
        std::string typed;
        int count = 0;
        bool is_quoted = false;
        const auto remark = [&] {
            constexpr std::array forms{"/*<{}>*/", "//<{}>\"\n", "\n// <{}> /*\n", "/* <{}>\n // ] */",
                                       "\n/*<{}>*/"};
            while (random() % (round % 2 == 0 ? 3 : 30) == 0)
                typed += fmt::format(fmt::runtime(forms[random() % forms.size()]), count++);
        };
        char last = ' ';
        for (const char c : text) {
            const bool is_a_mark = !is_quoted && std::string_view("{}[],:").find(c) != std::string_view::npos;
            if (is_a_mark) remark();
            typed += c;
            if (is_a_mark) remark();
            is_quoted = is_quoted != (c == '"' && last != '\\');
            last = c;
        }
        INFO(typed);
        const std::string saved = saved_for_good(scene_in(typed));
        for (int i = 0; i < count; ++i) {
            const std::string mark = fmt::format("<{}>", i);
            REQUIRE(saved.find(mark) != saved.npos);
            REQUIRE(saved.find(mark) == saved.rfind(mark));
        }
        Scene again = scene_in(saved);
        each_version(again, [](Scene& version) { version.comments.clear(); });
        REQUIRE(write_scene(again) == text);
    }
}

TEST_CASE("a take's comments go with it, and the file's stay") {
    Scene scene = scene_in(annotated);
    switch_take(scene, "First");
    const std::string text = saved_for_good(scene);
    CHECK(text.starts_with("// The kitchen."));
    CHECK(text.ends_with("}\n// The foot.\n"));
    CHECK(contains(text, "  // What we showed on Monday.\n  \"take\": \"First\", // liked\n"));
    CHECK(text.find("// She leads.") > text.find("\"takes\""));
    scene = scene_in(text);
    switch_take(scene, "Second");
    CHECK(write_scene(scene) == annotated);

    keep_take(scene, "Copy");
    delete_take(scene, "Copy");
    CHECK(write_scene(scene) == annotated);
    delete_take(scene, "First");
    CHECK(contains(saved_for_good(scene), "// About \"First\", which was deleted:\n  // What we showed"));
}
