#include "motionlib/pose/pose_keys.h"

#include <algorithm>

#include "motionlib/body/joint_limits.h"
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

/// Radians by which each shin leans over its foot.
Eigen::Array2d leans_of_shins(const Body& body, const Controls& controls) {
    thread_local ik::Pose pose;
    solve_pose(body, controls, pose);
    return {-angles_of(joint::left_foot, pose.rotations[joint::left_foot])[0],
            -angles_of(joint::right_foot, pose.rotations[joint::right_foot])[0]};
}

/// The feet stay where they are, so the hips come down as far as that takes, and the heels rise where the
/// ankles can bend no further. `shift` is in the frame that the hips face in.
void move_hips(const Body& body, const Vec3& shift, const Euler& turn, Controls& controls) {
    const Eigen::Array2d deepest =
        leans_of_shins(body, controls).max(-body.skeleton.joints[joint::left_foot].axes[0].least);
    const auto strain = [&] {
        return std::max(sink_to_reach(body, controls, left), sink_to_reach(body, controls, right));
    };
    const double before = strain();
    controls.pelvis += scene::turned(shift, controls.pelvis_turn.y());
    controls.pelvis_turn += turn;
    controls.pelvis.y() -= std::max(0.0, strain() - before);
    for (int round = 0; round < 6; ++round) {
        const Eigen::Array2d excess = (leans_of_shins(body, controls) - deepest).max(0.0);
        if (excess.isZero()) break;
        for (const Side side : both_sides) controls.legs[side].turn.x() += excess[side];
    }
}

/// The share of that move of the hips that the legs can follow.
double share_that_legs_follow(const Body& body, const Vec3& shift, const Euler& turn,
                              const Controls& before) {
    constexpr double give = scene::radians(3);
    ik::Pose usual;
    ik::Pose pose;
    solve_pose(body, before, usual);
    const auto can_follow = [&](double share) {
        Controls controls = before;
        move_hips(body, share * shift, share * turn, controls);
        solve_pose(body, controls, pose);
        for (const Side side : both_sides) {
            for (int i = on_side(side, joint::left_up_leg); i <= on_side(side, joint::left_foot); ++i) {
                const Quat& rotation = pose.rotations[i];
                if (within_limits(i, rotation, usual.rotations[i]).angularDistance(rotation) > give)
                    return false;
            }
            // A knee that is folded flat goes no further, and would push the foot away.
            const double folded = 0.28 * body.leg();
            const auto span = [&](const Controls& each) {
                return (hip_place(body, each, side) - ankle_place(body, each.legs[side])).norm();
            };
            if (span(controls) < std::min(folded, span(before))) return false;
        }
        return true;
    };
    if (can_follow(1)) return 1;
    double share = 0;
    for (int halvings = 1; halvings <= 10; ++halvings) {
        if (const double more = share + std::ldexp(1.0, -halvings); can_follow(more)) share = more;
    }
    return share;
}

/// The spine bends toward the place, a few times over, since it is no single hinge.
void move_head(const Body& body, const Vec3& shift, Controls& controls) {
    const std::array<Euler, 3> usual = controls.spine;
    const Vec3 goal = eye_place(body, controls) + shift;
    const Quat to_pelvis = rotation_of(controls.pelvis_turn).conjugate();
    const Vec3 pivot =
        controls.pelvis + to_pelvis.conjugate() * (body.offset(joint::spine) + body.offset(joint::spine1));
    for (int round = 0; round < 4; ++round) {
        const Vec3 from = (to_pelvis * (eye_place(body, controls) - pivot)).normalized();
        controls.bend_spine(scene::level(from.cross((to_pelvis * (goal - pivot)).normalized())));
    }
    for (int i = 0; i < 3; ++i) {
        controls.spine[i] = euler_of(
            within_limits(joint::spine + i, rotation_of(controls.spine[i]), rotation_of(usual[i])), usual[i]);
    }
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

void PoseKeys::pose(const WholePose& pose, Key key) {
    key.value = pose.hips;
    insert(pose_shift_, key);
    for (int i = 0; i < joint::count; ++i) {
        key.value = pose.turns[i];
        insert(pose_turns_[i], key);
    }
}

// Each sort of key is cut down in the order in which they apply, so that it starts from what the others
// leave.
void PoseKeys::keep_within_limits(const Body& body, const std::function<Controls(double)>& unkeyed) {
    for (std::size_t i = 0; i < pose_shift_.size(); ++i) {
        Key& shift = pose_shift_[i];
        Euler& turn = pose_turns_[joint::hips][i].value;
        turn = euler_of(within_limits(joint::hips, rotation_of(turn)), Vec3::Zero());
        const double share = share_that_legs_follow(body, shift.value, turn, unkeyed(shift.time));
        shift.value *= share;
        turn *= share;
    }
    for (Key& key : shifts_.contains(Part::hips) ? std::span(shifts_[Part::hips]) : std::span<Key>()) {
        Controls controls = unkeyed(key.time);
        apply_pose(body, key.time, controls);
        key.value *= share_that_legs_follow(body, key.value, Vec3::Zero(), controls);
    }
    ik::Pose pose;
    for (std::map<int, Channel>* channels : {&pose_turns_, &turns_}) {
        for (auto& [joint, keys] : *channels) {
            for (Key& key : keys) {
                if (joint == joint::hips || key.value.isZero()) continue;
                Controls controls = unkeyed(key.time);
                apply(body, key.time, controls);
                solve_pose(body, controls, pose);
                const Euler beneath = channels == &turns_ ? pose_at(key.time).turns[joint] : Vec3::Zero();
                key.value =
                    turn_within_limits(joint, rotation_of(beneath) * pose.rotations[joint], key.value);
            }
        }
    }
}

WholePose PoseKeys::pose_at(double time) const {
    WholePose pose{blend_at(pose_shift_, time).value};
    for (const auto& [joint, keys] : pose_turns_) pose.turns[joint] = blend_at(keys, time).value;
    return pose;
}

Vec3 PoseKeys::shift_at(Part part, double time) const {
    return shifts_.contains(part) ? blend_at(shifts_.at(part), time).value : Vec3::Zero();
}

Euler PoseKeys::turn_at(int joint, double time) const {
    return turns_.contains(joint) ? blend_at(turns_.at(joint), time).value : Vec3::Zero();
}

void PoseKeys::apply_pose(const Body& body, double time, Controls& controls) const {
    if (const Blend shift = blend_at(pose_shift_, time); shift.weight > 0)
        move_hips(body, shift.value, blend_at(pose_turns_.at(joint::hips), time).value, controls);
}

void PoseKeys::apply(const Body& body, double time, Controls& controls) const {
    constexpr double highest_step = 0.07;  // metres
    apply_pose(body, time, controls);
    // Parts are in order from the feet up, so each is moved from where those below it have left it.
    for (const auto& [part, keys] : shifts_) {
        const Blend blend = blend_at(keys, time);
        if (blend.weight == 0) continue;
        const Vec3 shift = scene::turned(blend.value, controls.pelvis_turn.y());
        if (part == Part::hips) move_hips(body, blend.value, Vec3::Zero(), controls);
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
    // The limb solver keeps an elbow or a knee within its limits, but not the joints on either side of it.
    for (const auto& [part, keys] : shifts_) {
        const double weight = scene::ease(blend_at(keys, time).weight, 0, 0.1);
        const auto limit = [&](int joint) {
            pose.rotations[joint] =
                pose.rotations[joint].slerp(weight, within_limits(joint, pose.rotations[joint]));
        };
        for (const Side side : both_sides) {
            if (weight > 0 && part == hand_of(side)) limit(on_side(side, joint::left_arm));
            if (weight == 0 || index(part) != index(Part::left_foot) + side) continue;
            limit(on_side(side, joint::left_up_leg));
            limit(on_side(side, joint::left_foot));
        }
    }
    // The motion goes on under a key, and so may take a joint to its limit at any time.
    for (const std::map<int, Channel>* channels : {&pose_turns_, &turns_}) {
        for (const auto& [joint, keys] : *channels) {
            const Euler turn = blend_at(keys, time).value;
            if (turn.isZero() || (joint == joint::hips && channels == &pose_turns_)) continue;
            Quat& rotation = pose.rotations[joint];
            const Quat turned = rotation_of(turn) * rotation;
            rotation = joint == joint::hips ? turned : within_limits(joint, turned, rotation);
        }
    }
}

}  // namespace cueline::motionlib
