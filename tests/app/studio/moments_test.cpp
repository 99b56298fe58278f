#include "app/studio/editing/moments.h"

#include "app/studio/editing/edits.h"
#include "tests/app/studio/fights.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

scene::Scene with_ink_cue(scene::Scene scene, const Vec3& from, const Vec3& to) {
    scene.strokes.push_back({.id = "c1", .pen = scene::Pen::cue, .points = line(from, to)});
    return scene;
}

}  // namespace

TEST_CASE("a cue that is only ink takes a punch's contact, as the pen does") {
    const double share = GENERATE(0.0, 0.5, 1.0);
    scene::Scene scene = with_ink_cue(fight(), right_hand + share * (bobs_face - right_hand), {-2.5, 0, -1});
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    const double expected = share == 0 ? played.step("s1").start : time_of(played, "s1", "contact");
    CHECK(played.step("s2").start == Approx(expected).margin(1e-3));
    CHECK(hold_on_ink(played, {0, share}, {}).moment == played.tree.cues.at(0).moments[0]);

    remember_attachments(scene, played.tree);
    CHECK(same_take(Played(scene::read_scene(scene::write_scene(scene), "saved").scene).take, played.take));
}

TEST_CASE("a cue on a vault takes the nearest of its moments") {
    const auto [share, name] =
        GENERATE(std::pair(0.2, "take_off"), std::pair(0.4, "contact"), std::pair(0.8, "land"));
    const Played played(with_ink_cue(vaulting(), scene::Curve(arch(2, 4, 1)).at(share), {4, 0, 0}));
    CHECK(played.step("s4").start == Approx(time_of(played, "s2", name)).margin(1e-3));
    CHECK(hold_on_ink(played, {1, share}, {}).moment == name);
}

TEST_CASE("a cue at the end of a path that ends in a fall takes the landing") {
    scene::Scene scene = with_bob(sketch({forward(0, 3), moved(forward(0, 2), {4, 0, 0})}), {4, 0, 0});
    scene.strokes[0].as = "fall";
    const Played played(with_ink_cue(scene, {0, 0, 3}, {4, 0, 0}));
    CHECK(played.step("s2").start == Approx(time_of(played, "s1", "land")).margin(1e-3));
    CHECK(hold_on_ink(played, {0, 1}, {}).moment == "land");
}

TEST_CASE("a cue on a throw takes its release, or its catch") {
    const auto [share, name] = GENERATE(std::pair(0.3, "release"), std::pair(0.8, "catch"));
    const Points ink =
        traced(20, [](double u) -> Vec3 { return right_hand + Vec3(0, 4 * u * (1 - u), 4 * u); });
    scene::Scene scene = with_bob(sketch({ink, moved(forward(0, 2), {4, 0, 0})}), {4, 0, 0});
    scene.actors[0].starts.holding = {add_prop(scene, "ball", {0, 0, 0}).id};
    const Vec3 place = scene::Curve(ink).at(share);
    CHECK(hold_on_ink(Played(scene), {0, share}, {}).moment == name);
    CHECK(Played(with_ink_cue(scene, place, {4, 0, 0})).tree.cues.at(0).moments[0] == name);
}

TEST_CASE("a cue from the end of a punch to the same actor's next start is a sequence") {
    scene::Scene scene = fight();
    scene.strokes.push_back({.id = "s3", .points = line({0, 0, 0}, {2, 0, -1})});
    scene = with_ink_cue(scene, bobs_face, {0, 0, 0});
    scene.strokes.back().mode = scene::CueMode::after;
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    CHECK(played.cues.at(0).first == Approx(played.step("s1").end));
    CHECK_FALSE(hold_on_ink(played, {0, 1}, {{2, 0}}).moment);
}

TEST_CASE("ink on the actions of the first release is cued by its share, as it was") {
    const auto [action, ink] = GENERATE(
        std::pair("jump", arch(0, 1.5, 0.5)), std::pair("reach", line(right_hand, {-0.25, 1.4, 0.45})),
        std::pair("join_hands", Points{right_hand, {0, 1.1, 0.3}, left_hand}),
        std::pair("handshake", line(right_hand, left_hand + Vec3(0, 0, -1.6))),
        std::pair("grasp", line(right_hand, {-1.5, 0.8, 1})));
    scene::Scene scene = with_bob(two_rooms({ink, line({2, 0, -1}, {2, 0, 1})}), {2, 0, -1});
    scene.actors.push_back({.id = "cleo", .at = {0, 0, -1.6}});
    add_prop(scene, "table", {-1.7, 0, 1});
    add_prop(scene, "glass", {-1.5, 0.75, 1});
    const Played played(with_ink_cue(scene, ink.back(), {2, 0, -1}));
    REQUIRE(played.tree.readings[0].label == action);
    REQUIRE_FALSE(played.step("s1").moments.empty());
    CHECK_FALSE(played.tree.cues.at(0).moments[0]);
    CHECK(played.cues[0].first == Approx(played.step("s1").end));
}
