#include "motionlib/body/joint_limits.h"

#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

Played with_key(scene::Key key, const std::vector<Points>& strokes = {}) {
    scene::Scene scene = sketch(strokes);
    key.id = "k";
    key.of = "ada";
    key.at = 1.0;
    key.hold = 1;
    scene.keys = {key};
    return Played(scene);
}

/// Degrees about the first axis of that joint.
double first_angle_of(const Played& played, int number, double time) {
    ik::Pose pose;
    played.take.sample(0, time, pose);
    return scene::degrees(motionlib::angles_of(number, pose.rotations[number])[0]);
}

/// The most degrees by which any joint is past its limits.
double worst_strain(const Played& played, double time) {
    ik::Pose pose;
    played.take.sample(0, time, pose);
    double worst = 0;
    for (int i = joint::spine; i < joint::count; ++i)
        worst = std::max(worst,
                         motionlib::within_limits(i, pose.rotations[i]).angularDistance(pose.rotations[i]));
    return scene::degrees(worst);
}

}  // namespace

TEST_CASE("a key turns a joint up to its limit, and no further") {
    const auto [name, number, turn, stops_at] = GENERATE(
        table<const char*, int, Vec3, double>({{"LeftLeg", joint::left_leg, {-90, 0, 0}, 0},
                                               {"RightLeg", joint::right_leg, {200, 0, 0}, 150},
                                               {"LeftForeArm", joint::left_forearm, {0, 90, 0}, 0},
                                               {"RightForeArm", joint::right_forearm, {0, 170, 0}, -150},
                                               {"Head", joint::head, {0, 180, 0}, 50},
                                               {"Head", joint::head, {0, -270, 0}, -50}}));
    CAPTURE(name);
    const Played played =
        GENERATE(true, false) ? with_key({.joint = name, .turn = turn}) : with_key({.pose = {{name, turn}}});
    CHECK(first_angle_of(played, number, 1) == Approx(stops_at).margin(0.5));
}

TEST_CASE("no key takes a joint past its limits, or makes it leap, however the actor moves under it") {
    std::mt19937 random(11);
    for (int round = 0; round < 84; ++round) {
        const Vec3 any{uniform(random, -1, 1), uniform(random, -1, 1), uniform(random, -1, 1)};
        const bool is_of_a_joint = round < 42;
        const scene::Key key =
            is_of_a_joint
                ? scene::Key{.joint = std::string(scene::keyed_joints[1 + round % 21]), .turn = 200 * any}
                : scene::Key{.part = scene::keyed_parts[round % 6], .offset = 0.9 * any};
        const Played played =
            with_key(key, is_of_a_joint && round % 2 == 0 ? std::vector<Points>(1, forward(0, 4))
                                                          : std::vector<Points>());
        CAPTURE(round, any.transpose());
        CHECK(most(played.over(0.7, 2.3, [&](double time) { return worst_strain(played, time); })) < 5);
        if (!is_of_a_joint) continue;
        CHECK(
            most(played.over(1, 2, [&](double time) {
                return (played.at(joint::left_hand, time + 0.01) - played.at(joint::left_hand, time)).norm();
            })) < 0.05);
    }
}

TEST_CASE("hips that are keyed low bend the knees and lift the heels, and the toes stay") {
    const Played played =
        with_key({.part = scene::Part::hips, .offset = Vec3(0, GENERATE(-0.45, -3), -0.05)});
    CHECK(played.at(joint::hips, 1).y() < 0.53);
    CHECK(played.at(joint::hips, 1).y() > 0.25);
    CHECK((played.at(joint::left_toe, 1) - played.at(joint::left_toe, 0)).norm() < 0.01);
}

TEST_CASE("a key of the whole body is saved, and moves the hips over planted feet") {
    const std::string start =
        R"({"cueline": 1, "actors": [{"id": "a", "at": [0, 0, 0], "facing": 90}], "keys": [)";
    const auto read = [&](const std::string& keys) {
        return scene::read_scene(start + R"({"id": "k", "of": "a", "at": 1, )" + keys + "}]}", "x");
    };
    const std::string keys =
        R"("pose": {"Hips": [0, 0, 8], "Spine": [20, 0, 0]}, "offset": [0.08, -0.05, 0])";
    const auto [scene, warnings] = read(keys);
    CHECK(warnings.empty());
    CHECK(contains(write_scene(scene), keys));
    const Played played(scene);
    CHECK((played.at(joint::hips, 1) - played.at(joint::hips, 0) - Vec3(0, -0.05, -0.08)).norm() < 0.02);
    CHECK(played.at(joint::head, 1).x() > 0.15);
    for (const int toe : {joint::left_toe, joint::right_toe})
        CHECK((played.at(toe, 1) - played.at(toe, 0)).norm() < 0.005);

    CHECK(contains(refusal([&] { read(R"("pose": {"Spin": [1, 2, 3]})"); }),
                   R"(there is no joint "Spin"; did you mean "Spine"?)"));
    CHECK(contains(refusal([&] { read(R"("pose": {})"); }), "at least one joint"));
    const std::string note = R"("part": "head", "offset": [0, 0, 0], "pose": "proud")";
    CHECK(contains(write_scene(read(note).scene), note));
}
