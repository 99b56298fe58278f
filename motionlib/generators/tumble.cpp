#include "motionlib/generators/tumble.h"

#include "motionlib/body/track.h"
#include "motionlib/generators/passage.h"
#include "motionlib/playback/key_pose.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

constexpr double palm_height = 0.04;  // metres from the floor to the wrist of a hand that lies on it
constexpr double instant = 0.01;      // seconds, over which a velocity is measured
constexpr double stride_to_key =
    0.17;  // seconds, at most, in which one who is under way gets to the first pose

/// At the origin. The joints go from key to key, and a hand that is on the floor in two keys stays there
/// between them.
class Tumbling {
public:
    Tumbling(const Body& body, const scene::Action& action, const Tumble& tumble, const Controls& last,
             std::span<const Phase> phases)
        : body_(&body) {
        Controls pose = resting(body);
        if (tumble.is_in_stride) pose.pelvis.z() -= 0.4 * body.scale;
        add(0, pose, {});
        double time = 0;
        for (std::size_t i = 0; i < action.keys.size(); ++i) {
            scene::BodyPose key = action.keys[i].pose;
            key.hips.z() *= tumble.stretch;
            for (scene::FootPose& foot : key.feet) foot.shift.z() *= tumble.stretch;
            pose = posed(key, tumble);
            const std::array grounded{key.arms[0].grounded, key.arms[1].grounded};
            add(time += phases[i].seconds, pose,
                {grounded[tumble.side == left ? 0 : 1], grounded[tumble.side == left ? 1 : 0]});
        }
        const Controls change = difference(last, pose);
        each_channel([](double& x, double by) { x += by; }, pose, change);
        add(time + phases.back().seconds, pose, {});
    }

    Controls at(double time) const {
        Controls pose = poses_.at(time);
        pose.pelvis.y() += depth_in_the_floor(pose);
        const Controls next = poses_.at(time + instant);
        for (const Side side : both_sides) {
            // A foot on the floor rolls on its sole, and one in the air goes by its ankle.
            LegControls& leg = pose.legs[side];
            leg.sole.y() = height_in_stepping(leg.sole.y(),
                                              scene::level(next.legs[side].sole - leg.sole).norm() / instant);
            const Vec3 flying = ankles_[side].at(time);
            put_ankle(*body_, leg,
                      flying + scene::ease(leg.grip, 0.6, 1) * (ankle_place(*body_, leg) - flying));

            const Vec3 swung = wrist_place(*body_, pose, side);
            const Vec3 wrist =
                swung + scene::ease(planted_[side].at(time), 0.5, 1) * (wrists_[side].at(time) - swung);
            pose.arms[side] = arm_moved_to(pose, side, swung, wrist);
        }
        keep_hands_up(pose);
        return pose;
    }

private:
    void add(double time, const Controls& pose, const std::array<double, 2>& grounded) {
        poses_.add(time, pose);
        for (const Side side : both_sides) {
            wrists_[side].add(time, wrist_place(*body_, pose, side));
            ankles_[side].add(time, ankle_place(*body_, pose.legs[side]));
            planted_[side].add(time, grounded[side]);
        }
    }

    void keep_hands_up(Controls& pose) const {
        thread_local ik::Pose solved;
        std::array<ik::Frame, joint::count> frames;
        solve_pose(*body_, pose, solved);
        ik::forward_kinematics(body_->skeleton, solved, frames);
        for (const Side side : both_sides) {
            const Vec3& wrist = frames[on_side(side, joint::left_hand)].position;
            const double depth = std::max({0.0, palm_height * body_->stature - wrist.y(),
                                           0.01 - frames[on_side(side, joint::left_hand_end)].position.y()});
            pose.arms[side] = arm_moved_to(pose, side, wrist, wrist + depth * Vec3::UnitY());
        }
    }

    /// By as much as moving its wrist changes it, which keeps the elbow's own swing.
    ArmControls arm_moved_to(const Controls& pose, Side side, const Vec3& from, const Vec3& to) const {
        ArmControls arm = pose.arms[side];
        if (from == to) return arm;
        const Quat to_chest = chest_frame(*body_, pose).rotation.conjugate();
        const Vec3 shoulder = shoulder_place(*body_, pose, side);
        Controls bent = pose;
        bent.arms[side].elbow = arm.elbow +=
            arm_to(*body_, pose, side, to).elbow - arm_to(*body_, pose, side, from).elbow;
        const auto way_to = [&](const Vec3& place) -> Vec3 {
            return sided(side, Vec3(to_chest * (place - shoulder))).normalized();
        };
        arm.shoulder = (arc_between(way_to(wrist_place(*body_, bent, side)), way_to(to)) *
                        Quat(arm.shoulder).normalized())
                           .coeffs();
        return arm;
    }

    Controls posed(scene::BodyPose key, const Tumble& tumble) const {
        Controls pose = resting(*body_);
        const std::array arms = key.arms;
        for (scene::ArmPose& arm : key.arms) arm.placed *= 1 - arm.grounded;
        lay_pose(*body_, key, {.side = tumble.side, .stands_still = true}, pose);
        for (const Side side : both_sides) {
            const scene::ArmPose& arm = arms[side == tumble.side ? 0 : 1];
            if (arm.grounded == 0) continue;
            const Vec3 place =
                sided(side, Vec3(arm.wrist.x(), arm.wrist.y(), arm.wrist.z() * tumble.stretch));
            pose.arms[side] = arm_to(*body_, pose, side, place * body_->scale, arm.wing);
            lay_hand(*body_, pose, side, pose.pelvis_turn.y(), 1);
        }
        return pose;
    }

    /// Of the head or the trunk, whose sizes the keys cannot know.
    double depth_in_the_floor(const Controls& pose) const {
        const double skull = 0.62 * body_->offset(joint::head_end).y();
        const double trunk = std::max(0.105 * body_->girth, 0.8 * body_->front);
        const Vec3 crown =
            chest_frame(*body_, pose).rotation * rotation_of(pose.head) * Vec3(0, 0.35 * skull, 0);
        return std::max({0.0, skull - (eye_place(*body_, pose) + crown).y(),
                         trunk - chest_frame(*body_, pose).position.y(),
                         0.1 * body_->girth - pose.pelvis.y()});
    }

    const Body* body_;
    Track<Controls> poses_;
    std::array<Track<Vec3>, 2> wrists_;
    std::array<Track<Vec3>, 2> ankles_;
    std::array<Track<double>, 2> planted_;
};

Mark local_end_of(const Body& body, const scene::Action& action, const Tumble& tumble) {
    return {Vec3(0, 0, action.motion.travel * tumble.stretch * body.scale)};
}

}  // namespace

Mark end_of(const Body& body, const scene::Action& action, const Tumble& tumble) {
    return {tumble.from.to_world(local_end_of(body, action, tumble).at), tumble.from.facing};
}

Skill tumble(const Body& body, const scene::Action& action, const scene::Posture& ends,
             const Tumble& tumble) {
    Skill skill;
    // Gravity sets the pace, so energy does little to it.
    const double unit = body.tempo / std::pow(vigour(tumble.energy), 0.25);
    for (const scene::Action::Phase& phase : action.phases)
        skill.phases.push_back({phase.seconds * unit, 0.85, 1.2, Wait::never, 0.6});
    skill.phases.back() = {skill.phases.back().seconds};
    if (tumble.is_in_stride)
        skill.phases[0].seconds = std::min(skill.phases[0].seconds, stride_to_key * body.tempo);

    const auto tumbling = std::make_shared<const Tumbling>(
        body, action, tumble, placed(resting(body, ends), local_end_of(body, action, tumble)), skill.phases);
    skill.bake = [=, &body, first = skill.phases[0].seconds, end = end_of(body, action, tumble),
                  ends_standing = ends.id == scene::standing,
                  faces = faces_of(action.keys, skill.phases)](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        BaseLayer& base = animation.base();
        const auto pose_at = [=](double natural) { return placed(tumbling->at(natural), tumble.from); };
        const Controls entry = base.arriving(clock.start());
        const Passage in(
            body, entry, (entry.pelvis - base.arriving(clock.start() - instant).pelvis) / instant,
            pose_at(first), (pose_at(first + instant).pelvis - pose_at(first).pelvis) / instant, first);
        base.play(clock.start(), [=](double time) { return in.at(std::min(clock(time) / first, 1.0)); });
        base.play(clock.time_of(first), [=](double time) { return pose_at(clock(time)); });
        if (ends_standing) base.rest(clock.end(), end);
        animation.express(clock.start(), clock.end(), [=](double time) { return faces.at(clock(time)); });
    };
    return skill;
}

}  // namespace cueline::motionlib
