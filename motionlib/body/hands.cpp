#include "motionlib/body/hands.h"

#include <fmt/format.h>

#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

using Bones = std::array<double, segments_of_a_finger>;

/// Degrees for each bone, from the hand and not from the bone before.
struct Angles {
    Bones straight;
    Bones relaxed;
    Bones closed;

    double at(double closure, int segment) const {
        const Bones& extreme = closure < 0 ? straight : closed;
        return scene::radians(
            std::lerp(relaxed[segment], extreme[segment], std::min(std::abs(closure), 1.0)));
    }
};

struct Digit {
    Vec3 root;  ///< metres, in a hand of the standard size
    Bones lengths;
    double splay;  ///< degrees toward the thumb
    Angles down;
};

// clang-format off
const std::array<Digit, scene::count_of<Finger>> digits{{
    {{0.022, -0.008, 0.021}, {0.042, 0.031, 0.025},   0, {{12, 8, 2}, {32, 30, 32}, {44, 40, 14}}},
    {{0.091, 0.001, 0.029},  {0.039, 0.024, 0.021},  11, {{0, 2, 4},  {10, 28, 38}, {80, 180, 238}}},
    {{0.094, 0.003, 0.009},  {0.042, 0.026, 0.022},   2, {{0, 2, 4},  {14, 36, 50}, {82, 182, 240}}},
    {{0.091, 0.001, -0.010}, {0.039, 0.024, 0.021},  -7, {{0, 2, 4},  {18, 44, 60}, {84, 184, 242}}},
    {{0.084, -0.002, -0.028}, {0.031, 0.019, 0.018}, -17, {{0, 2, 4}, {22, 50, 68}, {86, 186, 244}}},
}};
constexpr Angles thumb_round{{52, 56, 62}, {33, 12, 2}, {36, -18, -62}};
// clang-format on

constexpr double standard_hand = 0.18;  // metres long

/// Which number of a HandShape closes it.
Eigen::Index channel_of(Finger finger) {
    return std::min<Eigen::Index>(Eigen::Index(finger), 2);
}

Quat down_and_round(double down, double round) {
    return Eigen::AngleAxisd(-round, Vec3::UnitY()) * Eigen::AngleAxisd(-down, Vec3::UnitZ());
}

}  // namespace

Quat phalanx_turn(const scene::HandShape& shape, Finger finger, int segment) {
    const Digit& digit = digits[scene::index(finger)];
    const double closure = shape[channel_of(finger)];
    return down_and_round(digit.down.at(closure, segment),
                          finger == Finger::thumb ? thumb_round.at(closure, segment)
                                                  : scene::radians(digit.splay) * (0.5 + 0.6 * shape.w()));
}

Quat turn_along(const Vec3& direction) {
    // A bone that points back toward the wrist has curled there, and has not swung round.
    const double forward = direction.x() < -std::abs(direction.z()) ? -1 : 1;
    return down_and_round(std::atan2(-direction.y(), forward * scene::level(direction).norm()),
                          std::atan2(forward * direction.z(), forward * direction.x()));
}

scene::HandShape shape_with(std::span<const Phalanx> bones) {
    constexpr int trials = 20;  // on either side of relaxed
    scene::HandShape best = scene::HandShape::Zero();
    Vec3 best_fit = Vec3::Zero();
    for (int trial = -trials; trial <= trials; ++trial) {
        const scene::HandShape shape(double(trial) / trials, double(trial) / trials, double(trial) / trials,
                                     0);
        Vec3 fit = Vec3::Zero();
        for (const Phalanx& it : bones) {
            fit[channel_of(it.finger)] +=
                1 + (phalanx_turn(shape, it.finger, it.segment) * Vec3::UnitX()).dot(it.bone.normalized());
        }
        best.head<3>() = (fit.array() > best_fit.array()).select(shape.head<3>(), best.head<3>());
        best_fit = best_fit.cwiseMax(fit);
    }
    // A rig with one finger means it for all four.
    if (best_fit[1] == 0) best[1] = best[2];
    if (best_fit[2] == 0) best[2] = best[1];
    return best;
}

std::string name_of(const Phalanx& bone) {
    return fmt::format("{}Hand{}{}", bone.side == left ? "Left" : "Right", scene::name_of(bone.finger),
                       bone.segment + 1);
}

std::vector<Extra> finger_bones(const Body& body, Side side, int first) {
    const double size = body.offset(joint::left_hand_end).x() / standard_hand;
    std::vector<Extra> bones;
    for (std::size_t finger = 0; finger < digits.size(); ++finger) {
        Vec3 offset = size * digits[finger].root;
        for (int segment = 0; segment < segments_of_a_finger; ++segment) {
            const Phalanx it{side, Finger(finger), segment,
                             phalanx_turn(splayed_hand, Finger(finger), segment) *
                                 Vec3(size * digits[finger].lengths[segment], 0, 0)};
            const int parent = segment == 0 ? on_side(side, joint::left_hand) : first + int(bones.size()) - 1;
            bones.push_back({name_of(it), parent, sided(side, offset), it});
            offset = it.bone;
        }
    }
    return bones;
}

}  // namespace cueline::motionlib
