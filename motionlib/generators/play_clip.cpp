#include "motionlib/generators/play_clip.h"

#include "motionlib/generators/passage.h"
#include "motionlib/pose/posture_file.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::level;

// Seconds.
constexpr double moment = 0.05;  // over which a velocity is measured
constexpr double usual_blend = 0.25;
constexpr double coming_to_rest = 0.5;

constexpr double under_way = 0.6;  // metres a second
constexpr double widest_stance = scene::radians(75);

Vec3 feet_of(const Controls& pose) {
    return (pose.legs[left].sole + pose.legs[right].sole) / 2;
}

/// `to - from`, whatever the signs of their shoulders.
Controls change_between(const Controls& from, Controls to) {
    for (const Side side : both_sides) to.arms[side] = blended(from.arms[side], to.arms[side], 1);
    return difference(to, from);
}

bool are_alike(const Controls& a, const Controls& b) {
    const Body& body = standard_body();
    return std::ranges::all_of(both_sides, [&](Side side) {
        return (wrist_place(body, a, side) - wrist_place(body, b, side)).norm() < 0.2 &&
               (a.legs[side].sole - b.legs[side].sole).norm() < 0.25;
    });
}

Mark mark_of(const Controls& pose) {
    return mark_under(standard_body(), pose, posture_of(pose));
}

Mark inverse_of(const Mark& mark) {
    return {mark.to_local(Vec3::Zero()), -mark.facing};
}

OwnPose turned_by(double yaw, OwnPose pose) {
    Quat& hips = pose.joints.rotations[joint::hips];
    hips = Eigen::AngleAxisd(yaw, Vec3::UnitY()) * hips;
    return pose;
}

/// Changes `pose` by `share` of what takes `from` to `to`.
void add_change(const OwnPose& from, const OwnPose& to, double share, OwnPose& pose) {
    const auto turn = [&](const Quat& a, const Quat& b) {
        return Quat::Identity().slerp(share, a.conjugate() * b);
    };
    for (int i = 0; i < joint::count; ++i) {
        pose.joints.rotations[i] *= turn(from.joints.rotations[i], to.joints.rotations[i]);
        pose.joints.shifts[i] += share * (to.joints.shifts[i] - from.joints.shifts[i]);
    }
    for (std::size_t i = 0; i < pose.extras.size(); ++i) {
        pose.extras[i].rotation *= turn(from.extras[i].rotation, to.extras[i].rotation);
        pose.extras[i].position += share * (to.extras[i].position - from.extras[i].position);
    }
}

}  // namespace

const scene::Posture& posture_of(const Controls& pose) {
    const double uprightness = (chest_frame(standard_body(), pose).position - pose.pelvis).normalized().y();
    const bool faces_up = (rotation_of(pose.pelvis_turn) * Vec3::UnitZ()).y() > 0;
    // A stout body on short legs lies with its hips well off the floor.
    const bool is_stretched_out =
        uprightness < 0.55 && (faces_up || level(feet_of(pose) - pose.pelvis).norm() > 0.65);
    const bool is_on_the_floor = pose.pelvis.y() <= (is_stretched_out ? 0.66 : 0.3);
    return built_in_posture(!is_on_the_floor      ? (pose.pelvis.y() > 0.66 ? "stand" : "crouch")
                            : uprightness >= 0.55 ? "sit"
                            : faces_up            ? "lie"
                                                  : "prone");
}

bool is_on_a_seat(const Controls& pose) {
    const auto is_ahead = [&](const LegControls& leg) {
        return Mark{pose.pelvis, pose.pelvis_turn.y()}.to_local(leg.sole).z() > 0.18;
    };
    return &posture_of(pose) == &built_in_posture("crouch") && std::ranges::all_of(pose.legs, is_ahead);
}

Reel::Reel(std::shared_ptr<const Clip> clip, const scene::ClipUse& use, std::optional<double> seconds)
    : clip_(std::move(clip)),
      from_(use.from.value_or(0)),
      once_(std::min(use.to.value_or(HUGE_VAL), clip_->footage.duration()) - from_),
      length_(seconds.value_or(once_)),
      blend_(std::clamp(use.blend.value_or(std::min(usual_blend, length_ / 2.5)), 0.02, length_)),
      plants_feet_(use.plants_feet) {
    const Controls first = footage().at(from_);
    const Controls last = footage().at(from_ + once_);
    Mark stride = mark_of(last) * inverse_of(mark_of(first));
    if (level(last.pelvis - first.pelvis).norm() < 0.15 && std::abs(scene::wrapped(stride.facing)) < 0.3)
        stride = {};
    loops_ = use.loops || (!use.holds && are_alike(placed(first, stride), last));
    seam_ = change_between(last, placed(first, stride));
    // A rig's own clip is turned as it was authored, whichever way along Z the rig faces.
    const double stance = std::remainder(clip_->facing + mark_of(first).facing, scene::pi);
    if (is_own() && std::abs(stance) < widest_stance) stance_ = stance;
    origins_ = {Mark{.facing = stance_} * inverse_of(mark_of(first))};
    while (loops_ && once_ * double(origins_.size()) < length_ - 1e-6)
        origins_.push_back(origins_.back() * stride);
}

Reel::Place Reel::place_at(double time) const {
    const std::size_t round = std::min(std::size_t(std::max(time, 0.0) / once_), origins_.size() - 1);
    const double within = std::clamp(time - once_ * double(round), 0.0, once_);
    const bool is_last = round + 1 == origins_.size();
    return {round, within,
            is_last ? 0 : scene::ease(within, once_ - std::min(once_, 2 * usual_blend), once_)};
}

Controls Reel::at(double time) const {
    const Place place = place_at(time);
    Controls pose = footage().at(from_ + place.within);
    if (place.closing > 0) each_channel([&](double& x, double by) { x += place.closing * by; }, pose, seam_);
    return placed(pose, origins_[place.round]);
}

OwnPose Reel::own_at(double time) const {
    const auto own = [&](std::size_t round, double within) {
        return turned_by(origins_[round].facing, clip_->own(from_ + within));
    };
    const auto [round, within, closing] = place_at(time);
    OwnPose pose = own(round, within);
    if (closing > 0) add_change(own(round, once_), own(round + 1, 0), closing, pose);
    return pose;
}

ClipPlaying play_clip(const Body& body, const Mark& mark, const Reel& reel, bool holds, bool follows_a_clip) {
    const double length = reel.length();
    const auto local = [&body, reel](double time) { return retargeted(body, reel.at(time)); };
    const auto velocity = [&](double time) -> Vec3 {
        const Vec3 speed =
            scene::turned(level(local(time + moment).pelvis - local(time).pelvis), mark.facing) / moment;
        const bool goes_somewhere = level(reel.at(length).pelvis - reel.at(0).pelvis).norm() > 1.2;
        return goes_somewhere && speed.norm() > under_way ? speed : Vec3::Zero();
    };
    const auto time_for = [&](const Vec3& speed) {
        return body.tempo * std::max(0.4, 0.75 - 0.12 * speed.norm());
    };
    const scene::Posture& ends = posture_of(reel.at(length));
    const bool rests = ends.id == scene::standing && !holds;
    const Vec3 entering = follows_a_clip ? Vec3::Zero() : velocity(0);
    const Vec3 leaving = rests ? velocity(length - moment) : Vec3::Zero();
    const double run_up = entering.isZero() ? 0 : time_for(entering);
    const double way_out = leaving.isZero() ? std::max(reel.blend(), coming_to_rest) : time_for(leaving);
    const auto pose = [local, origin = Mark{mark.at + entering * run_up / 2, mark.facing}](double time) {
        return placed(local(time), origin);
    };
    Mark end = mark_under(body, pose(length), ends);
    // One who ends in the stance that they began in has not turned.
    if (const double turn = scene::wrapped(end.facing - mark.facing);
        std::abs(turn - reel.stance()) < std::abs(turn))
        end.facing -= reel.stance();
    end.at += leaving * way_out / 2 + mark.at.y() * Vec3::UnitY();

    Skill skill{
        .phases = {{length, 0.75, 1.35}},
        .moment = [=, once = std::min(reel.once(), length)](double share) { return run_up + share * once; },
        .release = rests ? way_out : 0};
    if (run_up > 0) skill.phases.insert(skill.phases.begin(), {run_up});
    skill.bake = [=, &body, blend = reel.blend()](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        BaseLayer& base = animation.base();
        // The feet step into the first pose, and what the clip does meanwhile is added to that.
        const Controls first = pose(0);
        const Passage in(body, base.arriving(clock.start()), Vec3::Zero(), first, entering, run_up);
        base.play(clock.start(), [=](double time) {
            const double natural = clock(time);
            if (natural >= (run_up > 0 ? run_up : blend)) return pose(natural - run_up);
            Controls entering_pose = in.at(natural / (run_up > 0 ? run_up : blend));
            if (run_up > 0) return entering_pose;
            Controls since = difference(pose(natural), first);
            for (const Side side : both_sides) {
                if (entering_pose.arms[side].shoulder.dot(first.arms[side].shoulder) < 0)
                    since.arms[side].shoulder *= -1;
            }
            each_channel([](double& x, double by) { x += by; }, entering_pose, since);
            return entering_pose;
        });
        if (reel.is_own()) {
            base.accompany([=](double time) {
                const double start = std::max(run_up - blend, 0.0);
                return OwnFrame{.pose = turned_by(mark.facing, reel.own_at(clock(time) - run_up)),
                                .weight = scene::ease(clock(time), start, run_up > 0 ? run_up : blend),
                                .plants_feet = reel.plants_feet()};
            });
        }
        if (!rests) return;
        const Passage out(body, pose(length), leaving, placed(resting(body), end), Vec3::Zero(), way_out);
        base.play(clock.end(),
                  [=](double time) { return out.at(scene::ramp(time - clock.end(), 0, way_out)); });
        base.rest(clock.end() + way_out, end);
    };
    return {skill, end};
}

Skill play_upper_body(const Body& body, const Reel& reel, bool holds, std::array<bool, 2> grip) {
    const double way_out = std::max(reel.blend(), usual_blend);
    const auto lay = [&body, reel, grip](double natural, double weight, Controls& pose) {
        const Controls recorded = retargeted(body, reel.at(natural));
        for (std::size_t i = 0; i < pose.spine.size(); ++i)
            pose.spine[i] = mix(pose.spine[i], recorded.spine[i], weight);
        // The spine makes up for what the hips did in the recording, so the chest is turned as it was there.
        const Euler hips(recorded.pelvis_turn.x() - pose.pelvis_turn.x(),
                         scene::wrapped(recorded.pelvis_turn.y()), 0);
        pose.bend_spine(weight * hips.cwiseMin(0.7).cwiseMax(-0.7));
        pose.head = mix(pose.head, recorded.head, weight);
        for (const Side side : both_sides) {
            const scene::HandShape hand = pose.arms[side].hand;
            pose.arms[side] = blended(pose.arms[side], recorded.arms[side], weight);
            if (grip[side]) pose.arms[side].hand = hand;
        }
    };
    const auto bake = [=, &body, blend = reel.blend()](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        const double lets_go = holds ? std::max(timing.held_until, clock.end()) : clock.end();
        const double end = lets_go + 2 * way_out;
        const auto weight = [=, start = clock.start()](double time) {
            return scene::ease(time - start, 0, 1.5 * blend) * scene::ease(time - lets_go, 2 * way_out, 0);
        };
        animation.overlay(clock.start(), end,
                          [=](double time, Controls& pose) { lay(clock(time), weight(time), pose); });
        if (!reel.is_own()) return;
        animation.accompany(clock.start(), end, [=, &body](double time) {
            return OwnFrame{reel.own_at(clock(time)), retargeted(body, reel.at(clock(time))), weight(time),
                            true};
        });
    };
    return {.phases = {{reel.length(), 0.75, 1.35}},
            .moment = [once = std::min(reel.once(), reel.length())](double share) { return share * once; },
            .bake = bake};
}

}  // namespace cueline::motionlib
