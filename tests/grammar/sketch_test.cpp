#include "grammar/parse.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;
using scene::Part;

namespace {

grammar::ParseTree parsed(const scene::Scene& scene) {
    return grammar::parse(scene, director::cast(scene, director::Assets::in_process()).stage);
}

Words labels(const scene::Scene& scene) {
    Words words;
    for (const grammar::Reading& reading : parsed(scene).readings) words.push_back(reading.label);
    return words;
}

std::string label(const Points& points, std::optional<std::string> pin = {}) {
    scene::Scene scene = sketch({points});
    scene.strokes[0].as = std::move(pin);
    return labels(scene)[0];
}

grammar::Motion motion(const Points& points) {
    const grammar::ParseTree tree = parsed(sketch({points}));
    REQUIRE(tree.motions.size() == 1);
    return tree.motions[0];
}

/// Seen from the front; positive degrees go counter-clockwise.
Points upright_ring(const Vec3& centre, double radius, double degrees) {
    return traced(24, [&](double u) -> Vec3 {
        return centre + radius * Vec3(std::cos(radians(degrees) * u), std::sin(radians(degrees) * u), 0);
    });
}

Points wiggle(double from, double to, double width, double wavelength = 0.35) {
    return traced(int((to - from) * 40), [=](double u) {
        return Vec3(width / 2 * std::sin(2 * pi * u * (to - from) / wavelength), 0, std::lerp(from, to, u));
    });
}

}  // namespace

TEST_CASE("leaves are curves and parts, and the inner nodes are motions") {
    const grammar::ParseTree tree = parsed(example("meet"));
    Words inner;
    for (const grammar::Node& node : tree.nodes) {
        if (!node.children.empty()) inner.push_back(node.symbol);
        if (node.children.empty()) CHECK((node.symbol.ends_with("curve") || node.part));
    }
    CHECK(inner == Words{"scenario", "sequence", "turn", "jump", "sequence", "walk", "cue", "cue", "cue"});
}

TEST_CASE("a rule added to a copy of the rule file changes a reading") {
    const TemporaryFolder folder;
    scene::Scene scene = sketch({forward(0, 9)});
    CHECK(labels(scene) == Words{"walk"});
    scene::write_file(folder.path / "mine.rules",
                      scene::read_text(source_dir() / "grammar/sketch.rules") +
                          "\nrule skip\n takes s: ground\n looks s.length > 8m\n");
    scene.folder = folder.path;
    scene.rules = "mine.rules";
    CHECK(labels(scene) == Words{"skip"});
    scene.strokes[0].points = forward(0, 7);
    CHECK(labels(scene) == Words{"walk"});
}

TEST_CASE("ticks set the pace of the nearest path that they cross") {
    CHECK(labels(sketch({forward(0, 12), tick(2), tick(8)})) == Words{"walk, run, walk", "tick", "tick"});
    CHECK(labels(sketch({tick(2), tick(2.2), forward(0, 12), tick(8)})) ==
          Words{"tick", "tick", "walk, sprint, walk", "tick"});
    CHECK(labels(sketch({forward(0, 3) + arch(4, 5.5, 0.4) + forward(6, 9), tick(2)}))[0] ==
          "walk, run, jump, run");
    CHECK(labels(sketch({forward(0, 6), line({0.03, 0, 2}, {-0.03, 0, 2.4})})) == Words{"walk", ""});
    CHECK(labels(sketch({forward(0, 6), line({-0.4, 0, 2}, {0.4, 0, 2})})) == Words{"walk", ""});
    const Points beside = line({0.3, 0, 7}, {0.3, 0, 1});
    CHECK(labels(with_bob(sketch({forward(0, 6), beside, line({-0.05, 0, 3}, {0.4, 0, 3})}), beside[0])) ==
          Words{"walk", "walk, run", "tick"});
    // A short stroke from a figure is that figure's path, whatever it crosses.
    CHECK(labels(with_bob(sketch({forward(0, 6), tick(3)}), {-0.25, 0, 3})) == Words{"walk", "walk"});
}

TEST_CASE("a fine wiggle is a sneak along its middle, and a wide one a walk") {
    const double width = GENERATE(0.08, 0.15, 0.22);
    const double wavelength = GENERATE(0.2, 0.35, 0.6);
    CAPTURE(width, wavelength);
    const grammar::Motion sneak = motion(wiggle(0, 4.2, width, wavelength));
    CHECK(sneak.action == "sneak");
    CHECK(sneak.curve.length() == Approx(4.2).margin(0.2));
    CHECK(label(forward(0, 2) + wiggle(2, 5, width, wavelength) + forward(5.3, 7)) == "walk, sneak, walk");
    CHECK(label(wiggle(0, 6, 0.6, 1.2)) == "walk");
}

TEST_CASE("loops turn the body or rotate a part, by what they hold") {
    CHECK(motion(ring({0, 0, 0}, 0.3, 360)).action == "turn");
    CHECK(motion(ring({0, 1.3, 0}, 0.6, -160)).angle == Approx(radians(-160)).margin(0.05));
    CHECK(motion(ring({0, 0.2, 0}, 0.5, 320)).angle == Approx(2 * pi));
    CHECK(motion(ring({0, 0.2, 0}, 0.5, 700)).angle == Approx(4 * pi));
    CHECK(motion(ring({0, 0.2, 0}, 0.5, 280)).angle == Approx(radians(280)).margin(0.05));
    CHECK(label(ring({0, 1, 0}, 0.6, 110)).empty());
    CHECK(motion(upright_ring({0, 0.9, 0}, 1.1, -360)).angle == Approx(-2 * pi));
    CHECK(motion(upright_ring({0, 0.05, 0}, 0.3, 360)).action == "turn");

    for (const auto& [points, part] : {std::pair(ring(hips, 0.3, 360), Part::hips),
                                       {ring(head, 0.16, 360), Part::head},
                                       {upright_ring(head, 0.17, 350), Part::head},
                                       {upright_ring(hips, 0.3, 350), Part::hips},
                                       {upright_ring(left_hand, 0.1, 350), Part::left_hand}}) {
        CHECK(motion(points).action == "rotate");
        CHECK(motion(points).part == part);
    }
    CHECK(label(ring({0, 0, -1}, 1, 360)) == "walk");
    CHECK(label(ring({0.05, 0, -0.4}, 0.5, 360)) == "walk");
}

TEST_CASE("a flip goes the way of its loop") {
    for (const double way : {1, -1}) {
        const grammar::Motion flip = motion(traced(60, [&](double u) {
            const double loop = 2 * pi * std::clamp((u - 0.35) / 0.3, 0.0, 1.0);
            return Vec3(0, 3.2 * u * (1 - u) - way * 0.18 * (1 - std::cos(loop)),
                        1.8 * u + 0.25 * std::sin(loop));
        }));
        CHECK(flip.action == "flip");
        CHECK(flip.angle == Approx(way * 2 * pi));
    }
    CHECK(label({{0, 0, 0}, {0, 0.5, 0}, {0, 0, 0}}) == "jump");
}

TEST_CASE("strokes chain through ghosts, in whatever order they are listed") {
    std::vector<Points> strokes{forward(0, 2), wave_from(right_hand + Vec3(0, 0, 2)), arch(2, 3.2, 0.4),
                                ring({0, 0.1, 3.2}, 0.5, 180)};
    std::vector<int> order{0, 1, 2, 3};
    do {
        std::vector<Points> shuffled;
        for (const int i : order) shuffled.push_back(strokes[i]);
        Words actions;
        for (const grammar::Motion& each : parsed(sketch(shuffled)).motions) actions.push_back(each.action);
        REQUIRE(actions == Words{"walk", "wave", "jump", "turn"});
    } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("what is drawn on a figure comes before the path that leaves it") {
    const grammar::ParseTree tree =
        parsed(sketch({forward(0, 3), wave_from(left_hand), wave_from(left_hand + Vec3(0, 0, 1.5))}));
    REQUIRE(tree.motions.size() == 3);
    CHECK(tree.motions[0].stroke == 1);
    CHECK(tree.motions[2].rides->motion == 1);
    CHECK(tree.motions[2].rides->share == Approx(0.52).margin(0.02));
}

TEST_CASE("the nearest figure wins, unless an attachment is remembered") {
    scene::Scene scene = with_bob(sketch({line({0.3, 0, 0}, {0.3, 0, 3})}), {0.5, 0, 0});
    CHECK(parsed(scene).readings[0].actor == 1U);
    scene.strokes[0].on = {{"ada"}, Part::feet};
    CHECK(parsed(scene).readings[0].actor == 0U);
    scene.strokes[0] = {.id = "s1", .points = forward(5, 8), .actor = "ada"};
    CHECK(parsed(scene).motions.at(0).curve.length() == Approx(8));
}

TEST_CASE("a gesture goes with a figure that has been moved") {
    scene::Scene scene = sketch({line(right_hand, {-0.3, 1.4, 0.4})});
    scene.strokes[0].on = {{"ada"}, Part::right_hand};
    scene.actors[0].at = {4, 0, 0};
    const grammar::Motion reach = parsed(scene).motions.at(0);
    CHECK(reach.action == "reach");
    CHECK(reach.curve.back().x() == Approx(3.7).margin(0.01));
}

TEST_CASE("pins win, and every reading that is offered can be pinned") {
    CHECK(label(forward(0, 3), "jump") == "jump");
    CHECK(label(arch(0, 2, 0.5), "walk") == "walk");
    CHECK(label(wave_from(left_hand), "reach") == "reach");
    CHECK(label(forward(0, 2) + arch(2, 3, 0.4) + forward(3, 5), "march") == "march, jump, march");
    CHECK(parsed(sketch({wave_from(left_hand)})).readings[0].others.front() == "reach");
    for (const auto& file : all_examples()) {
        scene::Scene scene = scene::load_scene(file).scene;
        const Words others = parsed(scene).readings[0].others;
        for (const std::string& action : others) {
            scene.strokes[0].as = action;
            CAPTURE(file, action);
            CHECK(contains(labels(scene)[0], action));
        }
    }
}

TEST_CASE("unread ink says what it nearly was, and the rest is read") {
    scene::Scene scene =
        sketch({arch(0.8, 2, 0.5), line(hips, hips + Vec3(0, 0, -0.5)), forward(0, -2), forward(0, 1)});
    scene.strokes[3].as = "wlak";
    const grammar::ParseTree tree = parsed(scene);
    REQUIRE(tree.diagnostics.size() == 3);
    CHECK(tree.diagnostics[0].about == Words{"s1"});
    CHECK(contains(tree.diagnostics[0].message, "nearly a jump, but it is 0.80 m away from ada's feet"));
    CHECK(contains(tree.diagnostics[1].message, "it was nearly a"));
    CHECK(contains(tree.diagnostics[2].message, "did you mean \"walk\"?"));
    CHECK(tree.motions.size() == 1);
}

TEST_CASE("a cue drawn without joins takes hold where the saved one does") {
    const scene::Scene saved = example("meet");
    scene::Scene drawn = saved;
    for (scene::Stroke& stroke : drawn.strokes) stroke.joins.reset();
    const grammar::ParseTree tree = parsed(drawn);
    REQUIRE(tree.cues.size() == 3);
    for (const grammar::Cue& cue : tree.cues) {
        for (int end = 0; end < 2; ++end) {
            CHECK(scene::Anchor{saved.strokes[cue.joins[end].stroke].id, cue.joins[end].share} ==
                  (*saved.strokes[cue.stroke].joins)[end]);
        }
    }

    scene::Scene chain =
        sketch({forward(0, 2), arch(2, 3, 0.4), line({0, 0, 2}, {0, 0.01, 2}), line({0, 0, 1}, {3, 0, 1})});
    chain.strokes[2].pen = chain.strokes[3].pen = scene::Pen::cue;
    const grammar::ParseTree chained = parsed(chain);
    CHECK(chained.cues.at(0).joins[0].stroke == 0);
    CHECK(chained.cues.at(0).joins[1].stroke == 1);
    CHECK(contains(chained.readings[3].reason, "nearly a cue"));
}

TEST_CASE("readings survive an unsteady hand") {
    std::mt19937 random(5);
    for (const char* name : {"walk", "jump", "hops", "flip", "sneak", "turn", "rotate", "wave", "reach",
                             "point", "kick", "bend", "sit", "nod"}) {
        const scene::Scene clean = example(std::string("sketches/") + name);
        const scene::Curve curve = scene::Curve::fit(clean.strokes[0].points);
        for (int round = 0; round < 12; ++round) {
            const auto jitter = [&](double size) -> Vec3 {
                return size * Vec3(uniform(random, -1, 1), uniform(random, -1, 1), uniform(random, -1, 1));
            };
            const double hook = std::min(0.03 * curve.length(), 0.08);
            scene::Scene shaky = clean;
            Points& points =
                shaky.strokes[0].points = {curve.front() + hook * curve.direction(0) + jitter(hook / 3)};
            for (const Vec3& point : curve.samples(round % 3 == 0 ? 0.01 : 0.04))
                points.insert(points.end(), 1 + random() % 2, point + jitter(0.006));
            points.emplace_back(curve.back() - hook * curve.direction(1) + jitter(hook / 3));
            CAPTURE(name, round);
            CHECK(labels(shaky) == labels(clean));
        }
    }
}
