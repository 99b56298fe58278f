#include "app/studio/editing/foresight.h"

#include "app/studio/editing/edits.h"
#include "app/view/staging.h"
#include "tests/support/crowds.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

TEST_CASE("what is read while the pen is down is what is read when it lifts") {
    const std::string name = GENERATE("meet", "kitchen", "chase", "duel", "");
    const scene::Scene whole = name.empty() ? furnished_house(24) : example(name);
    scene::Scene scene = whole;
    scene.directions.clear(), scene.shots.clear(), scene.keys.clear(), scene.strokes.clear();
    for (scene::Actor& actor : scene.actors) actor.enters = actor.leaves = std::nullopt;
    std::size_t read = 0;
    for (const scene::Stroke& stroke : whole.strokes) {
        if (stroke.pen == scene::Pen::cue) continue;
        const Played before(scene);
        view::Camera camera{.focus = stroke.points.front(), .yaw = view::telling_yaw(stroke.points)};
        std::vector<PenSample> samples;
        for (const Vec3& point : scene::Curve(stroke.points).samples(0.04))
            samples.push_back({camera.project(point)});

        const Sight sight{scene, before, camera};
        LiveReader reader(director::Assets::in_process());
        Foresight foreseen;
        for (const std::size_t count : {samples.size() / 2 + 1, samples.size() - 1, samples.size()})
            foreseen = reader.read(sight, std::span(samples).first(std::max<std::size_t>(count, 1)));
        scene::Scene after = scene;
        const std::string id =
            add_stroke(after, before.tree, before.stage, lift(sight, samples, true).stroke);
        const Played played(after);
        const std::size_t number = *find_stroke(after, id);
        INFO(name << " " << stroke.id);
        CHECK(foreseen.label == played.tree.readings[number].label);
        if (const auto ends = ends_of(played.tree, number); ends && foreseen.ghost && !foreseen.landing)
            CHECK((foreseen.ghost->mark.at - (*ends)[1]->mark.at).norm() < 0.02);
        read += std::size_t(!foreseen.label.empty());
        scene.strokes.push_back(stroke);
    }
    CHECK(read >= 3);
}

TEST_CASE("the footprints that follow the pen are about as many as the actor will leave") {
    const scene::Scene scene = sketch({});
    const Played before(scene);
    const Sight sight{scene, before, {.focus = {3, 0, 0}, .distance = 14}};
    std::vector<PenSample> samples;
    for (const Vec3& point : scene::Curve(line(Vec3::Zero(), {6, 0, 0})).samples(0.05))
        samples.push_back({sight.camera.project(point)});
    const Foresight foreseen = LiveReader(director::Assets::in_process()).read(sight, samples);
    const Played walked(sketch({line(Vec3::Zero(), {6, 0, 0})}));
    const std::size_t left =
        footprints_of(walked, "s1").feet.size() - 4;  // but for where both feet start and end
    CHECK(double(foreseen.footprints.feet.size()) == Approx(double(left)).margin(2));
}
