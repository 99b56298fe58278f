// Ink that is easy to take for something else.
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

grammar::Reading reading_in(const scene::Scene& scene, std::size_t stroke = 0) {
    return Played(scene).tree.readings[stroke];
}

/// A path that weaves evenly, by that width.
Points weaving(double from, double to, double width) {
    return traced(int((to - from) / 0.04), [=](double u) {
        const double along = std::lerp(from, to, u);
        return Vec3(width / 2 * std::sin(2 * pi * (along - from) / 0.5), 0, along);
    });
}

/// Bob, on a chair that is 2 m in front of Ada.
scene::Scene with_bob_seated(const std::vector<Points>& strokes) {
    scene::Scene scene = with_bob(sketch(strokes), {0, 0, 2});
    add_prop(scene, "chair", {0, 0, 2}, 180);
    scene.actors[1].starts.on = "chair";
    return scene;
}

}  // namespace

TEST_CASE("a wobble is judged in pixels of the view that it was drawn in") {
    scene::Scene scene = sketch({weaving(0, 5, 0.12)});
    CHECK(reading_in(scene).label == "sneak");
    scene.strokes[0].pixel = 0.01;
    CHECK(reading_in(scene).label == "sneak");
    scene.strokes[0].pixel = 0.04;
    CHECK(reading_in(scene).label == "walk");
}

TEST_CASE("where the view is not known, a shallow and uneven wobble is mostly a walk") {
    std::mt19937 random(2);
    int walks = 0;
    int sneaks = 0;
    for (int round = 0; round < 40; ++round) {
        Points wobble{Vec3::Zero()};
        for (int i = 1; i <= 40; ++i)
            wobble.push_back(Vec3{uniform(random, -0.04, 0.04), 0, 0.175 * i + uniform(random, -0.06, 0.06)});
        walks += int(reading_in(sketch({wobble})).label == "walk");
        Points wiggle{Vec3::Zero()};
        for (int i = 0; i < 24; ++i) {
            const Vec3 turn{(i % 2 == 0 ? 1 : -1) * uniform(random, 0.04, 0.11), 0,
                            wiggle.back().z() + uniform(random, 0.1, 0.25)};
            wiggle.push_back(turn);
        }
        sneaks += int(reading_in(sketch({wiggle})).label == "sneak");
    }
    CHECK(walks >= 28);  // by their widths alone, a third are
    CHECK(sneaks == 40);
}

TEST_CASE("a path with any sneak in it can be made a plain walk") {
    const std::array drawings{sketch({weaving(0, 5, 0.15)}), sketch({forward(0, 2) + weaving(2, 5, 0.15)}),
                              sketch({forward(0, 3) + weaving(3, 6, 0.15), tick(1)})};
    scene::Scene scene = drawings[GENERATE(0U, 1U, 2U)];
    const grammar::Reading reading = reading_in(scene);
    CHECK(reading.label.ends_with("sneak"));
    CHECK(std::ranges::count(reading.others, "walk") == 1);
    scene.strokes[0].as = "walk";
    CHECK(reading_in(scene).label == "walk");
}

TEST_CASE("a line to one who is seated is for them, and not for their chair") {
    const auto [from, action] = GENERATE(table<Vec3, std::string>({{left_hand, "point"}, {head, "look"}}));
    scene::Scene scene = with_bob_seated({line(from, {0, 0.8, 2.1})});
    if (GENERATE(false, true)) scene.strokes[0].target = "chair";
    const Played played(scene);
    CHECK(played.step("s1").action == action);
    CHECK(played.step("s1").target == "bob");

    scene = with_bob_seated({line(left_hand, {0, 0.8, 2.1})});
    scene.actors.pop_back();
    CHECK(reading_in(scene).label == "sit");
}

TEST_CASE("a path from the floor under one who starts seated stands them up") {
    const Played played(with_bob_seated({line({0, 0, 2}, {4, 0, 1})}));
    CHECK(played.actions() == Words{"stand", "walk"});
    CHECK((played.endings[1].mark.at - Vec3(4, 0, 1)).norm() < 0.05);
}

TEST_CASE("a pin absorbs the ticks on its path") {
    scene::Scene scene =
        sketch({tick(2), forward(0, 9), tick(5), tick(5.2), line({-0.4, 0, 7}, {0.4, 0, 7})});
    const std::string gait = GENERATE("walk", "run", "sneak", "march");
    scene.strokes[1].as = gait;
    const Played played(scene);
    CHECK(played.actions() == Words{gait});
    CHECK(played.tree.motions.at(0).ticks == std::vector<std::size_t>{0, 2, 3});
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].message.starts_with("stroke \"s5\" is not read: it was nearly a tick"));
}
