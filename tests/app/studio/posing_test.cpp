#include "app/studio/editing/posing.h"

#include "app/studio/editing/action_line.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/performing.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/saved_action.h"
#include "motionlib/body/joint_limits.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// A scene, and a user who poses its first actor.
struct Easel {
    scene::Scene scene = sketch({});
    view::Camera camera{.yaw = 0, .pitch = radians(3)};

    std::vector<PenSample> samples_along(const Points& in_mind) const {
        std::vector<PenSample> samples;
        for (const Vec3& point : scene::Curve::fit(in_mind).samples(0.03))
            samples.push_back({camera.project(point)});
        return samples;
    }

    /// Returns what the line was taken to run along.
    std::string_view pose(const Points& in_mind, double time = 1) {
        const scene::Scene before = scene;
        const Played played(before);
        const Sight sight{before, played, camera, time};
        const std::optional<ActionLine> drawn = read_action_line(sight, samples_along(in_mind));
        if (!drawn) return "";
        set_key(scene, played, key_for(sight, *drawn), time);
        return name_of_chain(drawn->line.root);
    }
};

/// From the floor to over the head, with the hips and the head so far along `way`.
Points bowed(const Vec3& way, double at_the_hips, double at_the_head) {
    return traced(16, [&](double u) -> Vec3 {
        const double height = 1.75 * u;
        const double aside = at_the_hips * height * (1.6 - height) / (0.95 * 0.65) +
                             at_the_head * height * (height - 0.95) / (1.6 * 0.65);
        return aside * way + height * Vec3::UnitY();
    });
}

Vec3 centre_of_mass(const Played& played, double time) {
    const std::vector<ik::Frame> frames = played.frames(time);
    Eigen::Vector4d sum = Eigen::Vector4d::Zero();
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const ik::Joint& each = played.take.body(0).skeleton.joints[i];
        sum += each.mass * (frames[i] * each.mass_centre).homogeneous();
    }
    return sum.hnormalized();
}

const Points arm_raised{{0.18, 1.43, 0}, {0.46, 1.5, 0}, {0.55, 1.9, 0}};
const Points leg_raised{{-0.09, 0.91, 0}, {-0.09, 0.8, 0.41}, {-0.09, 0.35, 0.45}};

}  // namespace

TEST_CASE("a line through a figure bends the body along it, from any side") {
    Easel easel;
    easel.camera.yaw = radians(GENERATE(0, 50, 90, 200));
    const double sign = GENERATE(1, -1);
    Points line = bowed(easel.camera.right(), -0.08 * sign, 0.14 * sign);
    if (GENERATE(false, true)) std::ranges::reverse(line);
    CAPTURE(easel.camera.yaw, sign);
    CHECK(easel.pose(line) == "whole body");
    REQUIRE(easel.scene.keys.size() == 1);
    const Played played(easel.scene);
    for (const int number : {joint::hips, joint::spine2, joint::neck, joint::head})
        CHECK(scene::Curve(line).nearest(played.at(number, 1)).distance < 0.06);
}

TEST_CASE(
    "however wild the line, the feet stay planted, the weight over them and the joints in their limits") {
    std::mt19937 random(4);
    for (int round = 0; round < 30; ++round) {
        Easel easel;
        easel.camera.yaw = uniform(random, -pi, pi);
        const double at_the_hips = uniform(random, -0.4, 0.4);
        CAPTURE(round, easel.camera.yaw, at_the_hips);
        REQUIRE(easel.pose(bowed(easel.camera.right(), at_the_hips, uniform(random, -0.8, 0.8))) ==
                "whole body");
        const Played played(easel.scene);
        for (const int toe : {joint::left_toe, joint::right_toe})
            CHECK(most(played.throughout([&](double time) {
                      return (played.at(toe, time) - played.at(toe, 0)).norm();
                  })) < 0.01);
        CHECK(scene::level(centre_of_mass(played, 1) - Vec3(0, 0, 0.045)).norm() < 0.11);
        ik::Pose pose;
        played.take.sample(0, 1, pose);
        for (int i = joint::spine; i < joint::count; ++i)
            CHECK(motionlib::within_limits(i, pose.rotations[i]).angularDistance(pose.rotations[i]) <
                  radians(4));
    }
}

TEST_CASE("a line along a limb bends that limb, and adds to the one key") {
    Easel easel;
    CHECK(easel.pose(arm_raised) == "left arm");
    const Played raised(easel.scene);
    for (const int number : {joint::left_forearm, joint::left_hand})
        CHECK(scene::Curve::fit(arm_raised).nearest(raised.at(number, 1)).distance < 0.07);
    CHECK(raised.at(joint::left_hand, 1).y() > 1.68);
    CHECK(raised.at(joint::right_hand, 1).y() < 0.95);

    easel.camera.yaw = radians(-90);
    CHECK(easel.pose(leg_raised) == "right leg");
    CHECK(easel.scene.keys.size() == 1);
    const Played played(easel.scene);
    CHECK(played.at(joint::right_leg, 1).y() > 0.7);
    CHECK(played.at(joint::right_foot, 1).z() > 0.3);
    CHECK(played.at(joint::left_hand, 1).y() > 1.6);
    CHECK((played.at(joint::left_toe, 1) - played.at(joint::left_toe, 0)).norm() < 0.01);
    CHECK(centre_of_mass(played, 1).x() == Approx(played.at(joint::left_foot, 1).x()).margin(0.05));

    CHECK(easel.pose(line({0, 0, 1.5}, {0, 1.7, 1.6})).empty());
}

TEST_CASE("a line through one who sits or walks bends the spine, and leaves the hips") {
    Easel easel;
    easel.camera.yaw = radians(90);
    if (GENERATE(true, false)) {
        add_prop(easel.scene, "chair", Vec3::Zero());
        easel.scene.actors[0].starts.on = "chair";
    } else {
        easel.scene = sketch({forward(0, 4)});
    }
    const Played plain(easel.scene);
    const Vec3 from = plain.at(joint::hips, 1);
    CHECK(easel.pose({from, from + Vec3(0, 0.35, 0.1), from + Vec3(0, 0.65, 0.45)}) == "whole body");
    const Played played(easel.scene);
    CHECK((played.at(joint::hips, 1) - from).norm() < 0.01);
    CHECK((played.at(joint::head, 1) - from).z() > 0.2);
}

TEST_CASE("keys that are saved as an action look the same on another actor, told or pinned") {
    const TemporaryFolder folder;
    Easel easel;
    easel.scene.folder = folder.path;
    easel.scene.actors[0].acting = false;
    easel.pose(bowed(Vec3::UnitX(), 0.08, -0.2), 1);
    easel.pose(arm_raised, 1);
    easel.scene.keys[0].hold = 0.3;
    easel.camera.yaw = radians(-90);
    easel.pose(leg_raised, 2);
    easel.scene.keys.push_back({.id = "h",
                                .of = "ada",
                                .at = 3.0,
                                .part = scene::Part::right_hand,
                                .offset = Vec3(GENERATE(0.1, -0.3), 0.5, 0.3)});
    const Played keyed(easel.scene);
    Words ids;
    for (const scene::Key& key : easel.scene.keys) ids.push_back(key.id);

    scene::Scene other = sketch({});
    other.folder = folder.path;
    other.actors[0].acting = false;
    other.actions = {save_keys_as_action(easel.scene, ids, action_name_for(" Grand  Flourish"), folder.path,
                                         director::Assets::in_process())};
    CHECK(other.actions[0] == "grand_flourish.action");
    if (GENERATE(true, false)) {
        other.directions = {{.id = "it", .text = "Ada, grand flourish"}};
    } else {
        other.strokes = {{.id = "it", .points = {Vec3::Zero()}, .as = "grand_flourish"}};
    }
    const double scale = GENERATE(1.0, 0.7);
    const scene::Mark mark{{2, 0, 1}, radians(120)};
    const Played played(placed(other, mark, scale));
    CHECK(played.diagnostics.empty());
    CHECK(played.step("it").end == Approx(3 * std::sqrt(scale)).margin(0.02));
    for (const double time : {1.0, 1.3, 2.0, 3.0}) {
        const std::vector<ik::Frame> frames = played.frames((time - 0.5) * std::sqrt(scale));
        for (int i = 0; i < joint::count; ++i) {
            CAPTURE(time, i);
            CHECK((mark.to_local(frames[i].position) / scale - keyed.at(i, time)).norm() < 0.05);
        }
    }
}

TEST_CASE("an action is not saved under a name that is taken or malformed, and no file is left") {
    const TemporaryFolder folder;
    Easel easel;
    easel.pose(arm_raised);
    scene::write_file(folder.path / "mine.action", "my notes");
    const auto [typed, cause] =
        GENERATE(table<const char*, const char*>({{"Wave", "already an action"},
                                                  {"happy", "already an action"},
                                                  {"mine", "already a file"},
                                                  {"", "Give it a name"},
                                                  {"../up", "starts with a letter"},
                                                  {"2 step", "starts with a letter"}}));
    CAPTURE(typed);
    std::string said;
    try {
        save_keys_as_action(easel.scene, {"k1"}, action_name_for(typed), folder.path,
                            director::Assets::in_process());
    } catch (const std::runtime_error& error) {
        said = error.what();
    }
    CHECK(contains(said, cause));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path), {}) == 1);
    CHECK(scene::read_text(folder.path / "mine.action") == "my notes");
}

TEST_CASE("the pen's rests are kept while it performs, and outlast a redrawing") {
    const Easel easel{.camera = {.pitch = radians(60)}};
    const bool performs = GENERATE(true, false);
    std::vector<PenSample> samples{{.pixel = easel.camera.project(Vec3::Zero()), .performs = performs}};
    for (int i = 1; i <= 40; ++i)
        add_sample(samples, {.pixel = easel.camera.project({0.1 * i, 0, 0}),
                             .time = 0.1 * i + (i > 20 ? 2 : 0),
                             .performs = performs});
    scene::Scene scene = easel.scene;
    const Played empty(scene);
    add_stroke(scene, empty.tree, empty.stage,
               lift({easel.scene, empty, easel.camera}, samples, true).stroke);
    redraw(scene, Played(scene).tree, 0, 0.7, 0.9, {{2.8, 0, 0}, {3.2, 0, 0.1}, {3.6, 0, 0}});
    const Played played(scene);
    CHECK(played.step("s1").end == Approx(performs ? 6.1 : 4.3).margin(0.4));
    CHECK(played.at(joint::hips, 3.8).x() == Approx(performs ? 2 : 3.8).margin(0.15));
}

TEST_CASE("a line that wobbles by a few pixels is a walk in any view, and a wiggle a sneak") {
    std::mt19937 random(6);
    const Easel easel{.camera = {.focus = {2, 0, 0},
                                 .yaw = radians(GENERATE(10, 60)),
                                 .pitch = radians(GENERATE(20, 70)),
                                 .distance = GENERATE(8.0, 20.0, 40.0)}};
    const Played empty(easel.scene);
    const auto label = [&](const std::vector<PenSample>& samples) {
        scene::Scene scene = easel.scene;
        add_stroke(scene, empty.tree, empty.stage,
                   lift({easel.scene, empty, easel.camera}, samples, true).stroke);
        return Played(scene).tree.readings[0].label;
    };
    CAPTURE(easel.camera.yaw, easel.camera.pitch, easel.camera.distance);
    for (int round = 0; round < 5; ++round) {
        std::vector<PenSample> samples{{easel.camera.project(Vec3::Zero())}};
        for (int i = 1; i <= 25; ++i)
            samples.push_back({easel.camera.project({0.2 * i, 0, 0}) + Vec2(0, uniform(random, -3, 3))});
        CHECK(label(samples) == "walk");
    }
    if (easel.camera.distance < 10)
        CHECK(label(easel.samples_along(zigzag(Vec3::Zero(), {0, 0, 0.1}, {4, 0, 0}, 20))) == "sneak");
}

TEST_CASE("a path that is drawn from above on one who is seated stands them up") {
    Easel easel{.camera = {.pitch = radians(GENERATE(70, 89))}};
    if (GENERATE(true, false)) {
        add_prop(easel.scene, "chair", {0, 0, 2}, 90);
        easel.scene.actors[0].starts.on = "chair";
    } else {
        easel.scene = sketch({forward(0, 2)});
        add_prop(easel.scene, "chair", {0, 0, 2}, 90);
    }
    const Played before(easel.scene);
    const Vec3 start = before.last(GENERATE(as<int>{}, joint::head, joint::spine2, joint::hips));
    scene::Scene scene = easel.scene;
    add_stroke(
        scene, before.tree, before.stage,
        lift({easel.scene, before, easel.camera}, easel.samples_along(line(start, {3, 0, 3})), true).stroke);
    const Played played(scene);
    CHECK(played.steps.back().action == "walk");
    CHECK((played.last(joint::hips) - Vec3(3, 0.96, 3)).norm() < 0.1);
}
