// Scenes with models and clips. The files are ones that the program itself exports, or plain OBJ.
#include "director/export/export.h"
#include "director/load/scene_paths.h"
#include "motionlib/formats/bvh_writer.h"
#include "motionlib/formats/model_file.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sets.h"

using namespace cueline;
using namespace cueline::test;
namespace fs = std::filesystem;

namespace {

void write(const scene::Scene& scene, const fs::path& file) {
    const Played played(scene);
    director::export_take(played, {{0, played.take.duration()}}, file);
}

scene::Scene pinned(Points points, const std::string& action) {
    scene::Scene scene = sketch({std::move(points)});
    scene.strokes[0].as = action;
    return scene;
}

/// Metres a second: the fastest that a toe goes while it stays on the floor.
double worst_slide(const Played& played) {
    double worst = 0;
    for (const int toe : {joint::left_toe, joint::right_toe}) {
        const double floor = played.at(toe, 0).y() + 1e-4;
        for (double time = 0; time < played.take.duration(); time += 0.02) {
            const Vec3 from = played.at(toe, time);
            const Vec3 to = played.at(toe, time + 0.02);
            if (std::max(from.y(), to.y()) < floor) worst = std::max(worst, (to - from).norm() / 0.02);
        }
    }
    return worst;
}

const Points s_curve = traced(30, [](double u) { return Vec3(1.2 * std::sin(2 * pi * u), 0, 7 * u); });

}  // namespace

TEST_CASE("an exported GLB holds the take: each actor under their own names, and the props as they move") {
    const TemporaryFolder folder;
    const Played played(example("gallery"));
    const std::string name = GENERATE("take.glb", "take.gltf");
    director::export_take(played, {{0, played.take.duration(), 10}}, folder.path / name);
    const motionlib::Model model = motionlib::read_model(folder.path / name);
    const auto place = [&](const std::string& node, double time) -> Vec3 {
        REQUIRE(std::ranges::count(model.nodes, node, &motionlib::Model::Node::name) == 1);
        const auto number =
            std::ranges::find(model.nodes, node, &motionlib::Model::Node::name) - model.nodes.begin();
        return recorded_pose(model, model.recordings.at(0), time)[number].translation();
    };
    for (const double time : {0.0, 7.0, 20.0, 33.0}) {
        for (std::size_t actor = 0; actor < played.stage.cast.size(); ++actor)
            CHECK((place(played.stage.cast[actor].id + "_LeftHand", time) -
                   played.at(joint::left_hand, time, actor))
                      .norm() < 1e-3);
        for (std::size_t prop = 0; prop < played.stage.set.props.size(); ++prop)
            CHECK(
                (place(played.stage.set.props[prop].id, time) - played.take.prop(prop, time).mark.at).norm() <
                1e-3);
    }
    CHECK(place("walls", 0).isZero());
}

TEST_CASE("an export that is called off leaves the old file") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "take.glb", "old");
    const director::ExportOptions options{.frames = {0, 5}, .progress = [](double share) {
                                              if (share > 0.3) throw std::logic_error("stop");
                                          }};
    CHECK_THROWS_AS(director::export_take(Played(example("meet")), options, folder.path / "take.glb"),
                    std::logic_error);
    CHECK(scene::read_bytes(folder.path / "take.glb") == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);
}

TEST_CASE("an imported character performs at its height, and brings its clips") {
    const TemporaryFolder folder;
    write(sketch({wave_from(right_hand)}), folder.path / "waver.glb");
    scene::Scene scene = sketch({s_curve, {s_curve.back()}});
    scene.strokes[1].as = "clip:take";
    scene.folder = folder.path;
    scene.actors[0].model = "waver.glb";
    scene.actors[0].height = 1.2;
    const Played played = cleanly(scene);
    CHECK(played.take.body(0).skin != nullptr);
    CHECK(played.at(joint::head_end, 0).y() == Approx(1.2).margin(0.02));
    CHECK(worst_slide(played) < 0.15);

    const director::Step& clip = played.step("s2");
    CHECK((clip.action == "clip" && clip.by == director::Binding::clip));
    const auto hand = [&](double time) { return played.at(joint::right_hand, time).y(); };
    CHECK(most(played.over(clip.start, clip.end, hand)) > 1.0);
    CHECK(hand(clip.end) < 0.7);
}

TEST_CASE("a cycle follows a path without sliding, whether it was made in place or not") {
    const bool in_place = GENERATE(false, true);
    const Played marching(pinned(forward(0, 12), "march"));
    motionlib::BvhWriter writer(marching.take.body(0).skeleton);
    std::string text = writer.header(120, 1.0 / 30);
    ik::Pose pose;
    for (int frame = 0; frame < 120; ++frame) {
        marching.take.sample(0, 2 + frame / 30.0, pose);
        if (in_place) pose.root.z() -= 1.034 * frame / 30;
        text += writer.frame(pose);
    }
    const TemporaryFolder folder;
    scene::write_file(folder.path / "parade.bvh", text);

    scene::Scene scene = pinned(s_curve, "clip:parade");
    scene.actors[0].clips = {(folder.path / "parade.bvh").string()};
    const Played played = cleanly(scene);
    CHECK(scene::level(played.last(joint::hips) - s_curve.back()).norm() < 0.05);
    CHECK(worst_slide(played) < 0.15);
    CHECK(most(played.track(joint::left_leg, 1)) ==
          Approx(most(marching.track(joint::left_leg, 1))).margin(0.05));
    CHECK(most(played.track(joint::left_hand, 1)) ==
          Approx(most(marching.track(joint::left_hand, 1))).margin(0.05));
    CHECK(most(played.track(joint::left_leg, 1)) >
          most(Played(sketch({s_curve})).track(joint::left_leg, 1)) + 0.15);
}

TEST_CASE("a clip that ends lying is got up from, and one that is not there is named") {
    const TemporaryFolder folder;
    write(pinned(line(head, {0, 0, -1}), "lie"), folder.path / "faint.bvh");
    scene::Scene scene = sketch({{Vec3::Zero()}, forward(0, 2)});
    scene.folder = folder.path;
    scene.actors[0].clips = {"faint.bvh"};
    scene.strokes[0].as = "clip:faint";
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"clip", "stand"});
    CHECK(played.at(joint::head, played.step("s1").end).y() < 0.3);

    scene.strokes[0].as = "clip:feint";
    CHECK(contains(Played(scene).diagnostics.at(0).message, "did you mean \"faint\""));
}

TEST_CASE(
    "a missing model is a warning, any other trouble an error, and the scene plays on and keeps its paths") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "broken.glb", "glTF, and then nothing of the kind");
    const auto [file, severity, message] = GENERATE(table<std::string, scene::Severity, std::string>(
        {{"gone.glb", scene::Severity::warning, "gone.glb is missing; the mannequin stands in"},
         {"broken.glb", scene::Severity::error, "broken.glb: cannot be read"},
         {(source_dir() / "examples/loft.obj").string(), scene::Severity::error,
          "no joints were found for Hips, LeftUpLeg"}}));
    scene::Scene scene = sketch({forward(0, 2)});
    scene.folder = folder.path;
    scene.actors[0].model = file;
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].severity == severity);
    CHECK(contains(played.diagnostics[0].message, message));
    CHECK(played.actions() == Words{"walk"});
    CHECK(scene::read_scene(scene::write_scene(scene), "").scene.actors == scene.actors);
}

TEST_CASE("a level is walked through, up its stairs and round its walls") {
    scene::Scene scene = example("loft");
    const double lowered = GENERATE(0.0, 2.7);  // which makes a cellar of it
    for (scene::Prop& prop : scene.props) prop.at.y() -= lowered;
    scene.actors[0].at.y() -= lowered;
    scene.strokes[0].points = moved(scene.strokes[0].points, {0, -lowered, 0});
    const Played played = cleanly(scene);
    CHECK(deeds(played) == Words{"sit"});
    CHECK(played.last(joint::hips).y() == Approx(3.26 - lowered).margin(0.05));
    const scene::Terrain& terrain = *played.stage.set.terrain;
    for (double time = 0; time < played.take.duration(); time += 0.1) {
        CAPTURE(time);
        const auto frames = played.frames(time);
        REQUIRE(!terrain.offset_on_plan(frames[joint::hips].position, 0, 0.6, 0.17));
        const auto height_of = [&](int toe) {
            return frames[toe].position.y() - played.stage.set.floor_at(frames[toe].position);
        };
        REQUIRE(std::abs(std::min(height_of(joint::left_toe), height_of(joint::right_toe))) < 0.22);
    }
}

TEST_CASE("a drawn path on a level keeps to its floor, and is bent through the doorway") {
    scene::Scene scene = example("loft");
    scene.strokes = sketch({line({-3, 0, 1.2}, {-2, 0, 0}) + line({-1, 0, 0}, {2, 0, 0})}).strokes;
    const Played played = cleanly(scene);
    CHECK(played.endings[0].mark.at.isApprox(Vec3(2, 0, 0), 0.02));
    CHECK(played.step("s1").ways.at(0).nearest({0, 0, 1.2}).distance < 0.4);
}

TEST_CASE("hands and feet stay out of a level's walls") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "wall.obj",
                      "v -3 0 0.5\nv 3 0 0.5\nv 3 3 0.5\nv -3 3 0.5\nf 1 2 3 4\n"
                      "v -3 0 -3\nv 3 0 -3\nf 1 2 6 5\n");
    const auto [start, end, limb] =
        GENERATE(table<Vec3, Vec3, int>({{right_hand, {-0.2, 1.35, 0.6}, joint::right_hand_end},
                                         {{-0.1, 0.05, 0.12}, {-0.1, 0.5, 0.7}, joint::right_toe_end}}));
    scene::Scene scene = sketch({line(start, end)});
    scene.folder = folder.path;
    add_prop(scene, "set", Vec3::Zero()).model = "wall.obj";
    CHECK(most(cleanly(scene).track(limb, 2)) == Approx(0.49).margin(0.03));
}

TEST_CASE("a prop's model is sized for its use") {
    const TemporaryFolder folder;
    scene::Scene giant;
    add_prop(giant, "chair", {7, 0, 7}).size = Vec3(50, 80, 50);
    write(giant, folder.path / "throne.glb");
    scene::Scene scene = sketch({line(hips, {0, 0.45, 2})});
    scene.folder = folder.path;
    add_prop(scene, "chair", {0, 0, 2}, 180).model = "throne.glb";
    const Played played = cleanly(scene);
    CHECK(played.stage.set.props[0].size.isApprox(Vec3(50, 80, 50) * 0.45 / 40, 0.01));
    CHECK(played.last(joint::hips).y() == Approx(0.565).margin(0.02));
}

TEST_CASE("collected files travel with the scene, side files too, and overwrite nothing") {
    const TemporaryFolder folder;
    scene::Scene scene = example("loft");
    scene.actors[0].model = "gone.glb";
    fs::create_directories(folder.path / "a/film_files");
    scene::write_file(folder.path / "a/film_files/loft.mtl", "someone else's");
    const director::Collected collected =
        director::collect_files(scene, folder.path / "a/film.cueline", director::Assets::in_process());
    CHECK(collected.copied == 2);
    CHECK(collected.missing.size() == 1);
    CHECK(director::collect_files(scene, folder.path / "a/film.cueline", director::Assets::in_process())
              .copied == 0);
    CHECK(scene::read_bytes(folder.path / "a/film_files/loft.mtl") == "someone else's");

    scene.actors[0].model.reset();
    scene::save_scene(scene, folder.path / "a/film.cueline");
    fs::rename(folder.path / "a", folder.path / "b");
    CHECK(cleanly(scene::load_scene(folder.path / "b/film.cueline").scene).stage.set.terrain != nullptr);
}
