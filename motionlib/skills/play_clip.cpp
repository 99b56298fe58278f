#include "motionlib/skills/play_clip.h"

#include "motionlib/postures.h"
#include "motionlib/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::level;

constexpr double moment = 0.05;  // seconds over which a velocity is measured

/// From one pose to another, with the feet stepping there in turn.
class Passage {
public:
    /// Each velocity is the pelvis's, along the floor.
    Passage(const Body& body, const Controls& from, const Vec3& leaving, const Controls& to,
            const Vec3& arriving, double seconds)
        : body_(&body),
          from_(from),
          change_(difference(to, from)),
          leaving_(leaving * seconds),
          arriving_(arriving * seconds) {
        for (const Side side : both_sides) {
            if (to.arms[side].shoulder.dot(from.arms[side].shoulder) < 0)
                change_.arms[side].shoulder = -to.arms[side].shoulder - from.arms[side].shoulder;
        }
        // The foot that is off the floor already goes first, and the one that ends off it goes last.
        const auto eagerness = [&](Side side) {
            return from.legs[side].sole.y() - to.legs[side].sole.y() + 0.05 * change_.legs[side].sole.norm();
        };
        first_ = eagerness(left) >= eagerness(right) ? left : right;
        const Controls midway = at(0.5);
        dip_ = std::min(std::max(sink_to_reach(body, midway, left), sink_to_reach(body, midway, right)),
                        0.08 * body.scale);
    }

    Controls at(double share) const {
        Controls pose = from_;
        each_channel([&](double& x, double by) { x += scene::ease(share) * by; }, pose, change_);
        pose.pelvis += scene::hermite<Vec3>(Vec3::Zero(), leaving_, Vec3::Zero(), arriving_, share);
        for (const Side side : both_sides) {
            const double u = side == first_ ? scene::ramp(share, 0, 0.55) : scene::ramp(share, 0.45, 1);
            LegControls& leg = pose.legs[side] = from_.legs[side];
            each_channel([&](double& x, double by) { x += scene::ease(u, 0.08, 0.92) * by; }, leg,
                         change_.legs[side]);
            leg.sole.y() += std::min(level(change_.legs[side].sole).norm(), 0.06 * body_->scale) *
                            std::sin(scene::pi * u);
        }
        pose.pelvis.y() -= dip_ * std::pow(std::sin(scene::pi * share), 2);
        return pose;
    }

private:
    const Body* body_;
    Controls from_;
    Controls change_;
    Vec3 leaving_;
    Vec3 arriving_;
    Side first_;
    double dip_ = 0;  ///< of the hips, for both legs to reach
};

}  // namespace

ClipPlaying play_clip(const Body& body, const Mark& mark, const std::shared_ptr<const Clip>& clip) {
    const double length = clip->footage.duration() * body.tempo;
    const auto local = [&body, clip](double time) {
        return retargeted(body, clip->footage.at(time / body.tempo));
    };
    const auto velocity = [&](double time) -> Vec3 {
        return scene::turned(level(local(time + moment).pelvis - local(time).pelvis), mark.facing) / moment;
    };
    // A clip that is under way from its first frame needs a run-up, and one that is at its last a run-out.
    const auto time_for = [&](const Vec3& speed) {
        return body.tempo * std::max(0.4, 0.75 - 0.12 * speed.norm());
    };
    const Vec3 entering = velocity(0);
    const Vec3 leaving = velocity(length - moment);
    const double lead_in = time_for(entering);
    const double lead_out = clip->ends == scene::Posture::stand ? time_for(leaving) : 0;
    const auto pose = [local, origin = Mark{mark.at + entering * lead_in / 2, mark.facing}](double time) {
        return placed(local(time), origin);
    };
    Mark end = mark_under(body, pose(length), clip->ends);
    end.at += leaving * lead_out / 2 + mark.at.y() * Vec3::UnitY();

    Skill skill{.phases = {{lead_in}, {length, 0.75, 1.35}},
                .moment = [=](double share) { return lead_in + share * length; }};
    if (lead_out > 0) skill.phases.push_back({lead_out});
    skill.bake = [=, &body](const Timing& timing, Animation& animation) {
        const Clock& clock = timing.clock;
        BaseLayer& base = animation.base();
        const double begins = clock.time_of(lead_in);
        const double ends = clock.time_of(lead_in + length);
        const Passage in(body, base.arriving(clock.start()), Vec3::Zero(), pose(0), entering, lead_in);
        base.play(clock.start(), [=](double time) { return in.at(std::min(clock(time) / lead_in, 1.0)); });
        base.play(begins, [=](double time) { return pose(clock(time) - lead_in); });
        if (lead_out == 0) return;
        const Passage out(body, pose(length), leaving, placed(resting(body, scene::Posture::stand), end),
                          Vec3::Zero(), lead_out);
        base.play(ends, [=](double time) {
            return out.at(scene::ramp(clock(time) - lead_in - length, 0, lead_out));
        });
        base.rest(clock.end(), end, scene::Posture::stand);
    };
    return {skill, end};
}

}  // namespace cueline::motionlib
