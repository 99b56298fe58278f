// Climbs are keyed a limb at a time, in the frame of the mark at their foot.
#include "motionlib/body/rig.h"
#include "motionlib/body/track.h"
#include "motionlib/generators/prop_work.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::radians;

class Climbing {
public:
    explicit Climbing(const Body& body) : body_(&body), standing_(resting(body)) {
        lean(0, Vec3::Zero(), 0, 0);
        for (const Side side : both_sides) feet_[side].add(0, prints_[side] = standing_.legs[side]);
    }

    /// The pelvis is where it would be standing at `over`, less `sag`. `pitch` is in degrees.
    void lean(double time, const Vec3& over, double sag, double pitch) {
        Controls pose = standing_;
        pose.pelvis += over - sag * body_->scale * Vec3::UnitY();
        pose.pelvis_turn.x() += radians(0.65 * pitch);
        pose.bend_spine({radians(0.5 * pitch), 0, 0});
        pose.head.x() = -radians(0.3 * pitch);
        if (pitch > 0) pose.arms.fill(arm_at(radians(1.1 * pitch), radians(14), radians(20 + 0.6 * pitch)));
        trunk_.add(time, pose);
    }

    /// The foot goes up and over, or out and down, so that it clears the edge between.
    void step(Side side, double from, double to, const Vec3& place) {
        const LegControls before = prints_[side];
        LegControls& after = prints_[side] = placed(standing_, {place}).legs[side];
        LegControls leaving = before;
        leaving.turn.x() = radians(30);
        LegControls over = mix(before, after, after.sole.y() > before.sole.y() ? 0.3 : 0.66);
        over.sole.y() = std::max(before.sole.y(), after.sole.y()) + 0.07 * body_->scale;
        over.turn.x() = radians(18);
        feet_[side].add(from, before);
        feet_[side].add(std::lerp(from, to, 0.25), leaving);
        feet_[side].add(std::lerp(from, to, after.sole.y() > before.sole.y() ? 0.68 : 0.55), over);
        feet_[side].add(to, after);
    }

    Controls at(double time) const {
        Controls pose = trunk_.at(time);
        double sink = 0;
        for (const Side side : both_sides) {
            pose.legs[side] = feet_[side].at(time);
            const Vec3 leg = hip_place(*body_, pose, side) - ankle_place(*body_, pose.legs[side]);
            const double upright =
                std::sqrt(std::max(0.0, std::pow(0.996 * body_->leg(), 2) - scene::level(leg).squaredNorm()));
            // A smooth maximum, so that the pelvis does not jolt as a leg comes taut.
            sink += 0.006 * std::log1p(std::exp(std::min((leg.y() - upright) / 0.006, 200.0)));
        }
        pose.pelvis.y() -= sink;
        return pose;
    }

private:
    const Body* body_;
    Controls standing_;
    Track<Controls> trunk_;
    std::array<Track<LegControls>, 2> feet_;
    std::array<LegControls, 2> prints_;
};

Skill played(double seconds, const Mark& end, const std::function<Controls(double)>& pose_at) {
    return {.phases = {{seconds}}, .bake = [=](const Timing& timing, Animation& animation) {
                animation.base().play(timing.clock.start(), [=, clock = timing.clock](double time) {
                    return pose_at(clock(time));
                });
                animation.base().rest(timing.clock.end(), end);
            }};
}

}  // namespace

Skill climb(const Body& body, const Mark& from, const Mark& to) {
    const Vec3 there = from.to_local(to.at);
    const double height = std::min(std::abs(there.y()) / body.scale, 1.0);
    const double unit = (0.75 + 0.5 * height) * body.tempo;
    const auto part_way = [&](double up, double ahead) { return Vec3(0, up * there.y(), ahead * there.z()); };
    Climbing climbing(body);
    if (there.y() > 0) {
        climbing.step(right, 0.1 * unit, 0.9 * unit, there);
        climbing.lean(0.9 * unit, part_way(0, 0.25), 0.03, 14);
        climbing.lean(1.3 * unit, part_way(0.1, 0.5), 0.04, 20 + 40 * height);
        climbing.step(left, 1.05 * unit, 2.0 * unit, there);
        climbing.lean(1.8 * unit, part_way(1, 0.8), 0.14, 26);
    } else {
        climbing.lean(0.45 * unit, part_way(0, 0.03), 0.12, 16);
        climbing.step(right, 0.25 * unit, 1.3 * unit, there);
        climbing.lean(1.25 * unit, part_way(1, 0.62 + 0.3 * height * height), 0.03, 14 + 25 * height);
        climbing.step(left, 1.2 * unit, 2.05 * unit, there);
    }
    climbing.lean(2.3 * unit, there, 0, 0);
    return played(2.3 * unit, to, [=](double time) { return placed(climbing.at(time), from); });
}

Skill climb_ladder(const Body& body, const Mark& foot, const Mark& top, double reach, bool up) {
    constexpr int rungs = 8;
    const Vec3 there = foot.to_local(top.at);
    const double rise = there.y() / rungs;
    const double beat = 0.6 * body.tempo;
    const double toes = reach - body.offset(joint::left_toe).z();  // the ball of the foot is on the rung

    Climbing climbing(body);
    std::array<Track<double>, 2> hands;
    for (int rung = 1; rung <= rungs + 1; ++rung) {
        const Side side = rung % 2 == 1 ? right : left;
        const Vec3 place = rung >= rungs ? there : Vec3(0, rung * rise, toes);
        climbing.step(side, (rung - 0.2) * beat, (rung + 0.8) * beat, place);
        climbing.lean((rung + 0.8) * beat,
                      {0, (rung - 1) * rise,
                       rung > rungs    ? 0.95 * there.z()
                       : rung == rungs ? reach - 0.15
                                       : -0.14},
                      0.02, 12);
        hands[opposite(side)].add((rung - 0.4) * beat, (rung - 2) * rise);
        hands[opposite(side)].add((rung + 0.5) * beat, rung * rise);
    }
    const double seconds = (rungs + 2.6) * beat;
    climbing.lean(seconds, there, 0, 0);
    return played(seconds, up ? top : foot, [=, &body](double natural) {
        const double time = up ? natural : seconds - natural;
        Controls pose = climbing.at(time);
        const double holding =
            scene::ease(time / beat, 0, 1) * scene::ease(time / beat, rungs + 1.6, rungs + 0.3);
        for (const Side side : both_sides) {
            const Vec3 rail(0.23, std::min(hands[side].at(time) + 1.2 * body.scale, there.y() + 0.85),
                            reach - 0.08);
            ArmControls arm = arm_to(body, pose, side, sided(side, rail));
            arm.hand = shape_of(scene::Hand::grip);
            pose.arms[side] = mix(pose.arms[side], arm, holding);
        }
        return placed(pose, foot);
    });
}

}  // namespace cueline::motionlib
