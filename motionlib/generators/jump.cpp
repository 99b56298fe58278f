// A jump is a parabola for the pelvis, with a push that reaches its velocity and a landing that absorbs it.
// It is worked out in the frame of its line of travel, with the origin where it takes off.
#include "motionlib/body/rig.h"
#include "motionlib/body/track.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::radians;

/// Where the pelvis is at each turning point of a jump, and when.
struct Ballistics {
    struct State {
        double time = 0;
        Vec3 place = Vec3::Zero();
        Vec3 velocity = Vec3::Zero();
    };
    Mark frame;
    double distance = 0;
    double rise = 0;    ///< of the landing over the take-off
    double effort = 0;  ///< about 1 for a hearty jump
    State start, crouched, leaves, lands, absorbed, end;

    Ballistics(const Body& body, const Jump& jump);

    double flight_time(double share) const { return std::lerp(leaves.time, lands.time, share); }
    Vec3 pelvis(double time) const;
};

Ballistics::Ballistics(const Body& body, const Jump& jump) {
    const double k = body.scale;
    const Vec3 way = scene::level(jump.to.at - jump.from.at);
    distance = way.norm();
    rise = jump.to.at.y() - jump.from.at.y();
    frame = {jump.from.at, distance > 1e-6 ? scene::yaw_of(way) : jump.from.facing};
    const double height =
        std::max(0.95 * jump.height, jump.spin == 0 ? 0 : (0.4 + 0.025 * std::abs(jump.spin)) * k);
    effort = std::clamp((0.3 + 1.1 * height / k + 0.15 * distance / k) * std::sqrt(vigour(jump.energy)), 0.4,
                        1.35);

    // The legs are nearly straight as the feet leave and as they land, so the lean sets the height there.
    const Vec3 standing = resting(body).pelvis;
    const auto at_full_stretch = [&](double ahead, double ankle_up, double ankle_ahead) {
        return body.hip_height - body.leg() + ankle_up * k +
               std::sqrt(std::pow(0.935 * body.leg(), 2) - std::pow(ahead - ankle_ahead * k, 2));
    };
    const double lean = std::min(0.22 * distance, 0.42 * k);
    const double reach = std::min(0.14 * distance, 0.3 * k);
    leaves.place = {0, at_full_stretch(lean, 0.085, 0.085), lean};
    lands.place = {0, rise + at_full_stretch(-reach, 0.03, 0.02), distance - reach};
    const double top =
        std::max({standing.y() + height, leaves.place.y() + 0.03 * k, lands.place.y() + 0.05 * k});
    const double up = std::sqrt(2 * gravity * (top - leaves.place.y()));
    const double down = std::sqrt(2 * gravity * (top - lands.place.y()));
    const double flight = (up + down) / gravity;
    const double forward = (lands.place.z() - leaves.place.z()) / flight;
    leaves.velocity = {0, up, forward};
    lands.velocity = {0, -down, forward};

    const double low = std::min(leaves.place.y(), lands.place.y() - rise) - 0.28 * effort * k;
    start.place = standing;
    crouched = {jump.take_off == Link::rest ? (0.3 + 0.2 * effort) * body.tempo : 0,
                {0, low, (0.1 * lean - 0.06 * k * effort)}};
    double push = std::min(2 * (leaves.place.y() - low) / up, 0.32 * body.tempo);
    if (jump.take_off == Link::stride) {
        push = std::clamp(2 * (leap_approach * k + lean) / (jump.speed_before + forward),
                          std::min(0.12 + 0.03 * up, 0.3) * body.tempo, 0.45 * body.tempo);
    }
    leaves.time = crouched.time + push;
    lands.time = leaves.time + flight;
    absorbed = {lands.time + std::min(2 * (lands.place.y() - rise - low) / down, 0.26 * body.tempo),
                {0, rise + low, distance - 0.05 * k * effort}};
    if (jump.landing == Link::stride) {
        const double contact =
            std::clamp(2 * reach / (forward + jump.speed_after), 0.13 * body.tempo, 0.2 * body.tempo);
        absorbed = {lands.time + contact,
                    {0, std::max(lands.place.y() - 0.45 * down * contact, rise + 0.7 * k), distance},
                    {0, 0, jump.speed_after}};
    }
    end = absorbed;
    if (jump.landing == Link::rest) {
        end = {absorbed.time + (0.3 + 0.22 * effort) * body.tempo,
               Vec3(0, rise, distance) + scene::turned(standing, jump.to.facing - frame.facing)};
    }
}

Vec3 Ballistics::pelvis(double time) const {
    const auto between = [&](const State& a, const State& b) {
        const double span = b.time - a.time;
        if (span <= 0) return b.place;
        // A jump too long for any legs would otherwise wind up backward first.
        const auto slope = [&](const State& state) {
            const double most = 3 * std::abs(b.place.z() - a.place.z());
            return Vec3(state.velocity.x() * span, state.velocity.y() * span,
                        std::min(state.velocity.z() * span, most));
        };
        return scene::hermite<Vec3>(a.place, slope(a), b.place, slope(b), scene::ramp(time, a.time, b.time));
    };
    if (time < crouched.time) return between(start, crouched);
    if (time < leaves.time) return between(crouched, leaves);
    if (time < lands.time) {
        const double t = time - leaves.time;
        return leaves.place + t * leaves.velocity - gravity * t * t / 2 * Vec3::UnitY();
    }
    return time < absorbed.time || end.time == absorbed.time ? between(lands, absorbed)
                                                             : between(absorbed, end);
}

class Jumping {
public:
    Jumping(const Body& body, const Jump& jump, const Ballistics& path, const Clock& clock,
            const Controls& entry, const Vec3& entry_velocity)
        : body_(body), jump_(jump), path_(path), clock_(clock), standing_(resting(body)) {
        const Mark& frame = path_.frame;
        const Controls first = placed(entry, {scene::turned(-frame.at, -frame.facing), -frame.facing});
        if (jump.take_off != Link::rest)
            path_.crouched = {0, first.pelvis, scene::turned(entry_velocity, -frame.facing)};
        if (jump.take_off == Link::rest) path_.start.place = first.pelvis;
        driving_ = first.legs[left].sole.z() < first.legs[right].sole.z() ? left : right;
        key_body(first);
        for (const Side side : both_sides) key_leg(side, first);
    }

    Controls operator()(double time) const {
        const double t = clock_(time);
        Controls pose = upper_body_.at(t);
        pose.pelvis = path_.pelvis(t);
        // A somersault is quickest in the middle, where the body is tucked.
        const double airborne = scene::ramp(t, path_.leaves.time, path_.lands.time);
        const double spin = jump_.spin * std::lerp(airborne, ease(airborne), 0.93);
        pose.pelvis_turn.x() += spin;
        for (const Side side : both_sides) {
            const Leg& leg = legs_[side];
            LegControls& foot = pose.legs[side];
            foot = leg.foot.at(t);
            if (t <= leg.leaves || t >= leg.lands) continue;
            foot.turn.x() += spin;
            // The foot does not take up the body's speed all at once, nor lose it so.
            const auto lag = [](double seconds) {
                return seconds > 0 ? 0.7 * seconds * std::exp(-seconds / 0.04) : 0;
            };
            const Vec3 drag =
                (leg.leaves == path_.leaves.time ? -lag(t - leg.leaves) : 0) * path_.leaves.velocity +
                (leg.lands == path_.lands.time ? lag(leg.lands - t) : 0) * path_.lands.velocity;
            put_ankle(body_, foot, pose.pelvis + rotation_of({spin, 0, 0}) * leg.ankle.at(t) + drag);
            const double clear = 0.035 * body_.scale * ease(std::min(t - leg.leaves, leg.lands - t), 0, 0.03);
            if (spin == 0 || airborne == 1)
                foot.sole.y() =
                    std::max(foot.sole.y(), clear + (airborne == 1 ? path_.rise : std::min(path_.rise, 0.0)));
        }
        pose = placed(pose, path_.frame);
        if (jump_.hand_on) swing_over(airborne, pose);
        return pose;
    }

private:
    struct Leg {
        double leaves = 0;
        double lands = 0;
        Track<LegControls> foot;
        Track<Vec3> ankle;  ///< from the pelvis, while it is in the air
    };

    /// The trunk leans onto one hand, and the legs go up and over on the other side.
    void swing_over(double airborne, Controls& pose) const {
        const double over = ease(airborne, 0, 0.36) * ease(airborne, 1, 0.62);
        const Vec3 ahead = scene::ahead(path_.frame.facing);
        const Side hand = jump_.hand;
        const double out = outward(hand);
        pose.pelvis_turn += over * Euler(radians(12), 0, -out * radians(46));
        pose.bend_spine(over * Euler(radians(16), 0, -out * radians(14)));
        pose.head.z() += over * out * radians(36);
        for (const Side side : both_sides) {
            LegControls& foot = pose.legs[side];
            const Vec3 hanging = ankle_place(body_, foot) - pose.pelvis;
            const Vec3 tucked =
                body_.scale *
                scene::turned(sided(hand, side == hand ? Vec3(-0.52, -0.08, 0.02) : Vec3(-0.6, 0.06, 0.22)),
                              path_.frame.facing);
            foot.turn.z() -= over * out * radians(60);
            put_ankle(body_, foot, pose.pelvis + hanging + over * (tucked - hanging));
        }
        const double past = (pose.pelvis - *jump_.hand_on).dot(ahead) / body_.scale;
        const double bearing = ease(past, -1, -0.3) * ease(past, 0.8, 0.2);
        ArmControls prop = arm_to(body_, pose, hand, *jump_.hand_on);
        prop.pronation = radians(70);
        prop.flex = -radians(80);
        prop.hand = shape_of(scene::Hand::flat);
        pose.arms[hand] = mix(pose.arms[hand], prop, bearing);
        pose.arms[opposite(hand)] =
            mix(pose.arms[opposite(hand)], arm_at(radians(35), radians(45), radians(45)), over);
    }

    double yaw_at_end() const { return scene::wrapped(jump_.to.facing - path_.frame.facing); }

    /// In degrees. `split` swings the arms apart, against the leg that drives; they are never quite together.
    Controls pose(double pitch, double arm_swing, double elbow, double yaw, double split = 5) const {
        Controls pose;
        pose.pelvis_turn = {radians(0.62 * pitch), yaw, 0};
        pose.bend_spine({radians(0.5 * pitch), 0, 0});
        pose.head.x() = radians(jump_.spin == 0 ? 6 - 0.7 * pitch : 0.1 * pitch);
        for (const Side side : both_sides) {
            pose.arms[side] = arm_at(radians(arm_swing + (side == driving_ ? -split : split)),
                                     radians(15) + body_.arm_spread, radians(elbow), -radians(12));
        }
        return pose;
    }

    void key_body(Controls first) {
        const double e = path_.effort;
        const double far = std::min(path_.distance / (1.6 * body_.scale), 1.0);
        const double yaw = first.pelvis_turn.y() = scene::wrapped(first.pelvis_turn.y());
        first.pelvis_turn.x() = scene::wrapped(first.pelvis_turn.x());
        const double end_yaw = yaw_at_end();
        const double leap = jump_.take_off == Link::stride ? 1 : 0;
        const double runs_on = jump_.landing == Link::stride ? 1 : 0;

        upper_body_.add(0, first);
        if (jump_.take_off == Link::rest) {
            // The arms are farthest back before the crouch is deepest, and already swinging through as the
            // legs push.
            upper_body_.add(0.62 * path_.crouched.time, pose(34 * e, -44 * e, 16, yaw));
            upper_body_.add(path_.crouched.time, pose(46 * e, 4, 24, yaw));
        }
        upper_body_.add(path_.leaves.time, leap > 0
                                               ? pose(8, 5, 80, yaw / 2, 48)
                                               : pose(6 + 16 * far, 10 + 50 * std::min(e, 1.0), 60, yaw));
        if (jump_.spin != 0) {
            for (const double share : {0.35, 0.62})
                upper_body_.add(path_.flight_time(share), pose(55, 50, 75, end_yaw * share));
        } else {
            upper_body_.add(path_.flight_time(0.4),
                            leap > 0 ? pose(8, 22, 55, end_yaw / 2, 50)
                                     : pose(4 + 10 * far, 12 + 68 * e, 62, end_yaw / 2, 9));
        }
        upper_body_.add(path_.lands.time, pose(10 + 12 * far - 10 * runs_on, 40 - 45 * runs_on,
                                               38 + 40 * runs_on, end_yaw, 30 * runs_on));
        const double arms_low = jump_.landing == Link::rebound ? -15 : 48 * e;
        upper_body_.add(path_.absorbed.time,
                        runs_on > 0 ? pose(16, -8, 85, end_yaw) : pose(40 * e, arms_low, 42, end_yaw));
        if (jump_.landing == Link::rest)
            upper_body_.add(path_.end.time, placed(standing_, {Vec3::Zero(), end_yaw}));
    }

    void key_leg(Side side, const Controls& first) {
        const double k = body_.scale;
        const bool drives = jump_.take_off == Link::stride && side == driving_;
        const bool trails = jump_.landing == Link::stride && side != driving_;
        Leg& leg = legs_[side];
        leg.leaves = !drives                             ? path_.leaves.time
                     : first.legs[side].sole.y() > 0.003 ? -1
                                                         : 0.2 * path_.leaves.time;
        leg.lands = trails ? HUGE_VAL : path_.lands.time;

        LegControls before = first.legs[side];
        each_channel([](double& angle) { angle = scene::wrapped(angle); }, before.turn);
        LegControls after = placed(standing_, {{0, path_.rise, path_.distance}, yaw_at_end()}).legs[side];
        if (jump_.landing == Link::stride) after.sole.x() /= 2;
        const auto pitched = [](LegControls foot, double degrees, double grip = 1) {
            foot.turn.x() = radians(degrees);
            foot.grip = grip;
            return foot;
        };
        const auto key_on = [&](double time, const LegControls& foot) {
            leg.foot.add(time, foot);
            leg.ankle.add(time, ankle_place(body_, foot) - path_.pelvis(time));
        };
        const auto key_off = [&](double time, double down, double ahead, double degrees) {
            leg.foot.add(time, pitched(mix(before, after, time / path_.end.time), degrees, 0));
            if (trails)
                down = std::min(down, (path_.pelvis(time).y() - path_.rise - body_.lift()) / k - 0.36);
            leg.ankle.add(time, sided(side, Vec3(half_stance * body_.breadth, -down * k, ahead * k)));
        };

        if (drives) {
            key_on(0, before);
            if (leg.leaves > 0) {
                key_on(leg.leaves, pitched(before, 45));
                key_off(0.5 * path_.leaves.time, 0.56, -0.36, 60);
            }
            key_off(path_.leaves.time, 0.62, 0.05, 35);
        } else {
            leg.foot.add(0, before);
            leg.foot.add(std::lerp(path_.crouched.time, path_.leaves.time, 0.35), pitched(before, 3));
            key_on(path_.leaves.time, pitched(before, 46));
        }
        const double tuck =
            std::min(0.2 * path_.effort,
                     0.5 * std::abs((path_.pelvis(path_.flight_time(0.5)).y() - body_.lift()) / k - 0.85));
        if (jump_.spin != 0) {
            for (const double share : {0.33, 0.62}) key_off(path_.flight_time(share), 0.36, 0.12, 35);
        } else if (jump_.take_off == Link::stride || jump_.landing == Link::stride) {
            const bool leads = side == driving_;
            key_off(path_.flight_time(0.45), leads ? 0.62 : 0.56, leads ? 0.36 : -0.45, leads ? 5 : 85);
        } else {
            key_off(path_.flight_time(side == left ? 0.52 : 0.6), 0.87 - tuck * (side == left ? 1 : 0.85),
                    side == left ? -0.03 : -0.1, 38);
        }
        if (trails) {
            key_off(path_.lands.time, 0.55, -0.36, 80);
            key_off(path_.end.time, 0.53, -0.16, 55);
        } else {
            key_on(path_.lands.time, pitched(after, 14));
            leg.foot.add(std::lerp(path_.lands.time, path_.absorbed.time, 0.6), after);
        }
    }

    const Body& body_;
    Jump jump_;
    Ballistics path_;
    Clock clock_;
    Controls standing_;
    Side driving_ = left;  ///< in a leap, the leg that swings through and lands first
    Track<Controls> upper_body_;
    std::array<Leg, 2> legs_;
};

}  // namespace

Skill jump(const Body& body, const Jump& jump) {
    const Ballistics path(body, jump);
    Skill skill;
    if (jump.take_off == Link::rest) skill.phases.push_back({path.crouched.time, 0.6, 2.2, Wait::before});
    skill.phases.push_back(Phase::fixed(path.absorbed.time - path.crouched.time));
    if (jump.landing == Link::rest)
        skill.phases.push_back({path.end.time - path.absorbed.time, 0.6, 1.9, Wait::after});
    skill.moment = [path](double share) { return path.flight_time(share); };
    skill.bake = [&body, jump, path](const Timing& timing, Animation& animation) {
        BaseLayer& base = animation.base();
        const double start = timing.clock.start();
        constexpr double moment = 0.005;  // seconds
        const Controls entry = base.arriving(start);
        const Vec3 velocity = (entry.pelvis - base.arriving(start - moment).pelvis) / moment;
        base.play(start, Jumping(body, jump, path, timing.clock, entry, velocity),
                  scene::Recipe("jumping", jump, timing.clock).fingerprint());
        base.rest(timing.clock.end(), jump.to);
    };
    return skill;
}

}  // namespace cueline::motionlib
