#include "motionlib/pose/pose_keys.h"

#include <algorithm>

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using Key = PoseKeys::Key;
using scene::Part;

struct Blend {
    Vec3 value = Vec3::Zero();
    double weight = 0;   ///< how far the keys have taken over
    double transit = 0;  ///< metres that are being covered, times a bump that is 0 at both ends
};

Blend blend_at(const std::vector<Key>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    const Key* after = next == keys.end() ? nullptr : &*next;
    const Key* before = next == keys.begin() ? nullptr : &*std::prev(next);
    const auto between = [](const Vec3& from, const Vec3& to, double u, double weight) {
        return Blend{from + u * (to - from), weight, 4 * u * (1 - u) * (to - from).norm()};
    };
    const double release = before != nullptr ? before->time + before->hold : -HUGE_VAL;
    if (before != nullptr && after != nullptr && after->time - release < before->blend + after->blend) {
        const double leaves = std::max(before->time, std::min(release, after->time - after->blend));
        return between(before->value, after->value, scene::glide(time, leaves, after->time), 1);
    }
    if (before != nullptr && time < release + before->blend) {
        const double weight = 1 - scene::glide(time, release, release + before->blend);
        return between(Vec3::Zero(), before->value, weight, weight);
    }
    if (after == nullptr) return {};
    const double weight = scene::glide(time, after->time - after->blend, after->time);
    return between(Vec3::Zero(), after->value, weight, weight);
}

void insert(std::vector<Key>& keys, const Key& key) {
    keys.insert(std::ranges::upper_bound(keys, key.time, {}, &Key::time), key);
}

/// The feet stay where they are, so the hips come down as far as that takes.
void move_hips(const Body& body, const Vec3& shift, Controls& controls) {
    const auto strain = [&] {
        return std::max(sink_to_reach(body, controls, left), sink_to_reach(body, controls, right));
    };
    const double before = strain();
    controls.pelvis += shift;
    controls.pelvis.y() -= std::max(0.0, strain() - before);
}

/// The spine bends toward the place, a few times over, since it is no single hinge.
void move_head(const Body& body, const Vec3& shift, Controls& controls) {
    constexpr double deepest_bend = scene::radians(80);
    const Vec3 goal = eye_place(body, controls) + shift;
    const Quat to_pelvis = rotation_of(controls.pelvis_turn).conjugate();
    const Vec3 pivot =
        controls.pelvis + to_pelvis.conjugate() * (body.offset(joint::spine) + body.offset(joint::spine1));
    for (int round = 0; round < 4; ++round) {
        const Vec3 from = (to_pelvis * (eye_place(body, controls) - pivot)).normalized();
        controls.bend_spine(scene::level(from.cross((to_pelvis * (goal - pivot)).normalized())));
    }
    const Euler bent = scene::level(controls.spine_turn());
    if (bent.norm() > deepest_bend) controls.bend_spine(bent * (deepest_bend / bent.norm() - 1));
}

void move_hand(const Body& body, Side side, const Vec3& shift, double weight, Controls& controls) {
    ArmControls& arm = controls.arms[side];
    const Quat upper = Quat(arm.shoulder).normalized();
    const Vec3 reach = upper * (body.upper_arm * Vec3::UnitX() +
                                body.forearm * Vec3(std::cos(arm.elbow), 0, std::sin(arm.elbow)));
    const Vec3 wrist =
        shoulder_place(body, controls, side) + chest_frame(body, controls).rotation * sided(side, reach);
    // The solver has its own idea of where an elbow hangs, which must not arrive all at once.
    arm = mix(arm, arm_to(body, controls, side, wrist + shift), weight);
}

}  // namespace

void PoseKeys::shift(Part part, const Key& key) {
    insert(shifts_[part], key);
}

void PoseKeys::turn(int joint, const Key& key) {
    insert(turns_[joint], key);
}

Vec3 PoseKeys::shift_at(Part part, double time) const {
    return shifts_.contains(part) ? blend_at(shifts_.at(part), time).value : Vec3::Zero();
}

Euler PoseKeys::turn_at(int joint, double time) const {
    return turns_.contains(joint) ? blend_at(turns_.at(joint), time).value : Vec3::Zero();
}

void PoseKeys::apply(const Body& body, double time, Controls& controls) const {
    constexpr double highest_step = 0.07;  // metres
    // Parts are in order from the feet up, so each is moved from where those below it have left it.
    for (const auto& [part, keys] : shifts_) {
        const Blend blend = blend_at(keys, time);
        if (blend.weight == 0) continue;
        const Vec3 shift = scene::turned(blend.value, controls.pelvis_turn.y());
        if (part == Part::hips) move_hips(body, shift, controls);
        if (part == Part::head) move_head(body, shift, controls);
        for (const Side side : both_sides) {
            if (index(part) == index(Part::left_hand) + side)
                move_hand(body, side, shift, blend.weight, controls);
            if (index(part) != index(Part::left_foot) + side) continue;
            // A foot steps to its new place, and does not slide there.
            controls.legs[side].sole += shift + std::min(highest_step, 0.3 * blend.transit) * Vec3::UnitY();
        }
    }
}

void PoseKeys::apply(double time, ik::Pose& pose) const {
    for (const auto& [joint, keys] : turns_)
        pose.rotations[joint] = rotation_of(blend_at(keys, time).value) * pose.rotations[joint];
}

}  // namespace cueline::motionlib
