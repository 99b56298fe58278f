#include "scene/file_keys.h"

#include "scene/files.h"
#include "scene/format_docs.h"
#include "scene/scene_file.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::scene;
using namespace cueline::test;

namespace {

LoadedScene with_keys(std::string_view keys) {
    return read_scene(fmt::format(R"({{"cueline": 1, {}}})", keys), "x");
}

/// An actor who enters at an anchor with those keys.
LoadedScene entering_at(std::string_view keys) {
    return with_keys(fmt::format(R"("actors": [{{"id": "a", "at": [0, 0, 0], "enters": {{{}}}}}],
        "directions": [{{"id": "d", "text": "wave"}}], "cameras": [{{"id": "c", "at": [0, 1, 3]}}],
        "shots": [{{"id": "s", "camera": "c"}}])",
                                 keys));
}

}  // namespace

TEST_CASE("the schema and the table of keys are up to date") {
    INFO("Run scripts/format-docs.");
    const std::string page = read_text(source_dir() / "docs/scene-format.md");
    CHECK(page == with_key_table(page));
    CHECK(read_text(source_dir() / "docs/scene.schema.json") == scene_schema());
    CHECK(contains(refusal([] { with_key_table("# Scene format\n"); }), "comments round the table"));
}

TEST_CASE("in each table, a name and a member have one key") {
    for (const KeyTable* table : all_key_tables()) {
        for (const FileKey& key : table->keys) {
            INFO(table->title << " " << key.name);
            CHECK(&table->key_called(key.name) == &key);
            CHECK(&table->key_for(table->defaults, key.slot_in(table->defaults)) == &key);
        }
    }
}

TEST_CASE("a scene names its action files") {
    const auto [scene, warnings] = with_keys(R"("actions": ["mine", "hop.action"])");
    CHECK(scene.actions == std::vector<std::string>{"mine", "hop.action"});
    CHECK(warnings.empty());
    CHECK(write_scene(scene) == "{\n  \"cueline\": 1,\n  \"actions\": [\"mine\", \"hop.action\"]\n}\n");
}

TEST_CASE("an anchor has a moment in place of its share") {
    const auto [scene, warnings] = entering_at(R"("of": "d", "moment": "contact")");
    CHECK(scene.actors[0].enters == Moment(Anchor{.of = "d", .moment = "contact"}));
    CHECK(warnings.empty());
    CHECK(contains(write_scene(scene), R"("enters": {"of": "d", "moment": "contact"})"));
    CHECK(refusal([] { entering_at(R"("of": "d", "at": 0, "moment": "contact")"); }) ==
          R"(x:1:78: actors[0].enters.at: give either "at" or "moment", not both)");
    CHECK(contains(refusal([] { entering_at(R"("of": "s", "moment": "contact")"); }),
                   R"(enters.of: "s" is not the id of a motion stroke or a direction)"));
}

TEST_CASE("a late key with a value of another type is kept, with a warning") {
    const std::string value = GENERATE("3", "null", "true", R"({"a":1})", R"(["a",1])");
    const auto is_kept = [](const LoadedScene& loaded, const std::string& text) {
        return loaded.diagnostics.size() == 1 &&
               contains(loaded.diagnostics[0].message, "this key is kept") &&
               contains(write_scene(loaded.scene), text);
    };
    const std::string anchor = R"("of": "d", "at": 0.5, "moment": )" + value;
    CHECK(is_kept(entering_at(anchor), anchor));
    CHECK(is_kept(with_keys(R"("actions": "none")"), R"("actions": "none")"));
    LoadedScene loaded = with_keys(R"("actions": )" + value);
    CHECK(is_kept(loaded, R"("actions": )" + value));

    // A file with the key twice could not be opened.
    loaded.scene.actions = {"mine"};
    CHECK(read_scene(write_scene(loaded.scene), "x").scene.actions == loaded.scene.actions);
}
