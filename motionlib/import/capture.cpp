#include "motionlib/import/capture.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "motionlib/body/hands.h"
#include "motionlib/body/rig.h"
#include "motionlib/import/small_bones.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using namespace joint;
using scene::radians;

constexpr double frame_time = 1.0 / 60;
constexpr double most_frames = 36'000;
constexpr double length_of_a_still = 1;  // seconds

/// Each role's place, and its rotation from the T-pose.
using Figure = std::array<ik::Frame, count>;

double percentile(std::vector<double> values, double share) {
    const auto place = values.begin() + std::ptrdiff_t(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// A foot often points straight down, where its toes say nothing of its yaw. Its breadth does.
Euler turn_of_foot(const Quat& rotation, const Euler& before) {
    const Vec3 across = rotation * Vec3::UnitX();
    const double on_its_side = scene::ease(std::abs(across.y()), 0.8, 1);
    const double yaw =
        before.y() + (1 - on_its_side) * scene::wrapped(scene::yaw_of(across) - scene::pi / 2 - before.y());
    const Vec3 toes = scene::turned(rotation * Vec3::UnitZ(), -yaw);
    const double pitch = scene::wrapped(std::atan2(-toes.y(), toes.z()) - radians(60)) + radians(60);
    return {pitch, yaw, std::asin(std::clamp(across.y(), -1.0, 1.0)) * std::cos(pitch)};
}

class Capture {
public:
    Capture(const Model& model, const Humanoid& humanoid, const Model::Recording& recording)
        : model_(model), humanoid_(humanoid), recording_(recording), metres_(standard_leg / humanoid.leg()) {}

    Footage run() {
        const double start = has_added_first_frame() ? recording_.frame_time : 0;
        const double length =
            recording_.duration - start > frame_time ? recording_.duration - start : length_of_a_still;
        const int gaps = int(std::clamp(std::round(length / frame_time), 1.0, most_frames));
        for (int i = 0; i <= gaps; ++i) figures_.push_back(figure_at(start + length * i / gaps));
        stand_upright();
        for (const Side side : both_sides) {
            if (model_.parts.empty()) level_sole(on_side(side, left_foot));
            find_hinge(side);
        }
        Footage footage{length / gaps};
        for (const Figure& figure : figures_)
            footage.frames.push_back(
                controls_of(figure, footage.frames.empty() ? Controls() : footage.frames.back()));
        shape_hands(footage, start);
        if (recording_.frame_time > 0) drop_glitches(footage.frames);
        set_on_the_floor(footage.frames);
        return footage;
    }

private:
    Figure figure_at(double time) const { return figure_in(recorded_pose(model_, recording_, time)); }

    Figure figure_in(const NodePoses& poses) const {
        Figure figure;
        const Quat to_file = humanoid_.axes.conjugate();
        for (const int role : all_roles()) {
            const int node = humanoid_.carriers[role];
            const Transform move = poses[node] * humanoid_.pose[node].inverse();
            figure[role] = {move * (to_file * humanoid_.places[role]),
                            rotation_in(move) * to_file * humanoid_.turns[role]};
        }
        // A rig may be bound at one size and shown at another.
        const double size = poses[humanoid_.carriers[left_leg]].linear().norm() /
                            humanoid_.pose[humanoid_.carriers[left_leg]].linear().norm();
        for (ik::Frame& frame : figure) frame.position *= size > 0 ? metres_ / size : 0;
        return figure;
    }

    /// Some converters put a T-pose before the motion.
    bool has_added_first_frame() const {
        if (recording_.frame_time == 0 || recording_.duration < 3 * recording_.frame_time) return false;
        const auto change = [&](int frame) {
            const Figure before = figure_at(frame * recording_.frame_time);
            const Figure after = figure_at((frame + 1) * recording_.frame_time);
            double most = 0;
            for (const int role : all_roles())
                most = std::max(most, (after[role].position - before[role].position).norm());
            return most;
        };
        return change(0) > 0.15 + 5 * change(1);
    }

    static Vec3 feet_to_neck(const Figure& figure) {
        return figure[neck].position - (figure[left_foot].position + figure[right_foot].position) / 2;
    }

    /// Up is as it is for the rig at rest, unless the body stands along another axis, and would have no
    /// floor.
    void stand_upright() {
        Vec3 up = humanoid_.has_rest ? snapped(feet_to_neck(figure_in(rest_pose(model_))), radians(60))
                                     : Vec3::UnitY();
        Vec3 along = Vec3::Zero();
        std::vector<double> lowest;
        for (const Figure& figure : figures_) {
            along += feet_to_neck(figure).normalized() / double(figures_.size());
            lowest.push_back(std::ranges::min(all_roles() | std::views::transform([&](int role) {
                                                  return up.dot(figure[role].position);
                                              })));
        }
        const Vec3 axis = snapped(along, radians(60));
        const bool has_no_floor = std::max(-percentile(lowest, 0.1), percentile(lowest, 0.9)) > 0.2;
        // A skin shows which way is up, so one that lies along another axis is swimming or flying.
        if (model_.parts.empty() && along.dot(axis) > 0.9 && has_no_floor) up = axis;
        const Quat turn = arc_between(up.isZero() ? Vec3::UnitY() : up, Vec3::UnitY());
        for (Figure& figure : figures_) {
            for (ik::Frame& frame : figure) frame = {turn * frame.position, turn * frame.rotation};
        }
    }

    /// A bare skeleton does not show where its soles are. They lie flat when the ankle is lowest.
    void level_sole(int foot) {
        std::vector<double> heights;
        for (const Figure& figure : figures_) heights.push_back(figure[foot].position.y());
        const double low = percentile(heights, 0.05) + 0.015;
        Vec3 up = Vec3::Zero();
        for (const Figure& figure : figures_) {
            const bool stands = (figure[foot - 1].position - figure[foot].position).normalized().y() > 0.85;
            if (stands && figure[foot].position.y() <= low)
                up += figure[foot].rotation.conjugate() * Vec3::UnitY();
        }
        if (up.isZero()) return;
        for (Figure& figure : figures_) figure[foot].rotation *= arc_between(Vec3::UnitY(), up.normalized());
    }

    static Vec3 bone(const Figure& figure, Side side, int left_role) {
        const int role = on_side(side, left_role);
        return sided(side, (figure[role + 1].position - figure[role].position).normalized());
    }

    /// The elbow's axis in the upper arm's frame, for the frames in which the arm is too straight to show it.
    void find_hinge(Side side) {
        Vec3 sum = -0.5 * Vec3::UnitY();
        for (const Figure& figure : figures_) {
            sum += sided(side, figure[on_side(side, left_arm)].rotation).conjugate() *
                   bone(figure, side, left_arm).cross(bone(figure, side, left_forearm));
        }
        hinges_[side] = sum.normalized();
    }

    ArmControls arm_of(const Figure& figure, Side side) const {
        const Quat to_chest = sided(side, figure[spine2].rotation).conjugate();
        const Vec3 upper = to_chest * bone(figure, side, left_arm);
        const Vec3 lower = to_chest * bone(figure, side, left_forearm);
        const Vec3 usual = to_chest * sided(side, figure[on_side(side, left_arm)].rotation) * hinges_[side];
        const Vec3 shown = upper.cross(lower);
        const double bend = std::atan2(shown.norm(), upper.dot(lower));
        const Vec3 hinge = usual + 20 * scene::ease(bend, radians(8), radians(35)) * shown;
        const Quat turn = with_axes(upper, (upper * upper.dot(hinge) - hinge).normalized());
        ArmControls arm =
            arm_along(turn, std::max(std::atan2(lower.dot(turn * Vec3::UnitZ()), lower.dot(upper)), 0.0));
        const Quat hand = to_chest * sided(side, figure[on_side(side, left_hand)].rotation);
        turn_hand(arm, hand * Vec3::UnitX(), hand * -Vec3::UnitY());
        return arm;
    }

    /// A stub of one bone, which is all that most recordings have of a finger, says nothing.
    void shape_hands(Footage& footage, double start) const {
        std::array<std::vector<std::pair<int, Phalanx>>, 2> hands;
        for (const auto& [node, drive] : small_bones_of(model_, humanoid_)) {
            if (const auto* bone = std::get_if<Phalanx>(&drive)) hands[bone->side].emplace_back(node, *bone);
        }
        for (const Side side : both_sides) {
            const auto is_no_stub = [](const auto& each) { return each.second.segment > 0; };
            const auto is_moved = [&](const auto& each) {
                return std::ranges::count(recording_.channels, each.first, &Model::Channel::node) > 0;
            };
            if (std::ranges::none_of(hands[side], is_no_stub) || std::ranges::none_of(hands[side], is_moved))
                continue;
            const int role = on_side(side, left_hand);
            const Quat bound = humanoid_.axes.conjugate() * humanoid_.turns[role];
            for (std::size_t i = 0; i < footage.frames.size(); ++i) {
                const NodePoses poses =
                    recorded_pose(model_, recording_, start + double(i) * footage.frame_time);
                const auto turn_of = [&](int node) {
                    return rotation_in(poses[node] * humanoid_.pose[node].inverse()) * bound;
                };
                const Quat to_hand = turn_of(humanoid_.carriers[role]).conjugate();
                std::vector<Phalanx> bones;
                for (const auto& [node, bone] : hands[side])
                    bones.emplace_back(bone).bone = sided(side, to_hand * turn_of(node)) * bone.bone;
                footage.frames[i].arms[side].hand = shape_with(bones);
            }
        }
    }

    /// The standard body, on this one's feet.
    Body with_own_feet() const {
        Body body = standard_body();
        const Vec3 toe = metres_ * (humanoid_.turns[left_foot].conjugate() *
                                    (humanoid_.places[left_toe] - humanoid_.places[left_foot]));
        const Figure& figure = figures_.front();
        const Vec3 levelled =
            figure[left_foot].rotation.conjugate() * (figure[left_toe].position - figure[left_foot].position);
        body.skeleton.joints[left_toe].offset = {
            0, std::min((model_.parts.empty() ? levelled : toe).y(), -0.02), scene::level(toe).norm()};
        body.ankle_height = 0.027 - body.offset(left_toe).y();
        return body;
    }

    Controls controls_of(const Figure& figure, const Controls& before) {
        if (!feet_) feet_ = with_own_feet();
        const auto between = [&](int parent, int role) {
            return figure[parent].rotation.conjugate() * figure[role].rotation;
        };
        Controls pose;
        pose.pelvis = (figure[left_up_leg].position + figure[right_up_leg].position) / 2 +
                      figure[hips].rotation * Vec3(0, 0.055, 0);
        pose.pelvis_turn = euler_of(figure[hips].rotation, before.pelvis_turn);
        for (int i = 0; i < 3; ++i) pose.spine[i] = euler_of(between(hips + i, spine + i), before.spine[i]);
        pose.head = euler_of(between(spine2, head), before.head);
        const double wider = (figure[left_up_leg].position - figure[right_up_leg].position).norm() / 2 -
                             standard_body().offset(left_up_leg).x();
        for (const Side side : both_sides) {
            const ik::Frame& foot = figure[on_side(side, left_foot)];
            LegControls& leg = pose.legs[side];
            leg.turn = turn_of_foot(foot.rotation, before.legs[side].turn);
            put_ankle(
                *feet_, leg,
                foot.position - figure[hips].rotation * Vec3(outward(side) * std::max(wider, 0.0), 0, 0));
            pose.arms[side] = arm_of(figure, side);
            if (pose.arms[side].shoulder.dot(before.arms[side].shoulder) < 0) pose.arms[side].shoulder *= -1;
        }
        return pose;
    }

    /// A median takes out a marker's jumps, and a light blur its tremor.
    static void drop_glitches(std::vector<Controls>& frames) {
        const auto filter = [&](auto combine) {
            Controls before = frames.front();
            for (std::size_t i = 1; i + 1 < frames.size(); ++i) {
                const Controls earlier = std::exchange(before, frames[i]);
                each_channel(combine, frames[i], earlier, frames[i + 1]);
            }
        };
        filter([](double& x, double a, double b) { x = std::clamp(x, std::min(a, b), std::max(a, b)); });
        // The frames at the ends have one neighbour, and are the likeliest to be wrong.
        const auto extend = [](double& x, double near, double far) { x = 2 * near - far; };
        if (const std::size_t last = frames.size() - 1; last > 8) {
            for (const std::size_t i : {1, 0}) {
                each_channel(extend, frames[i], frames[i + 1], frames[i + 2]);
                each_channel(extend, frames[last - i], frames[last - i - 1], frames[last - i - 2]);
            }
        }
        for (int pass = 0; pass < 2; ++pass)
            filter([](double& x, double a, double b) { x = (a + 2 * x + b) / 4; });
    }

    void set_on_the_floor(std::vector<Controls>& frames) const {
        std::vector<double> lowest;
        for (const Controls& pose : frames)
            lowest.push_back(
                std::min({pose.legs[left].sole.y(), pose.legs[right].sole.y(), pose.pelvis.y() - 0.1}));
        const double floor = percentile(lowest, 0.12);
        for (Controls& pose : frames) {
            pose = placed(pose, {{0, -floor, 0}});
            pose.pelvis.y() -= (feet_->ankle_height - standard_body().ankle_height) *
                               scene::ease(pose.pelvis.y(), 0.14, 0.6);
            pose.pelvis.y() = std::max(pose.pelvis.y(), 0.1);
        }
    }

    const Model& model_;
    const Humanoid& humanoid_;
    const Model::Recording& recording_;
    double metres_;  ///< of the standard body, in a unit of the file
    std::vector<Figure> figures_;
    std::array<Vec3, 2> hinges_;
    std::optional<Body> feet_;
};

}  // namespace

Footage capture(const Model& model, const Humanoid& humanoid, const Model::Recording& recording) {
    return Capture(model, humanoid, recording).run();
}

}  // namespace cueline::motionlib
