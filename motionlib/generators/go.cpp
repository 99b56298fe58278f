// Walking and its kin: the feet keep to their prints, and the rest of the body swings above them.
#include "motionlib/body/rig.h"
#include "motionlib/generators/locomotion/cycle.h"
#include "motionlib/generators/locomotion/footsteps.h"
#include "motionlib/generators/locomotion/sink.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::radians;
using enum Stride::Wave;

constexpr double furthest_lead = radians(42);  // of the head, into a turn

/// A person steps first with the foot on the side that they are going or turning to.
Side first_foot(const Trajectory& trajectory) {
    const double soon = std::min(trajectory.start() + 0.6, trajectory.end());
    const Mark start = trajectory.mark(trajectory.start());
    const double leftward =
        trajectory.facing(soon) - start.facing + 3 * start.to_local(trajectory.mark(soon).at).x();
    return leftward < -0.05 ? right : left;
}

Footsteps plan_footsteps(const Body& body, const Journey& journey, const Trajectory& trajectory,
                         const Controls& standing, const Controls& entry) {
    if (!journey.from_leap) {
        return {body, journey, trajectory, plan_rhythm(body, journey, trajectory, first_foot(trajectory)),
                standing.legs};
    }
    const Side down = entry.legs[left].grip > entry.legs[right].grip ? left : right;
    return {body,          journey,
            trajectory,    plan_rhythm(body, journey, trajectory, opposite(down)),
            standing.legs, entry.legs[down]};
}

class Going {
public:
    Going(const Body& body, const Journey& journey, const Route& route, const Timing& timing, Span span,
          const Controls& entry)
        : body_(body),
          standing_(resting(body)),
          trajectory_(body, journey, route, timing, span),
          footsteps_(plan_footsteps(body, journey, trajectory_, standing_, entry)),
          fade_(std::min(0.6 * body.tempo, (span.end - span.start) / 2)),
          starts_at_rest_(!journey.from_leap),
          ends_at_rest_(!journey.into_leap),
          is_on_uneven_floors_(journey.uneven_set != nullptr) {
        const double interval = body.tempo / 50;
        lean_ = {span.start, span.end, 2 * interval, [&](double time) { return lean(time); }};
        lean_.smooth(0.1 * body.tempo);
        sink_ = {span, interval};
    }

    Controls operator()(double time) const {
        Controls pose = unsunk(time);
        pose.pelvis.y() -= sink_(time, [&](double when) { return overreach(when); });
        if (is_on_uneven_floors_) hop(pose);
        return pose;
    }

    Mark end() const { return trajectory_.mark(trajectory_.end()); }

private:
    /// Pitch and roll into the acceleration, and the yaw by which the eyes lead into a turn.
    Euler lean(double time) const {
        const double facing = trajectory_.facing(time);
        const Vec3 push = scene::turned(trajectory_.acceleration(time), -facing) / gravity;
        const double coming =
            trajectory_.facing(std::min(time + 0.4 * body_.tempo, trajectory_.end())) - facing;
        return {std::clamp((push.z() > 0 ? 0.6 : 0.3) * push.z(), -0.12, 0.3),
                furthest_lead * std::tanh(coming), std::clamp(-0.65 * push.x(), -0.3, 0.3)};
    }

    /// On steps that are high for the legs, the pelvis goes up so that no knee flips over, and takes the
    /// other foot with it.
    void hop(Controls& pose) const {
        double excess = 0;
        for (const Side side : both_sides) {
            const double drop = (hip_place(body_, pose, side) - ankle_place(body_, pose.legs[side])).y();
            excess = std::max(excess, 0.5 - drop / body_.leg());
        }
        const double rise = body_.leg() * (std::hypot(excess, 0.1) - 0.1);
        pose.pelvis.y() += rise;
        for (const Side side : both_sides)
            pose.legs[side].sole.y() += std::clamp(sink_to_reach(body_, pose, side), 0.0, rise);
    }

    /// How far the pelvis must come down for the legs to reach the prints that they are on.
    double overreach(double time) const {
        const Controls pose = unsunk(time, false);
        double most = 0;
        for (const Side side : both_sides) {
            if (footsteps_.is_down(side, time)) most = std::max(most, sink_to_reach(body_, pose, side));
        }
        return most;
    }

    /// Unless it `is_whole`, it has neither arms nor a foot that is in the air.
    Controls unsunk(double time, bool is_whole = true) const {
        const auto [both, rise, phase, cycles, drift] = footsteps_.swing(time);
        const Stride::Waves& wave = both[left];
        const Euler lean = lean_(time);

        Controls pose;
        pose.pelvis = Vec3(wave[sway], rise + wave[bob], wave[surge]) * body_.scale;
        pose.pelvis.y() += body_.hip_height - body_.leg();
        const double pitch = wave[chest_pitch] + lean.x();
        const double yaw = wave[pelvis_yaw] * body_.litheness();
        const double roll = wave[pelvis_roll] * body_.litheness();
        pose.pelvis_turn = {0.65 * pitch, yaw, roll + lean.z() * body_.litheness()};
        pose.bend_spine(
            {0.6 * pitch, wave[chest_yaw] - yaw + 0.3 * lean.y(), 1.35 * (wave[chest_roll] - roll)});
        // The head stays nearly level and looks where the body is going.
        const Euler chest = pose.pelvis_turn + pose.spine_turn();
        pose.head = {radians(2) - 0.8 * chest.x(), lean.y() - 0.9 * chest.y(), -0.7 * chest.z()};
        // Arms that are long for their legs would flail at the rate of those.
        const double reach = std::min(1.1 * body_.scale / body_.arm_scale, 1.0);
        for (const Side side : both_sides) {
            if (!is_whole) break;
            const Stride::Waves& own = both[side];
            const double folded = ease(own[elbow], radians(40), radians(100));
            const double bent = ease(own[elbow], radians(22), radians(55));
            // Into a turn, the arm on the inside draws back, the other comes round, and both float outward.
            const double whirl = lean.y() / furthest_lead * (1 - folded);
            const double swing = own[arm_swing] * reach + chest.x() - outward(side) * radians(20) * whirl;
            // A bent arm comes across the body only when it is in front of it.
            const double across = std::lerp(radians(10), radians(24), folded) *
                                  std::lerp(1.0, ease(swing, radians(-25), radians(20)), bent);
            pose.arms[side] = arm_at(
                swing, own[arm_spread] + radians(7) * bent + radians(16) * ease(std::abs(whirl), 0, 0.8),
                own[elbow] + radians(28) * whirl * whirl, -across);
            pose.arms[side].hand = 0.6 * folded * shape_of(scene::Hand::fist);
            pose.arms[side] = clear_of(body_, pose.arms[side]);
        }
        if (cycles[0].weight + cycles[1].weight > 0) pose = with_cycles(pose, cycles, phase, lean);

        const double begun = starts_at_rest_ ? ease(time - trajectory_.start(), 0, fade_) : 1;
        const double unfinished = ends_at_rest_ ? ease(trajectory_.end() - time, 0, fade_) : 1;
        if (begun * unfinished < 1) pose = mix(standing_, pose, begun * unfinished);
        pose = placed(pose, trajectory_.mark(time));
        pose.pelvis += drift;
        for (const Side side : both_sides) {
            if (is_whole || footsteps_.is_down(side, time)) pose.legs[side] = footsteps_.foot(side, time);
        }
        return pose;
    }

    /// Recorded poses in place of the waves, leaning as they do.
    Controls with_cycles(const Controls& made, const std::array<Stride::Recorded, 2>& cycles, double phase,
                         const Euler& lean) const {
        Controls pose = made;
        for (const auto& [cycle, weight] : cycles) {
            if (weight == 0) continue;
            Controls recorded = retargeted(body_, cycle->poses.at(phase));
            recorded.pelvis_turn += Euler(0.65 * lean.x(), 0, lean.z());
            recorded.bend_spine({0.6 * lean.x(), 0.3 * lean.y(), 0});
            recorded.head += Euler(-lean.x(), 0.7 * lean.y(), -0.7 * lean.z());
            each_channel([weight = weight](double& x, double to, double from) { x += weight * (to - from); },
                         pose, recorded, made);
        }
        return pose;
    }

    const Body& body_;
    Controls standing_;
    Trajectory trajectory_;
    Footsteps footsteps_;
    double fade_;  ///< seconds between standing and the full swing
    bool starts_at_rest_;
    bool ends_at_rest_;
    bool is_on_uneven_floors_;
    Signal<Euler> lean_;
    Sink sink_;
};

}  // namespace

std::vector<Phase> phases_of(const Route& route) {
    std::vector<Phase> phases;
    for (const double seconds : route.lap_durations()) phases.push_back({seconds, 0.72, 1.65});
    return phases;
}

std::shared_ptr<const Route> route_of(const Body& body, const Journey& journey) {
    return remembered(scene::Recipe("route", body, journey), [&] { return Route(body, journey); });
}

Skill go(const Body& body, const Journey& journey) {
    return go(body, journey, route_of(body, journey));
}

Skill go(const Body& body, const Journey& journey, const std::shared_ptr<const Route>& route) {
    return {.phases = phases_of(*route),
            .bake = [&body, journey, route](const Timing& timing, Animation& animation) {
                // Where the clock holds, the feet come together and set off again.
                for (const Span& span : timing.clock.moves()) {
                    Journey part = journey;
                    part.from_leap &= span.start == timing.clock.start();
                    part.into_leap &= span.end == timing.clock.end();
                    const Controls entry =
                        part.from_leap ? animation.base().arriving(span.start) : Controls();
                    const scene::Recipe recipe("going", body, part, route, timing.clock, timing.swerve.keys,
                                               span.start, entry);
                    const auto going =
                        remembered(recipe, [&] { return Going(body, part, *route, timing, span, entry); });
                    animation.base().play(
                        span.start, [going](double time) { return (*going)(time); }, recipe.fingerprint());
                    animation.base().rest(span.end, going->end());
                }
            }};
}

Skill turn(const Body& body, const Mark& mark, double angle, double energy) {
    // Past an about-turn, the body has the momentum to spin.
    const double speed =
        std::sqrt(vigour(energy)) * (1 + 0.6 * scene::ramp(std::abs(angle), scene::pi, 2 * scene::pi));
    return go(body, {.start = mark,
                     .laps = {{.curve = scene::Curve({mark.at}), .speed = speed, .energy = energy}},
                     .end_facing = mark.facing + angle});
}

}  // namespace cueline::motionlib
