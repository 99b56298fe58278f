// What has to be true of every take.
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Each actor does a few of the sketches, one after the other, and cues tie them at random.
scene::Scene random_scene(std::mt19937& random, int actors = 2) {
    static const std::vector<scene::Scene> sketches = [] {
        std::vector<scene::Scene> scenes;
        for (const auto& file : all_examples()) scenes.push_back(scene::load_scene(file).scene);
        std::erase_if(scenes, [](const scene::Scene& scene) {
            const Played played(scene);
            return scene.actors.size() > 1 || played.stage[played.steps.at(0).what].mood;
        });
        return scenes;
    }();
    scene::Scene scene;
    for (int actor = 0; actor < actors; ++actor) {
        scene::Mark mark{{200.0 * actor, 0, 0}, 0};
        scene.actors.push_back({.id = fmt::format("a{}", actor), .at = mark.at});
        for (int i = 0; i < 4; ++i) {
            const scene::Scene& next = sketches[random() % sketches.size()];
            const grammar::ParseTree tree = Played(next).tree;
            const auto last = std::ranges::find(tree.motions.rbegin(), tree.motions.rend(), true,
                                                &grammar::Motion::travels);
            if (last != tree.motions.rend()) mark.facing += uniform(random, -1.2, 1.2);
            for (scene::Stroke stroke : placed(next, mark).strokes) {
                stroke.id = fmt::format("s{}", scene.strokes.size());
                scene.strokes.push_back(stroke);
            }
            if (last == tree.motions.rend()) continue;
            const scene::Mark& end = tree.figures[*last->result].mark;
            mark = {mark.to_world(end.at), mark.facing + end.facing};
        }
    }
    const std::size_t strokes = scene.strokes.size();
    const auto anchor = [&] {
        return scene::Anchor{scene.strokes[random() % strokes].id,
                             std::clamp(uniform(random, -0.5, 1.5), 0.0, 1.0)};
    };
    for (int i = 0; i < actors; ++i) add_cue(scene, anchor(), anchor()).mode = scene::CueMode(random() % 2);
    return scene;
}

/// The largest third difference of any joint at 30 frames a second, and where. A pop of d shows as 2d.
std::pair<double, std::string> worst_jolt(const Played& played, std::size_t actor,
                                          std::initializer_list<int> joints) {
    std::pair<double, std::string> worst;
    std::vector<std::vector<ik::Frame>> frames;
    for (int i = 0; i < (played.take.duration() + 1) * 30; ++i) {
        frames.push_back(played.frames(i / 30.0, actor));
        for (const int joint : joints) {
            const auto at = [&](int back) { return frames[std::max(i - back, 0)][joint].position; };
            const double jolt = (at(0) - 3 * at(1) + 3 * at(2) - at(3)).norm();
            if (jolt > worst.first)
                worst = {jolt, fmt::format("joint {} of actor {} at {:.2f} s", joint, actor, i / 30.0)};
        }
    }
    return worst;
}

}  // namespace

TEST_CASE("moving or turning a scene changes no reading, and no time by more than a frame") {
    std::mt19937 random(8);
    std::vector<scene::Scene> scenes;
    for (const auto& file : all_examples()) scenes.push_back(scene::load_scene(file).scene);
    while (scenes.size() < 70) scenes.push_back(random_scene(random));
    for (const scene::Scene& scene : scenes) {
        const Played here(scene);
        const Played there(placed(scene, anywhere(random)));
        INFO(scene::write_scene(scene));
        REQUIRE(here.actions() == there.actions());
        for (std::size_t i = 0; i < here.steps.size(); ++i) {
            REQUIRE(here.steps[i].source == there.steps[i].source);
            REQUIRE(here.steps[i].start == Approx(there.steps[i].start).margin(1.0 / 30));
            REQUIRE(here.steps[i].end == Approx(there.steps[i].end).margin(1.0 / 30));
        }
    }
}

TEST_CASE("a scene always gives the same take, also once saved") {
    std::mt19937 random(9);
    for (int round = 0; round < 10; ++round) {
        const scene::Scene scene = random_scene(random);
        REQUIRE(same_take(Played(scene).take,
                          Played(scene::read_scene(scene::write_scene(scene), "x").scene).take));
    }
}

TEST_CASE("in random scenes every cue holds or is reported, and nothing pops between any two skills") {
    std::mt19937 random(10);
    for (int round = 0; round < 40; ++round) {
        const scene::Scene scene = random_scene(random);
        const Played played(scene);
        CAPTURE(round);
        for (std::size_t i = 0; i < played.cues.size(); ++i) {
            const double lag = played.cues[i].second - played.cues[i].first;
            const bool together = scene.strokes[played.tree.cues[i].stroke].mode == scene::CueMode::together;
            CHECK((played.cues[i].dropped ? scene::has_errors(played.diagnostics)
                                          : lag > -1e-3 && (!together || lag < 1e-3)));
        }
        for (std::size_t actor = 0; actor < 2; ++actor) {
            const auto trunk = worst_jolt(played, actor, {joint::hips, joint::head});
            const auto arms =
                worst_jolt(played, actor,
                           {joint::left_hand, joint::right_hand, joint::left_forearm, joint::right_forearm});
            const auto legs = worst_jolt(
                played, actor, {joint::left_foot, joint::right_foot, joint::left_leg, joint::right_leg});
            CAPTURE(trunk.second, arms.second, legs.second);
            CHECK(trunk.first < 0.07);
            CHECK(arms.first < 0.15);
            CHECK(legs.first < 0.28);
        }
    }
}

TEST_CASE("no joint goes through the floor") {
    for (const auto& file : all_examples()) {
        const Played played(scene::load_scene(file).scene);
        CAPTURE(file);
        CHECK(least(played.throughout([&](double t) {
                  return std::ranges::min(played.frames(t), {},
                                          [](const ik::Frame& frame) { return frame.position.y(); })
                      .position.y();
              })) > -0.012);
    }
}

TEST_CASE("the hips keep within 10 cm of a smooth path, and stop within 5 cm of its end") {
    const std::string gait = GENERATE("walk", "run", "sneak", "march");
    double worst = 0;
    for (const Points& path :
         {traced(40, [](double u) { return Vec3(1.2 * std::sin(2 * pi * u), 0, 7 * u); }),
          ring({0, 0, -1}, 1, 360), ring({0, 0, -0.5}, 0.5, -360), forward(0, 0.4), forward(0, -3)}) {
        scene::Scene scene = sketch({path});
        scene.strokes[0].as = gait;
        const Played played(scene);
        const scene::Curve drawn = scene::Curve::fit(path);
        worst = std::max(worst, most(played.throughout([&](double t) {
                             return drawn.nearest(scene::level(played.at(joint::hips, t))).distance;
                         })));
        CHECK(scene::level(played.last(joint::hips) - path.back()).norm() < 0.05);
    }
    WARN(gait << ": the hips stray by " << 100 * worst << " cm");
    CHECK(worst < 0.1);
}

TEST_CASE("actors from 0.7 m to 2.2 m move in proportion") {
    const double scale = GENERATE(0.7, 2.2) / scene::standard_height;
    for (const auto& file : all_examples()) {
        scene::Scene scene = scene::load_scene(file).scene;
        const Played standard(scene);
        const Played scaled(placed(scene, {}, scale));
        CAPTURE(file, scale);
        CHECK(scaled.actions() == standard.actions());
        // Lengths go with height, and times with its root, as a pendulum's do.
        CHECK(scaled.take.duration() == Approx(standard.take.duration() * std::sqrt(scale)).epsilon(0.06));
        CHECK(most(scaled.track(joint::hips, 1)) ==
              Approx(scale * most(standard.track(joint::hips, 1))).epsilon(0.03));
        CHECK(least(scaled.track(joint::left_toe, 1)) ==
              Approx(scale * least(standard.track(joint::left_toe, 1))).margin(0.004));
    }
}

TEST_CASE("scribbles of any size, with any pins, give a finite take") {
    std::mt19937 random(11);
    const Words pins{"walk",  "run",   "crawl", "skip", "sidestep", "jump", "flip", "turn", "rotate",
                     "reach", "point", "wave",  "kick", "look",     "bend", "sit",  "wait"};
    const Points starts{Vec3::Zero(), Vec3::Zero(), right_hand, head, hips};
    for (int round = 0; round < 400; ++round) {
        scene::Scene scene = with_bob(sketch({{}, {}, {}}), {0, 0, uniform(random, 0, 2)}, 180);
        for (scene::Stroke& stroke : scene.strokes) {
            const double size = std::pow(10, uniform(random, -4, 0.7));
            stroke.points = {starts[random() % starts.size()]};
            const double rise = random() % 2;
            for (auto count = random() % 7; count > 0; --count) {
                stroke.points.emplace_back(stroke.points.back() + size * Vec3(uniform(random, -1, 1),
                                                                              rise * uniform(random, -1, 1),
                                                                              uniform(random, -1, 1)));
            }
            if (random() % 2 == 0) stroke.as = pins[random() % pins.size()];
            if (random() % 4 == 0) stroke.actor = "ada";
            if (random() % 6 == 0) stroke.duration = std::pow(10, uniform(random, -2, 1.5));
            if (random() % 6 == 0) stroke.speed = std::pow(10, uniform(random, -1.3, 1));
            if (random() % 8 == 0)
                stroke.on = {{fmt::format("s{}", 1 + random() % 3), uniform(random, 0, 1)}};
        }
        add_cue(scene, {"s1", uniform(random, 0, 1)}, {"s2", double(random() % 2)});
        INFO(scene::write_scene(scene));
        const Played played(scene);
        REQUIRE(std::isfinite(played.take.duration()));
        for (int i = 0; i <= 30; ++i) {
            const auto frames = played.frames(played.take.duration() * i / 30);
            REQUIRE(std::ranges::all_of(frames,
                                        [](const ik::Frame& frame) { return frame.position.norm() < 200; }));
        }
    }
}
