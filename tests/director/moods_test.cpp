#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/people.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

std::string mood_of(const Played& played, double time, std::size_t actor = 0) {
    return played.stage[played.mood_at(actor, time)].name;
}

scene::Scene directed(const std::string& text, const std::vector<Points>& strokes = {}) {
    scene::Scene scene = with_bob(sketch(strokes), {1.5, 0, 0});
    scene.directions.push_back({.id = "d1", .text = text});
    return scene;
}

/// On the face of one who stands `along` Z. A negative depth makes a cap.
Points cup(double depth, double along = 0) {
    return traced(10, [=](double u) -> Vec3 {
        return head + Vec3(0.12 * (u - 0.5), -4 * depth * u * (1 - u), along + 0.05);
    });
}

}  // namespace

TEST_CASE("a mood shows in the face, the stance and the gait, and changes no time") {
    scene::Scene scene = sketch({forward(0, 6)});
    const Played plain(scene);
    scene.actors[0].mood =
        GENERATE("happy", "sad", "angry", "afraid", "surprised", "tired", "proud", "drunk");
    INFO(*scene.actors[0].mood);
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    CHECK(played.steps.at(0).end == plain.steps.at(0).end);
    const auto difference = [&](double t) {
        return std::max((played.at(joint::left_hand, t) - plain.at(joint::left_hand, t)).norm(),
                        (played.at(joint::head_end, t) - plain.at(joint::head_end, t)).norm());
    };
    CHECK(most(played.over(2, 4, difference)) > 0.08);
    CHECK(difference(played.take.duration() + 1.2) > 0.06);
    CHECK((Portrait(played, 0, 3).expression.face.weights - Portrait(plain, 0, 3).expression.face.weights)
              .norm() > 0.8);
}

TEST_CASE("English, adverbs and parentheticals set moods") {
    const Played opening(directed("Ada is sad", {forward(0, 3)}));
    CHECK(mood_of(opening, 0) == "sad");
    CHECK(opening.actions() == Words{"walk"});

    const Played later(directed("BOB: I am leaving.\n\nAda is very frightened.\nBOB: For good."));
    CHECK(mood_of(later, later.steps[0].end - 0.1) == "neutral");
    CHECK(mood_of(later, later.take.duration() + 5) == "afraid");
    CHECK(later.take.duration() ==
          Approx(Played(directed("BOB: I am leaving.\nBOB: For good.")).take.duration()).margin(1e-3));

    const Played spoken(
        directed("ADA: (angrily, to Bob) Get out. (beat) Now.\nBOB (sad): Very well.\nADA: (wryly) Good."));
    CHECK(spoken.steps[0].addressee == director::ActorId(1));
    CHECK(mood_of(spoken, spoken.steps[2].start + 0.1) == "angry");
    CHECK(mood_of(spoken, spoken.steps[3].start + 0.1, 1) == "sad");
    CHECK(mood_of(spoken, spoken.take.duration() + 2) == "neutral");

    const Played adverb(directed("Ada, walk forward 3 metres wearily, then wait 3 seconds"));
    CHECK(mood_of(adverb, 1) == "tired");
    CHECK(mood_of(adverb, adverb.take.duration()) == "neutral");
}

TEST_CASE("asides and directions are read as writers type them") {
    for (const std::string text :
         {"ADA: (angirly) Get out.", "ADA: Get out. (angrily)", "ADA: (angry but smiling) Get out."})
        CHECK(mood_of(Played(directed(text)), 0.3) == "angry");
    CHECK(mood_of(Played(directed("ADA: (madly) Get out.")), 0.3) == "angry");
    CHECK(mood_of(Played(directed("ADA: (indignantly) Get out.")), 0.3) == "angry");
    CHECK(mood_of(Played(directed("ADA: (badly) Get out.")), 0.3) == "neutral");
    for (const std::string ending : {"calms down", "is no longer angry"})
        CHECK(mood_of(Played(directed("Ada is angry. Ada waves. Ada " + ending)), 10) == "neutral");
    CHECK(Played(directed("ADA: Hello.\nBob sits down.")).actions() == Words{"say", "sit"});
    CHECK(Played(directed("ADA: Hello.\nBob, sit down.\nBob is my brother.")).diagnostics.empty());
}

TEST_CASE("a grin settles into a smile") {
    const Played played(directed("Ada is happy"));
    const scene::Face later = Portrait(played, 0, 8).expression.face;
    CHECK(later.mouth_opening() < 0.3 * Portrait(played, 0, 1).expression.face.mouth_opening());
    CHECK(later[scene::Feature::smile] > 0.7);
}

TEST_CASE("a mood can be asked about, and can set off a standing order") {
    scene::Scene scene = directed("Bob, when Ada is sad, wave");
    scene.directions.push_back({.id = "d2", .text = "Ada becomes sad", .at = 2.0});
    const Played played(scene);
    REQUIRE(played.actions() == Words{"sad", "wave"});
    CHECK(played.steps[1].start == Approx(2).margin(0.3));
}

TEST_CASE("a cup or a cap on the face sets a mood from there on, and stops no walk") {
    const Played played(sketch({cup(0.04), forward(0, 3), cup(-0.04, 3), forward(3, 6)}));
    REQUIRE(played.diagnostics.empty());
    CHECK(mood_of(played, 1) == "happy");
    CHECK_THAT(played.tree.readings[0].others, Catch::Contains(Words{"sad", "angry", "afraid", "drunk"}));
    CHECK(mood_of(played, played.step("s4").start + 0.1) == "sad");
    CHECK(played.take.duration() ==
          Approx(Played(sketch({forward(0, 3), forward(3, 6)})).take.duration()).margin(0.01));
    CHECK(Played(sketch({line(head, head + Vec3(0.2, 0, 0.1))})).actions() == Words{"look"});
}

TEST_CASE("a mood is a file, and an unknown one is named") {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path / "grumpy.mood";
    scene::Scene scene = directed("ADA: (grumpily) Well?");
    scene::write_file(file, R"({"adverbs": "grumpily", "face": {"frown": 0.5}})");
    scene.actions = {file.string()};
    const Played played(scene);
    CHECK(mood_of(played, 0.3) == "grumpy");
    CHECK(Portrait(played, 0, played.take.duration() + 0.5).expression.face[scene::Feature::frown] ==
          Approx(0.45).margin(0.05));

    scene::write_file(file, R"({"face": {"frowm": 0.5}})");
    CHECK_THROWS_WITH(Played(scene),
                      Catch::Contains("grumpy.mood:1:") && Catch::Contains("did you mean \"frown\""));

    scene.actions.clear();
    scene.actors[0].mood = "grumpy";
    CHECK_THAT(Played(scene).diagnostics.at(0).message, Catch::Contains("\"grumpy\" is left out"));
}
