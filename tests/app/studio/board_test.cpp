#include "app/studio/editing/board_edits.h"
#include "app/studio/editing/edits.h"
#include "director/film/cameras.h"
#include "director/load/example_scene.h"
#include "tests/support/acts.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

struct Boarded : Played {
    explicit Boarded(const scene::Scene& scene) : Played(scene), beats(whole_board(scene, *this)) {}

    Words captions() const {
        Words all;
        for (const director::Beat& beat : beats) all.push_back(beat.action);
        return all;
    }

    const director::Beat& telling(std::string_view words) const {
        const auto found = std::ranges::find_if(
            beats, [&](const director::Beat& beat) { return beat.action.find(words) != words.npos; });
        INFO(words << " in " << fmt::format("{}", fmt::join(captions(), " | ")));
        REQUIRE(found != beats.end());
        return *found;
    }

    std::vector<director::Beat> beats;
};

scene::Scene quarrel() {
    scene::Scene scene = with_bob(sketch({}), {0, 0, 5}, 180);
    scene.actors[0].name = "Ada";
    scene.actors[1].name = "Bob";
    scene.directions = {{.id = "line", .text = "BOB: You are late.", .at = 0.5},
                        {.id = "blow", .text = "Ada slaps Bob", .at = 3.0}};
    return scene;
}

}  // namespace

TEST_CASE("a board tells its story in plain words, without the planner's trivia") {
    scene::Scene scene = quarrel();
    scene.rooms = {room("kitchen", -3, -3, 3, 6), room("hall", 3, -3, 7, 6)};
    add_prop(scene, "chair", {-2, 0, -2}).id = "chair1";
    add_prop(scene, "chair", {5, 0, 0}, -90).id = "chair2";
    add_prop(scene, "door", {3, 0, 2}, -90);
    scene.directions = {{.id = "d1", .text = "Ada sits on chair2, then shakes her fist"}};
    CHECK(Boarded(scene).captions() == Words{"Ada and Bob are in the kitchen. Ada walks to the door.",
                                             "She opens it and goes into the hall.",
                                             "She sits down on the chair.", "She shakes her fist."});
}

TEST_CASE("a deed is pictured at its contact or its height, and a thing that changes hands is named") {
    const Boarded slap(quarrel());
    CHECK(slap.telling("slaps").pictured == Approx(moment_of(slap.step("blow"), "contact")));
    const Boarded jump(told("Ada jumps"));
    CHECK(jump.telling("jumps").pictured == Approx(moment_of(jump.step("d1"), "apex")));

    const Boarded chase(example("chase"));
    double last = -1;
    for (const char* words :
         {"takes the bag from", "vaults the wall", "falls", "gets in the car", "drives the car away"})
        CHECK(std::exchange(last, chase.telling(words).pictured) < chase.telling(words).pictured);
    CHECK_THAT(chase.beats.front().action, Catch::Contains("The lady has the bag."));
    CHECK(Boarded(example("kitchen")).telling("slams").action == "He slams the door.");
}

TEST_CASE("a partner's side is told only where it adds something") {
    CHECK(Boarded(told("Ada hugs Bob")).telling("hugs").action == "She hugs him.");
    CHECK(Boarded(told("Ada knocks Bob down")).telling("knocks").action == "She knocks him down. Bob falls.");
    CHECK(Boarded(told("Ada gives the book to Bob", holding("book", with_bob(sketch({}), {0, 0, 4}, 180))))
              .telling("hands")
              .action == "She hands the book to Bob.");
}

TEST_CASE("the example of every action has a caption in whole words") {
    const Played empty(sketch({}));
    const scene::ActionLibrary& actions = *empty.stage.actions;
    for (const std::string_view name : actions.names()) {
        const scene::Action& action = actions[*actions.find(name)];
        if (action.example.empty() || !(action.prop || action.partner)) continue;
        const std::string text =
            fmt::format("{}", fmt::join(Boarded(director::example_scene(action)).captions(), " "));
        INFO(name << ": " << text);
        CHECK_THAT(text, Catch::Matches("([A-Z][A-Za-z ,.-]+)?") && !Catch::Contains("something") &&
                             !Catch::Contains("their") && !Catch::Contains("down it"));
    }
}

TEST_CASE("a camera's move has its first and last frames") {
    scene::Scene scene = quarrel();
    scene.cameras = {{.id = "c", .at = {9, 1.5, 2}, .look_at = Vec3(0, 1, 2)}};
    scene.strokes = {{.id = "dolly", .points = line({9, 1.5, 2}, {5, 1.5, 2})}};
    const Boarded board(scene);
    REQUIRE(board.beats.front().move);
    CHECK(sentence_of(*board.beats.front().move) == "The camera moves in.");
    CHECK(board.beats.back().ends_a_move);
    const auto eye = [&](const director::Beat& beat) { return viewpoint(board, 0, beat.pictured).eye.x(); };
    CHECK(eye(board.beats.front()) > 8.3);
    CHECK(eye(board.beats.back()) < 5.7);
}

TEST_CASE("changes to panels are saved, and follow the action") {
    scene::Scene scene = quarrel();
    const Boarded first(scene);
    caption_panel(scene, first, first.telling("slaps"), "Crack!");
    REQUIRE(first.beats.front().dialogue.size() == 1);
    drop_panel(scene, first, first.beats.front());
    add_panel(scene, first, first.step("blow").end - 0.1);

    scene = scene::read_scene(scene::write_scene(scene), "saved").scene;
    scene.directions[1].at = 7.0;
    scene.actors[1].at.z() = 7;
    const Boarded later(scene);
    CHECK(later.diagnostics.empty());
    CHECK(later.telling("Crack!").pictured == Approx(moment_of(later.step("blow"), "contact")));
    CHECK(later.beats.back().pictured == Approx(later.step("blow").end - 0.1).margin(0.05));
    CHECK(later.beats.size() == first.beats.size());
    CHECK(later.beats.front().pictured > 7);
    CHECK(later.beats.front().dialogue.at(0).text == "You are late.");

    SECTION("a panel that is moved out of its own time replaces no other") {
        move_panel(scene, later, later.telling("Crack!"), 2.5);
        const Boarded moved(scene);
        CHECK(moved.telling("Crack!").pictured == Approx(2.5).margin(0.002));
        CHECK(moved.beats.size() == later.beats.size());
    }
    SECTION("dropped panels come back") {
        restore_dropped_panels(scene);
        CHECK(Boarded(scene).beats.size() == later.beats.size() + 1);
    }
    SECTION("without automatic panels there are only the chosen ones") {
        scene.automatic_panels = false;
        CHECK(Boarded(scene).captions() == Words{"Crack!", "Ada slaps Bob."});
    }
    SECTION("a caption outlives its action") {
        scene.duration = 20;
        remove_entries(scene, later, {"blow"});
        CHECK(Boarded(scene).telling("Crack!").pictured ==
              Approx(later.telling("Crack!").pictured).margin(0.001));
        CHECK(scene.panels.size() == 2);
    }
}

TEST_CASE("a panel that can never be seen is told of, and an older scene's own panels are kept") {
    scene::Scene scene = quarrel();
    scene.panels = {{.id = "late", .at = 500.0}};
    CHECK(Played(scene).diagnostics.at(0).code == scene::Code::moment_never_comes);

    const scene::Scene old =
        scene::read_scene(R"({"cueline": 1, "title": 7, "panels": [{"id": "oak", "at": [0, 1, 2]}]})", "old")
            .scene;
    CHECK(old.panels.empty());
    CHECK_THAT(scene::write_scene(old), Catch::Contains("oak"));
}
