#include "motionlib/actions/action_writer.h"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "motionlib/body/rig.h"
#include "motionlib/playback/key_pose.h"
#include "motionlib/pose/postures.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using scene::ArmPose;
using scene::BodyPose;

constexpr double slightest_turn = scene::radians(1);
constexpr double slightest_shift = 0.004;  // metres

Quat hand_in_chest(const ArmControls& arm) {
    return Quat(arm.shoulder).normalized() * rotation_of({arm.pronation, -arm.elbow, 0}) *
           rotation_of({0, 0, -arm.flex}) * rotation_of({0, arm.deviation, 0});
}

/// Radians, in all its joints together.
double change_of_arm(const Snapshot& snapshot, Side side) {
    const ArmControls& from = snapshot.plain.arms[side];
    const ArmControls& to = snapshot.posed.arms[side];
    return Quat(from.shoulder).normalized().angularDistance(Quat(to.shoulder).normalized()) +
           std::abs(to.elbow - from.elbow) + hand_in_chest(from).angularDistance(hand_in_chest(to));
}

/// The key that the player turns back into that arm. It is found by trying, since the collarbone and the
/// elbow follow the wrist.
ArmPose key_of_arm(const Body& body, const Controls& posed, Side side) {
    const ArmControls& arm = posed.arms[side];
    const Quat to_chest = chest_frame(body, posed).rotation.conjugate();
    const Quat upper = Quat(arm.shoulder).normalized();
    const Vec3 wrist = wrist_place(body, posed, side);
    const Vec3 reach = sided(side, to_chest * (wrist - shoulder_place(body, posed, side)));
    ArmPose key{.placed = 1,
                .wrist = reach / body.arm_scale + standard_body().offset(joint::left_shoulder) +
                         standard_body().offset(joint::left_arm),
                .measured = Vec3::UnitX(),
                .turned = 1,
                .fingers = hand_in_chest(arm) * Vec3::UnitX(),
                .palm = hand_in_chest(arm) * -Vec3::UnitY()};
    for (int round = 0; round < 6; ++round) {
        Controls tried = posed;
        ArmControls& placed = tried.arms[side] = placed_arm(body, posed, side, key);
        key.shrug =
            std::clamp(arm.shrug - std::exchange(placed.shrug, arm.shrug), -scene::pi / 4, scene::pi / 4);
        key.hunch =
            std::clamp(arm.hunch - std::exchange(placed.hunch, arm.hunch), -scene::pi / 4, scene::pi / 4);
        key.wrist += sided(side, to_chest * (wrist - wrist_place(body, tried, side))) / body.arm_scale;
        const Vec3 hinge = Quat(placed.shoulder).normalized() * Vec3::UnitY();
        const Vec3 wanted = upper * Vec3::UnitY();
        key.wing =
            std::clamp(key.wing + std::atan2(reach.normalized().dot(hinge.cross(wanted)), hinge.dot(wanted)),
                       scene::radians(-120), scene::radians(120));
    }
    return key;
}

/// The opposite of lay_pose().
BodyPose pose_of_snapshot(const Body& body, const Snapshot& snapshot, Side leading) {
    const Controls change = difference(snapshot.posed, snapshot.plain);
    const double facing = snapshot.plain.pelvis_turn.y();
    const auto mirrored_for = [](Side side, const Euler& turn) -> Euler {
        return turn.cwiseProduct(Euler(1, outward(side), outward(side)));
    };
    const auto local = [&](Side side, const Vec3& shift) -> Vec3 {
        return sided(side, scene::turned(shift, -facing)) / body.scale;
    };
    const Euler vertebra = (change.spine[0] + change.spine[1]) / 2;
    BodyPose pose{.head = mirrored_for(leading, change.head),
                  .spine = mirrored_for(leading, 3 * vertebra),
                  .chest = mirrored_for(leading, change.spine[2] - vertebra),
                  .hips = local(leading, change.pelvis),
                  .hips_turn = mirrored_for(leading, change.pelvis_turn)};
    for (const Side side : both_sides) {
        const std::size_t number = side == leading ? 0 : 1;
        if (change_of_arm(snapshot, side) > 4 * slightest_turn)
            pose.arms[number] = key_of_arm(body, snapshot.posed, side);
        pose.feet[number] = {local(side, change.legs[side].sole), mirrored_for(side, change.legs[side].turn)};
        pose.feet[number].shift.y() = std::max(pose.feet[number].shift.y(), 0.0);
    }
    return pose;
}

double to_places(double number, int places) {
    const double unit = std::pow(10, places);
    return std::round(number * unit) / unit + 0.0;  // never "-0"
}

std::string triple_text(const Vec3& triple, int places) {
    return fmt::format("[{}, {}, {}]", to_places(triple.x(), places), to_places(triple.y(), places),
                       to_places(triple.z(), places));
}

std::string arm_text(const ArmPose& arm) {
    if (arm.placed == 0) return R"({"rests": true, "shrug": 0, "hunch": 0})";
    const auto angle = [](double radians) { return to_places(scene::degrees(radians), 0); };
    return fmt::format(
        R"({{"wrist": {}, "wing": {}, "fingers": {}, "palm": {}, "shrug": {}, "hunch": {}, "elbow_lead": 0}})",
        triple_text(arm.wrist, 3), angle(arm.wing), triple_text(arm.fingers, 2), triple_text(arm.palm, 2),
        angle(arm.shrug), angle(arm.hunch));
}

/// A phase keeps what it does not mention, so each has all that any of them changes.
std::string pose_text(const BodyPose& pose, std::span<const BodyPose> all) {
    constexpr double furthest_turn = 120;  // degrees
    std::vector<std::string> members;
    const auto add = [&](std::string_view name, const std::string& value, const auto& is_changed) {
        if (std::ranges::any_of(all, is_changed)) members.push_back(fmt::format("\"{}\": {}", name, value));
    };
    for (const auto& [name, turn] : {std::pair("hips_turn", &BodyPose::hips_turn),
                                     {"spine", &BodyPose::spine},
                                     {"chest", &BodyPose::chest},
                                     {"head", &BodyPose::head}}) {
        add(name,
            triple_text((pose.*turn * scene::degrees(1)).cwiseMax(-furthest_turn).cwiseMin(furthest_turn), 1),
            [turn = turn](const BodyPose& each) { return (each.*turn).norm() > slightest_turn; });
    }
    add("hips", triple_text(pose.hips, 3),
        [](const BodyPose& each) { return each.hips.norm() > slightest_shift; });
    for (std::size_t i = 0; i < 2; ++i) {
        add(i == 0 ? "arm" : "other_arm", arm_text(pose.arms[i]),
            [=](const BodyPose& each) { return each.arms[i].placed > 0; });
        add(i == 0 ? "foot" : "other_foot",
            fmt::format(R"({{"at": {}, "rotation": {}}})",
                        triple_text(pose.feet[i].shift + half_stance * Vec3::UnitX(), 3),
                        triple_text(pose.feet[i].turn * scene::degrees(1), 0)),
            [=](const BodyPose& each) {
                return each.feet[i].shift.norm() > 2 * slightest_shift ||
                       each.feet[i].turn.norm() > 3 * slightest_turn;
            });
    }
    return fmt::format("{{\n       {}}}", fmt::join(members, ",\n       "));
}

}  // namespace

std::string action_text(const std::string& name, const Body& body, std::span<const Snapshot> snapshots) {
    double bias_to_the_left = 0;
    for (const Snapshot& each : snapshots)
        bias_to_the_left += change_of_arm(each, left) - change_of_arm(each, right);
    const Side leading = bias_to_the_left > 0 ? left : right;
    std::vector<BodyPose> poses;
    for (const Snapshot& each : snapshots.subspan(1, snapshots.size() - 2))
        poses.push_back(pose_of_snapshot(body, each, leading));

    std::vector<std::string> phases;
    for (std::size_t i = 1; i < snapshots.size(); ++i) {
        const double seconds =
            std::clamp((snapshots[i].time - snapshots[i - 1].time) / body.tempo, shortest_phase, 600.0);
        phases.push_back(
            fmt::format("{{\"seconds\": {}{}}}", to_places(seconds, 3),
                        i <= poses.size() ? ", \"pose\": " + pose_text(poses[i - 1], poses) : ""));
    }
    const bool needs_the_legs = std::ranges::any_of(poses, [](const BodyPose& each) {
        return std::max({each.hips.norm() / 3, each.feet[0].shift.norm(), each.feet[1].shift.norm()}) > 0.05;
    });
    return fmt::format(R"({{
  "name": "{0}",
  "example": "Ada, {1}",{2}
  "motion": {{"part": "{3}", "lively": false}},
  "phases": [
    {4}
  ]
}}
)",
                       name, scene::spoken(name),
                       needs_the_legs ? "\n  \"actor\": {\"from\": \"stand\"}," : "",
                       name_of(hand_of(leading)), fmt::join(phases, ",\n    "));
}

}  // namespace cueline::motionlib
