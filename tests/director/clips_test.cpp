// Recordings as actions. Each is one that the program itself exports.
#include "director/export/export.h"
#include "scene/files.h"
#include "tests/support/acts.h"
#include "tests/support/clearance.h"
#include "tests/support/files.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Ada, with a clip called "take" of what is told. Returns its length too.
std::pair<scene::Scene, double> with_a_clip(const TemporaryFolder& folder, const scene::Scene& recorded,
                                            const std::string& text, double from = 0) {
    const Played played(recorded);
    director::export_take(played, {{from, played.take.duration()}}, folder.path / "take.bvh");
    scene::Scene scene = told(text, sketch({}));
    scene.folder = folder.path;
    scene.actors[0].clips = {"take.bvh"};
    return {scene, played.take.duration() - from};
}

scene::Scene cheering() {
    return told("Ada, put your hand up for 2 seconds", sketch({}));
}

int raisings(const Played& played, std::size_t actor = 0) {
    return (reversals(played.throughout([&](double t) { return played.at(joint::right_hand, t, actor).y(); }),
                      0.5) +
            1) /
           2;
}

}  // namespace

TEST_CASE("a clip takes its own time on any body, and goes straight into the next") {
    const TemporaryFolder folder;
    auto [scene, length] = with_a_clip(folder, cheering(), "Ada, play 'take' then play 'take'");
    scene.actors[0].height = GENERATE(1.2, 1.9);
    const Played played(scene);
    CHECK(played.steps[0].end == Approx(length).margin(0.05));
    CHECK(played.steps[1].start == Approx(played.steps[0].end));
    CHECK(greatest_leap(played).metres < 0.03);
}

TEST_CASE("a clip is looped, trimmed and held") {
    const TemporaryFolder folder;
    const Played looped(with_a_clip(folder, cheering(), "Ada, play 'take' for 8 seconds").first);
    CHECK(looped.take.duration() == Approx(8).margin(0.01));
    CHECK(raisings(looped) == 4);
    CHECK(greatest_leap(looped).metres < 0.03);

    const Played held(with_a_clip(folder, cheering(),
                                  "Ada, play 'take' from 0.5 to 1 seconds and hold it, then wait 3 seconds")
                          .first);
    REQUIRE(held.diagnostics.empty());
    CHECK(held.steps[0].end == Approx(0.5).margin(0.01));
    CHECK(held.last(joint::right_hand).y() > 1.7);
    CHECK_THAT(Played(with_a_clip(folder, cheering(), "Ada, play 'take' from 5 to 6 seconds").first)
                   .diagnostics.at(0)
                   .message,
               Catch::Contains("it is 2.0"));
}

TEST_CASE("an action's file trims a clip, blends it in, and gives it moments") {
    const TemporaryFolder folder;
    scene::Scene scene = with_a_clip(folder, cheering(), "Ada, vote").first;
    scene.actions = {"vote.action"};
    const auto hand_with = [&](const std::string& blend) {
        scene::write_file(folder.path / "vote.action",
                          R"({"motion": {"clip": "take.bvh", "from": 0.8, "to": 1.6, "blend": )" + blend +
                              R"(}, "moments": {"up": 0.25}})");
        const Played played(scene);
        CHECK(moment_of(played.steps.at(0), "up") == Approx(0.2).margin(0.01));
        return played.at(joint::right_hand, 0.2).y();
    };
    CHECK(hand_with("0.1") > 1.7);
    CHECK(hand_with("0.8") < 1.2);
}

TEST_CASE("a clip is laid over a walk or a seat, and a line over a clip") {
    const TemporaryFolder folder;
    const Played walking(
        with_a_clip(folder, cheering(), "Ada, play 'take' while walking forward 7 metres").first);
    REQUIRE(walking.diagnostics.empty());
    CHECK(raisings(walking) >= 2);
    CHECK(least(walking.over(1.5, 4.5, [&](double t) { return speed_at(walking, t); })) > 1);

    scene::Scene seated = cheering();
    add_prop(seated, "chair", {0, 0, 0});
    seated.actors[0].starts.on = "chair";
    scene::Scene scene = with_a_clip(folder, seated, "Ada, play 'take'").first;
    scene.props = seated.props;
    scene.actors[0].starts.on = "chair";
    const Played sitting(scene);
    CHECK(raisings(sitting) == 1);
    CHECK(most(sitting.track(joint::hips, 1)) < 0.6);

    scene = with_bob(with_a_clip(folder, cheering(), "Ada, play 'take' for 6 seconds").first, {0, 0, 2});
    scene.directions.push_back({.id = "d2", .text = "BOB: Speak.\nADA: My lord.", .at = 1.0});
    CHECK(Played(scene).steps.back().end < 3);
}

TEST_CASE("what is held swings with the hand through a clip") {
    const TemporaryFolder folder;
    const Played played(holding("sword", with_a_clip(folder, cheering(), "Ada, play 'take'").first));
    CHECK(played.at(joint::right_hand, 1).y() > 1.7);
    const auto in_the_hand = [&](double t) {
        return played.frames(t)[joint::right_hand].rotation.conjugate() * played.take.prop(0, t).rotation();
    };
    CHECK(in_the_hand(1).angularDistance(in_the_hand(0.01)) < 0.02);
    CHECK((played.take.prop(0, 1).rotation() * Vec3::UnitY()).y() < 0.7);
}
