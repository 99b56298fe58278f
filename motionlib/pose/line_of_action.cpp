#include "motionlib/pose/line_of_action.h"

#include <algorithm>

#include "ik/solver.h"
#include "motionlib/body/joint_limits.h"
#include "motionlib/body/pose_controls.h"
#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

/// Radians about the axis, from where one vector points to where the other does.
double angle_about(const Vec3& axis, const Vec3& from, const Vec3& to) {
    return std::atan2(axis.dot(from.cross(to)), from.dot(to) - from.dot(axis) * to.dot(axis));
}

class LineFollower {
public:
    LineFollower(const LineOfAction& line, const Sitter& sitter)
        : sitter_(sitter),
          body_(sitter.body),
          curve_(line.curve.smoothed((line.root == joint::hips ? 0.07 : 0.02) * sitter.body.stature)),
          normal_(line.normal),
          key_(sitter.keys.pose_at(sitter.time)),
          unturned_{sitter.pose.root, sitter.pose.rotations},
          pose_(unturned_) {
        for (int i = joint::spine; i < joint::count; ++i)
            unturned_.rotations[i] =
                (own_turn(i) * rotation_of(key_.turns[i])).conjugate() * pose_.rotations[i];
        standing_ = controls_of(body_, unturned_);
        if (line.root == joint::hips) bend_trunk();
        for (const Side side : both_sides) {
            if (line.root == on_side(side, joint::left_arm)) bend_arm(side);
            if (line.root == on_side(side, joint::left_up_leg)) bend_leg(side);
        }
    }

    const WholePose& key() const { return key_; }

private:
    /// What keys of that one joint add, on top of the whole body's.
    Quat own_turn(int joint) const { return rotation_of(sitter_.keys.turn_at(joint, sitter_.time)); }

    ik::Frame frame_of(int joint) const { return ik::forward_kinematics(body_.skeleton, pose_)[joint]; }
    Quat parent_of(int joint) const { return frame_of(body_.skeleton.joints[joint].parent).rotation; }
    Vec3 bone_of(int joint) const { return frame_of(joint).rotation * body_.offset(joint + 1).normalized(); }
    Vec3 in_the_picture(const Vec3& v) const { return v - normal_ * normal_.dot(v); }

    /// `turn` is in the world.
    void turn_joint(int joint, const Quat& turn) {
        const Quat parent = joint == joint::hips ? Quat::Identity() : parent_of(joint);
        Quat& rotation = pose_.rotations[joint];
        rotation =
            within_limits(joint, parent.conjugate() * turn * parent * rotation, unturned_.rotations[joint]);
    }

    void write_joints(int first, int last) {
        for (int i = first; i <= last; ++i) {
            key_.turns[i] =
                euler_of(own_turn(i).conjugate() * pose_.rotations[i] * unturned_.rotations[i].conjugate(),
                         Vec3::Zero());
        }
    }

    // The line goes straight on beyond its ends. Places on it are metres from its start.

    Vec3 tangent_at(double metres) const {
        return curve_.direction(std::clamp(metres / curve_.length(), 0.0, 1.0), 0.05 * body_.stature);
    }

    Vec3 point_at(double metres) const {
        const double on_it = std::clamp(metres, 0.0, curve_.length());
        return curve_.at(on_it / curve_.length()) + (metres - on_it) * tangent_at(on_it);
    }

    double metres_to(const Vec3& place) const {
        const double nearest = curve_.nearest(place).share * curve_.length();
        return nearest + (place - point_at(nearest)).dot(tangent_at(nearest));
    }

    // The whole body.

    bool is_planted(Side side) const {
        const int thigh = on_side(side, joint::left_up_leg);
        const auto is_turned = [&](int joint) {
            return pose_.rotations[joint].angularDistance(unturned_.rotations[joint]) > scene::radians(5);
        };
        return !is_turned(thigh) && !is_turned(thigh + 1) &&
               standing_.legs[side].sole.y() < standing_.legs[opposite(side)].sole.y() + 0.2 * body_.scale;
    }

    /// Between the soles that bear the weight.
    Vec3 footing() const {
        if (is_planted(left) != is_planted(right))
            return standing_.legs[is_planted(left) ? left : right].sole;
        return (standing_.legs[left].sole + standing_.legs[right].sole) / 2;
    }

    void bend_trunk() {
        double metres = metres_to(pose_.root);
        // A line that runs down the legs too says where the hips are, over the feet.
        if (sitter_.stands_still && metres > 0.4 * body_.leg()) {
            const Vec3 rise = in_the_picture(pose_.root - footing());
            const double at_the_feet = metres_to(pose_.root - rise);
            const double legs = std::sqrt(std::max(
                std::pow(body_.hip_height, 2) - std::pow(normal_.dot(pose_.root - footing()), 2), 0.0));
            metres = at_the_feet + legs;
            pose_.root += point_at(metres) - point_at(at_the_feet) - rise;
        }
        const std::array hang{hangs(left), hangs(right)};
        for (int i = joint::hips; i <= joint::head; ++i) {
            const Vec3 up = in_the_picture(frame_of(i).rotation * Vec3::UnitY());
            const double length = up.norm() * body_.offset(i + 1).norm();
            // A bone that points at the eye has no direction in the picture.
            const double angle =
                scene::ease(up.norm(), 0.1, 0.4) * angle_about(normal_, up, tangent_at(metres + length / 2));
            if (i != joint::hips || sitter_.stands_still)
                turn_joint(i, Quat(Eigen::AngleAxisd(angle, normal_)));
            metres += length;
        }
        // The arms' weight counts in the balance, and finding that may tilt the chest again.
        const auto let_arms_hang = [&] {
            for (const Side side : both_sides) {
                if (hang[side]) let_hang(side);
            }
        };
        let_arms_hang();
        if (sitter_.stands_still) find_balance();
        let_arms_hang();
        write_joints(joint::spine, joint::head);
    }

    /// Whether the arm is let down, by the side or toward the floor.
    bool hangs(Side side) const {
        const int arm = on_side(side, joint::left_arm);
        const Vec3 upper = bone_of(arm);
        const double down =
            std::max(-upper.y(), -upper.dot(frame_of(joint::spine2).rotation * Vec3::UnitY()));
        return sitter_.stands_still && down > std::cos(scene::radians(25)) &&
               upper.dot(bone_of(arm + 1)) > std::cos(scene::radians(50));
    }

    /// It falls toward the floor, unless the trunk is under it.
    void let_hang(Side side) {
        constexpr double limpness = 0.8;
        constexpr double clearance = 0.17;  // the sine of the angle at which an arm clears the hip
        const int arm = on_side(side, joint::left_arm);
        const Quat chest = frame_of(joint::spine2).rotation;
        pose_.rotations[arm] = unturned_.rotations[arm];
        const Vec3 upper = sided(side, chest.conjugate() * bone_of(arm));
        Vec3 fallen = upper + limpness * (sided(side, chest.conjugate() * -Vec3::UnitY()) + Vec3::UnitY());
        fallen.x() = std::max(fallen.x(), std::min(upper.x(), clearance + std::sin(body_.arm_spread)));
        turn_joint(arm, arc_between(bone_of(arm), chest * sided(side, fallen.normalized())));
        write_joints(arm, arm);
    }

    /// The legs as they are before any turn, under the hips as they now are.
    ik::Pose carried_legs() const {
        Controls controls = standing_;
        controls.pelvis = pose_.root;
        controls.pelvis_turn = euler_of(pose_.rotations[joint::hips], standing_.pelvis_turn);
        ik::Pose pose;
        solve_pose(body_, controls, pose);
        return pose;
    }

    /// The trunk keeps as near to its shape and place as planted feet and the weight over them allow.
    void find_balance() {
        const std::vector<ik::Frame> wanted = ik::forward_kinematics(body_.skeleton, pose_);
        const std::vector<ik::Frame> stood = ik::forward_kinematics(body_.skeleton, unturned_);
        const Vec3 mid_foot = 0.045 * body_.scale * scene::ahead(standing_.pelvis_turn.y());
        const bool is_on_both = is_planted(left) == is_planted(right);
        ik::Problem problem{
            .root_stiffness = 1 / std::pow(body_.scale, 2),
            .balance = ik::Balance{footing() + mid_foot, (is_on_both ? 0.07 : 0.03) * body_.scale}};
        for (int i = joint::hips; i <= joint::head; ++i) {
            problem.freedoms.push_back({i, 2});
            problem.targets.push_back({i, wanted[i].position, wanted[i].rotation});
        }
        ik::Pose start = pose_;
        const ik::Pose legs = carried_legs();
        for (const Side side : both_sides) {
            if (!is_on_both && !is_planted(side)) continue;
            const int foot = on_side(side, joint::left_foot);
            problem.targets.push_back({foot, stood[foot].position, stood[foot].rotation, true});
            for (int i = on_side(side, joint::left_up_leg); i <= foot; ++i) {
                problem.freedoms.push_back({i, 0.25});
                start.rotations[i] = legs.rotations[i];
            }
        }
        const ik::Pose solved = ik::pose_of(
            body_.skeleton,
            ik::solve(body_.skeleton, ik::configuration_of(body_.skeleton, start), problem).configuration);
        pose_.root = solved.root;
        std::copy_n(solved.rotations.begin(), joint::head + 1, pose_.rotations.begin());

        const double facing = standing_.pelvis_turn.y() - key_.turns[joint::hips].y();
        key_.hips += scene::turned(pose_.root - standing_.pelvis, -facing);
        key_.turns[joint::hips] +=
            euler_of(pose_.rotations[joint::hips], standing_.pelvis_turn) - standing_.pelvis_turn;
    }

    // Limbs.

    /// The directions of a limb's two long bones. The elbow or the knee goes where the line bends most.
    std::array<Vec3, 2> limb_directions() const {
        const scene::Curve chord({curve_.front(), curve_.back()});
        const std::vector<Vec3> middle = curve_.slice(0.35, 0.62).samples(0.01);
        const Vec3 bend =
            std::ranges::max(middle, {}, [&](const Vec3& point) { return chord.nearest(point).distance; });
        return {(bend - curve_.front()).normalized(), (curve_.at(0.9) - bend).normalized()};
    }

    /// A hinge bends only one way, so the upper bone twists to bring it round, as little as it can.
    void follow_with_limb(int upper) {
        constexpr int twists = 90;
        constexpr double reluctance = 0.01;  // for each square radian
        const auto [first, second] = limb_directions();
        const ik::Pose before = pose_;
        const Quat swing = arc_between(bone_of(upper), first);
        ik::Pose best = pose_;
        double least = HUGE_VAL;
        for (int i = 0; i < twists; ++i) {
            const double twist = scene::wrapped(2 * scene::pi * i / twists);
            pose_ = before;
            turn_joint(upper, Eigen::AngleAxisd(twist, first) * swing);
            const Vec3 hinge = frame_of(upper).rotation * body_.skeleton.joints[upper + 1].axes[0].direction;
            turn_joint(upper + 1,
                       Quat(Eigen::AngleAxisd(angle_about(hinge, bone_of(upper + 1), second), hinge)));
            const double miss = (bone_of(upper) - first).squaredNorm() +
                                (bone_of(upper + 1) - second).squaredNorm() + reluctance * twist * twist;
            if (miss < least) least = miss, best = pose_;
        }
        pose_ = best;
    }

    void bend_arm(Side side) {
        const int collar = on_side(side, joint::left_shoulder);
        const int hand = on_side(side, joint::left_hand);
        // It starts as an arm that reaches that way, which has the collarbone and the twist that go with it.
        Controls reaching = controls_of(body_, pose_);
        reaching.arms[side] = arm_to(body_, reaching, side,
                                     frame_of(collar + 1).position + 2 * body_.arm() * limb_directions()[0]);
        ik::Pose reached;
        solve_pose(body_, reaching, reached);
        std::copy_n(reached.rotations.begin() + collar, 3, pose_.rotations.begin() + collar);
        follow_with_limb(collar + 1);
        turn_joint(hand, arc_between(bone_of(hand), tangent_at(curve_.length())));
        write_joints(collar, hand);
    }

    void bend_leg(Side side) {
        constexpr double pointing = scene::radians(25);  // of a foot that is off the floor
        const int thigh = on_side(side, joint::left_up_leg);
        const int foot = on_side(side, joint::left_foot);
        const auto follow = [&] {
            std::copy_n(unturned_.rotations.begin() + thigh, 3, pose_.rotations.begin() + thigh);
            follow_with_limb(thigh);
        };
        follow();
        if (sitter_.stands_still) {
            // The other leg takes the weight, so it comes down if it was up.
            const int other = on_side(opposite(side), joint::left_up_leg);
            std::copy_n(unturned_.rotations.begin() + other, 3, pose_.rotations.begin() + other);
            write_joints(other, other + 2);
            pose_.root += scene::level(footing() - pose_.root) / 2;
            find_balance();
            write_joints(joint::spine, joint::head);
            std::copy_n(carried_legs().rotations.begin() + thigh, 3, unturned_.rotations.begin() + thigh);
            follow();
        }
        const double floor = std::min(standing_.legs[left].sole.y(), standing_.legs[right].sole.y());
        Vec3 ankle = frame_of(foot).position;
        const double clearance = ankle.y() - floor - body_.ankle_height;
        if (clearance < 0) {
            Controls stepping = controls_of(body_, pose_);
            ankle.y() -= clearance;
            stepping.legs[side].turn = {0, standing_.legs[side].turn.y(), 0};
            put_ankle(body_, stepping.legs[side], ankle);
            ik::Pose stepped;
            solve_pose(body_, stepping, stepped);
            std::copy_n(stepped.rotations.begin() + thigh, 3, pose_.rotations.begin() + thigh);
        }
        const Quat flat = parent_of(foot).conjugate() * rotation_of({0, standing_.legs[side].turn.y(), 0});
        pose_.rotations[foot] = within_limits(
            foot,
            flat.slerp(scene::ease(clearance / body_.scale, 0.03, 0.25), rotation_of({pointing, 0, 0})));
        write_joints(thigh, foot);
    }

    const Sitter& sitter_;
    const Body& body_;
    scene::Curve curve_;
    Vec3 normal_;
    WholePose key_;
    ik::Pose unturned_;  ///< with the hips as the keys have them, but no joint turned by any
    ik::Pose pose_;      ///< as it is being bent
    Controls standing_;  ///< of `unturned_`, as it was at first
};

}  // namespace

WholePose bent_along(const LineOfAction& line, const Sitter& sitter) {
    return LineFollower(line, sitter).key();
}

}  // namespace cueline::motionlib
