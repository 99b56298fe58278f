#include "motionlib/generators/locomotion/footsteps.h"

#include <numeric>

#include "motionlib/body/rig.h"
#include "motionlib/generators/locomotion/limb_timing.h"
#include "motionlib/generators/locomotion/treads.h"

namespace cueline::motionlib {
namespace {

using scene::ease;
using scene::level;
using scene::pi;
using scene::radians;

// At the standard height.
constexpr double turn_per_step = radians(72);
constexpr double turn_per_stair = radians(58);  // where there is no room to twist a foot
constexpr double easy_splay = radians(38);      // past which the standing foot turns on its ball
constexpr double furthest_twist = radians(75);
constexpr double widest_splay = radians(105);  // between the two feet
constexpr double pigeon_toe = radians(-8);
constexpr double closest_feet = 0.135;  // metres, ankle to ankle
constexpr double widest_first_step = 0.39;
constexpr double toe_clearance = 0.03;
constexpr double first_lift = 0.13;  // seconds from the start
constexpr double longest_swing = 0.8;

/// Below 1 for a foot that is long for its leg, which lifts its heel as high with less of a roll.
double daintiness(const Body& body) {
    return std::min(
        standard_body().offset(joint::left_toe).z() * body.scale / body.offset(joint::left_toe).z(), 1.0);
}

double arch_at(double share) {
    return ease(share, 0, 0.4) * ease(share, 1, 0.7);
}

/// On the way into a skip or out of it, a step that is slow enough for a hop would be a lunge without one. A
/// runner's foot leaves too early for one.
bool has_a_hop(const Body& body, const Touchdown& step, const Touchdown& next) {
    const auto [least, most] = std::minmax(step.stride.hop, next.stride.hop);
    const bool runs = std::min(step.stride.duty, next.stride.duty) < 0.45;
    return least > 0.6 || (most > 0.3 && !runs && next.time - step.time > 0.58 * body.tempo);
}

}  // namespace

std::vector<Touchdown> plan_rhythm(const Body& body, const Journey& journey, const Trajectory& trajectory,
                                   Side first) {
    const double start = trajectory.start();
    const double length = trajectory.end() - start;
    const auto cadence = [&](double time) {
        // On stairs a step is one tread, or two for one in a hurry.
        if (const auto risers = journey.uneven_set != nullptr
                                    ? rate_of_risers(*journey.uneven_set, trajectory, time)
                                    : std::nullopt)
            return std::max(*risers / std::ceil(*risers * body.tempo / 3.3), 1.2 / body.tempo);
        // Braking takes short, quick steps.
        const double braking = -trajectory.acceleration(time).dot(trajectory.velocity(time).normalized());
        const Stride stride = trajectory.stride(time);
        // So does setting off out of a spin, which leaves a foot behind. A slow step would be a lunge.
        const double spun =
            ease(std::abs(trajectory.turn_rate(std::max(time - 0.7 * body.tempo, start))), 0.8, 2);
        const double haste =
            0.075 * std::clamp(braking, 0.0, 5.0) + 0.4 * spun * std::clamp(-braking, 0.0, 1.5);
        const double quickened = stride.cadence * (1 + haste * (1 - stride.hop));
        return std::max(
            std::max(stride.cadence, std::min(quickened, 3.3)) / body.tempo,
            std::abs(trajectory.turn_rate(time)) /
                ((journey.uneven_set != nullptr ? turn_per_stair : turn_per_step) * body.litheness()));
    };
    // Between a first instant whose phase is known and the last touchdown, a whole number of steps has to
    // fit.
    const double from =
        journey.from_leap ? start
                          : start + std::min(0.12 * body.tempo + 0.62 / cadence(start + 0.3), 0.45 * length);
    const double to = trajectory.end() - (journey.into_leap ? 0 : std::min(0.08 * body.tempo, 0.1 * length));
    const double first_phase = journey.from_leap ? trajectory.stride(start).duty : 1;

    const int slices = int(std::min((to - from) / (0.08 * body.tempo), 1e5)) + 4;
    const double slice = (to - from) / slices;
    std::vector<double> phases{0};
    for (int i = 0; i < slices; ++i)
        phases.push_back(phases.back() + slice * cadence(from + (i + 0.5) * slice));
    const double fewest = journey.into_leap && journey.from_leap ? 1 : 2;
    // Steps stretch a little to fit, but the last of a skip are as long as they can be already.
    const double stretch = 0.4 * (1 - trajectory.stride(std::max(start, to - 1.2 * body.tempo)).hop);
    int steps = int(std::max(fewest, std::ceil(first_phase + phases.back() - stretch)));
    // A sidestep ends as the feet close, or the trailing foot would reach its mark while the other is there.
    if (journey.laps.size() == 1 && journey.laps[0].gait == Gait::sidestep) steps += steps % 2;

    std::vector<double> times;
    for (int step = 1; step <= steps; ++step) {
        const double phase = (step - first_phase) / (steps - first_phase) * phases.back();
        const auto next = std::ranges::upper_bound(phases.begin() + 1, phases.end() - 1, phase);
        times.push_back(
            from + slice * (double(next - phases.begin() - 1) + scene::ramp(phase, *std::prev(next), *next)));
    }
    const double period = journey.from_leap ? (times[0] - start) / (1 - first_phase) : times[1] - times[0];
    times.insert(times.begin(), {times[0] - 2 * period, times[0] - period});

    if (journey.into_leap) times.push_back(2 * times.back() - times[times.size() - 2]);

    std::vector<Touchdown> rhythm;
    for (const double time : times) {
        rhythm.push_back({time, rhythm.size() % 2 == 0 ? first : opposite(first),
                          trajectory.stride(std::clamp(time, start, trajectory.end()))});
    }
    return rhythm;
}

Footsteps::Footsteps(const Body& body, const Journey& journey, const Trajectory& trajectory,
                     std::vector<Touchdown> rhythm, const std::array<LegControls, 2>& stance,
                     const std::optional<LegControls>& landed)
    : body_(&body), rhythm_(std::move(rhythm)), stance_(stance) {
    const scene::Set* uneven = journey.uneven_set;
    if (uneven != nullptr) fittings_.assign(rhythm_.size(), Vec3::Zero());
    const auto fitted = [&](Footprint print) {
        // One who stands on a prop is not on the floor at all.
        if (uneven != nullptr && print.sole.y() - uneven->floor_at(print.sole) < 0.3)
            print.sole = on_a_tread(*uneven, body, print.sole, print.yaw);
        return print;
    };
    const auto at_rest = [&](std::size_t k, double time) {
        const Mark mark = trajectory.mark(time);
        const LegControls& foot = stance_[rhythm_[k].side];
        return fitted({.sole = mark.to_world(foot.sole),
                       .yaw = mark.facing + foot.turn.y(),
                       .lands = rhythm_[k].time,
                       .touchdown = k});
    };
    for (std::size_t k = 0; k < 2; ++k) {
        Footprint print = landed ? place(trajectory, k, rhythm_[k].time) : at_rest(k, trajectory.start());
        if (landed && k == 1) {
            print.sole = landed->sole;
            print.yaw += scene::wrapped(landed->turn.y() - print.yaw);
        }
        prints_[rhythm_[k].side].push_back(print);
    }

    for (std::size_t k = 2; k < rhythm_.size(); ++k) {
        const auto& [time, side, stride] = rhythm_[k];
        // A walking foot lifts just after the other lands, and a running foot some time before.
        const Touchdown& other = rhythm_[k - 1];
        const double step = other.stride.duty > 0.5 ? time - other.time : other.time - rhythm_[k - 2].time;
        double lifts =
            std::max(other.time + (2 * other.stride.duty - 1) * step, time - longest_swing * body.tempo);
        if (!landed)
            lifts = std::max(lifts, std::min(trajectory.start() + first_lift * body.tempo,
                                             (trajectory.start() + time) / 2));

        if (!journey.into_leap && k + 2 >= rhythm_.size()) {
            const Footprint last = at_rest(k, trajectory.end());
            if (uneven == nullptr && k + 2 == rhythm_.size()) twist_other_foot(side, last, lifts);
            step_to(side, last, lifts);
            continue;
        }
        const double period = k + 1 < rhythm_.size() ? rhythm_[k + 1].time - time : time - other.time;
        const bool hops = k + 2 < rhythm_.size() && has_a_hop(body, rhythm_[k], rhythm_[k + 1]);
        double until_over = period * 2 * stride.duty * stride.lead;
        // The body passes over the foot before it hops.
        if (hops) until_over = std::min(until_over, 0.7 * recorded_hop().lifts * period);
        if (journey.into_leap && k + 2 == rhythm_.size()) {
            until_over = std::min(until_over, leap_approach * body.tempo / std::max(stride.speed, 0.1));
        }
        Footprint print = place(trajectory, k, time + until_over);
        if (uneven == nullptr) twist_other_foot(side, print, lifts);
        clear_other_foot(side, print, k == 2 && journey.laps[0].stance == 0 ? widest_first_step : HUGE_VAL);
        const Vec3 unfitted = print.sole;
        // A step that would take two treads at once is made shorter, if that is enough.
        for (const double back : {0.0, 0.08, 0.16, 0.24}) {
            Footprint shorter = print;
            shorter.sole -= back * scene::level(trajectory.velocity(time)).normalized();
            if (std::abs(fitted(shorter).sole.y() - prints_[opposite(side)].back().sole.y()) > 0.3) continue;
            print = shorter;
            break;
        }
        step_to(side, fitted(print), lifts);
        if (uneven != nullptr && k + 2 < rhythm_.size()) fittings_[k] = prints_[side].back().sole - unfitted;
        if (hops) {
            const Hop& hop = recorded_hop();
            print = place(trajectory, k, time + until_over + hop.length * period);
            print.lands = time + hop.lands * period;
            step_to(side, fitted(print), time + hop.lifts * period);
        }
    }
    if (uneven != nullptr) clear_risers(*uneven);
}

void Footsteps::clear_risers(const scene::Set& set) {
    constexpr int looks = 20;
    constexpr double hanging_toes = 0.02;  // metres
    for (std::vector<Footprint>& prints : prints_) {
        for (std::size_t i = 1; i < prints.size(); ++i) {
            const Footprint& from = prints[i - 1];
            Footprint& to = prints[i];
            if (std::abs(to.sole.y() - from.sole.y()) < 0.04) continue;
            const Side side = rhythm_[to.touchdown].side;
            double most = 0;
            for (int look = 1; look < looks; ++look) {
                const double u = double(look) / looks;
                const double depth =
                    depth_in_treads(set, *body_, foot(side, std::lerp(from.lifts, to.lands, u)));
                if (depth > 0.01) most = std::max(most, (depth + hanging_toes) / std::max(arch_at(u), 0.4));
            }
            to.hoist = std::min(1.3 * most, 0.35 * body_->stature);
        }
    }
}

Footprint Footsteps::place(const Trajectory& trajectory, std::size_t touchdown, double centre_time) const {
    const auto& [time, side, stride] = rhythm_[touchdown];
    const Mark mark = trajectory.mark(centre_time);
    const Vec3 velocity = scene::turned(trajectory.velocity(centre_time), -mark.facing);
    const double moving = ease(velocity.norm() * body_->tempo / body_->scale, 0, 0.8);
    const LegControls& rest = stance_[side];

    Vec3 local = rest.sole;
    const bool is_foot = rest.sole.z() == 0;
    if (is_foot) local.x() = std::lerp(local.x(), outward(side) * stride.track * body_->breadth, moving);
    // Going sideways, the feet open and close but never cross. They push from outside a curve, from behind in
    // speeding up, and from ahead in slowing down.
    const double sideways =
        ease(std::abs(velocity.x()), 0.3 * std::abs(velocity.z()), 1.5 * std::abs(velocity.z()) + 0.01);
    local.x() += outward(side) * sideways * std::abs(velocity.x()) * body_->tempo / stride.cadence / 2;
    // In a spin the balls of the feet stay near its axis.
    if (is_foot)
        local.z() -= 0.06 * body_->scale * (1 - moving) *
                     ease(std::abs(trajectory.turn_rate(centre_time)) * body_->tempo, 1, 3.5);
    const Vec3 push = scene::turned(trajectory.acceleration(centre_time), -mark.facing) / gravity;
    local -= Vec3(std::clamp(0.3 * push.x(), -0.14, 0.14), 0, std::clamp(0.25 * push.z(), -0.12, 0.12)) *
             body_->leg() * moving;
    return {.sole = mark.to_world(local),
            .yaw = mark.facing + rest.turn.y() * (1 - 0.35 * moving),
            .lands = time,
            .touchdown = touchdown};
}

Footprint Footsteps::twisted(Footprint print, double time) const {
    if (print.twist == 0) return print;
    const double turn = print.twist * ease(time, print.twists.start, print.twists.end);
    print.sole +=
        body_->offset(joint::left_toe).z() * (scene::ahead(print.yaw) - scene::ahead(print.yaw + turn));
    print.yaw += turn;
    return print;
}

void Footsteps::twist_other_foot(Side side, const Footprint& print, double lifts) {
    Footprint& other = prints_[opposite(side)].back();
    // A running foot is not down for long enough, and a crawler's hands and knees have no ball.
    if (rhythm_[other.touchdown].stride.duty <= 0.5 || stance_[side].sole.z() != 0) return;
    const double splay = outward(side) * (print.yaw - other.yaw);
    const double excess = splay - std::clamp(splay, -easy_splay / 2, easy_splay);
    other.twist = outward(side) * std::clamp(excess, -furthest_twist, furthest_twist);
    other.twists = {std::clamp(lifts, other.lands, std::midpoint(other.lands, print.lands)), print.lands};
}

void Footsteps::clear_other_foot(Side side, Footprint& print, double widest) const {
    const Footprint other = twisted(prints_[opposite(side)].back());
    const double sign = outward(side);
    const double stride = ease(level(print.sole - other.sole).norm() / body_->scale, 0.3, 0.8);
    print.yaw = other.yaw + sign * std::clamp(sign * (print.yaw - other.yaw),
                                              pigeon_toe - radians(35) * stride, widest_splay);

    const Mark between{other.sole, (print.yaw + other.yaw) / 2};
    Vec3 local = between.to_local(print.sole);
    const double beside = ease(std::abs(local.z()) / body_->scale, 0.5, 0.25);
    local.x() += sign * beside * std::max(0.0, closest_feet * body_->breadth - sign * local.x());
    local.x() -= sign * beside * std::max(0.0, sign * local.x() - widest * body_->breadth);
    print.sole = between.to_world(local);
}

void Footsteps::step_to(Side side, Footprint print, double lifts) {
    Footprint& from = prints_[side].back();
    const Stride& stride = rhythm_[print.touchdown].stride;
    const Vec3 way = print.sole - from.sole;
    const double full = 2 * std::max(stride.speed, 0.9) / stride.cadence * body_->scale;
    print.size = std::clamp(way.norm() / full, 0.25, 1.0);
    from.lifts =
        std::clamp(lifts, std::lerp(from.lands, print.lands, 0.1), std::lerp(from.lands, print.lands, 0.95));
    from.push = stride.arcs(Stride::swing_pitch, 0) * std::sqrt(print.size * daintiness(*body_));
    // Thick soles would rock the ankle a long way, and come down flatter.
    const double thinness = std::min(standard_body().ankle_height * body_->scale / body_->ankle_height, 1.0);
    print.strike = stride.arcs(Stride::swing_pitch, 1) * ease(print.size, 0.25, 0.9) * thinness;

    // If the straight way passes through the other ankle, or on the wrong side of it, swing out round it.
    const Footprint other = twisted(prints_[opposite(side)].back());
    const double along = way.squaredNorm() > 0 ? way.dot(other.sole - from.sole) / way.squaredNorm() : 0;
    if (along > 0.15 && along < 0.85 && from.touchdown != print.touchdown) {
        const Vec3 out = scene::turned(outward(side) * Vec3::UnitX(), other.yaw);
        const double gap = out.dot(from.sole + along * way - other.sole);
        print.detour = out * std::clamp(closest_feet * body_->breadth - gap, 0.0, 0.2 * body_->scale);
    }
    prints_[side].push_back(print);
}

std::vector<Footprint>::const_iterator Footsteps::print_at(Side side, double time) const {
    const std::vector<Footprint>& prints = prints_[side];
    return std::prev(
        std::ranges::upper_bound(prints.begin() + 1, prints.end(), time + 1e-9, {}, &Footprint::lands));
}

LegControls Footsteps::foot(Side side, double time) const {
    const auto print = print_at(side, time);
    const Footprint from = twisted(*print, time);
    if (time <= from.lifts) {
        const double down = std::min(from.lifts - from.lands, 0.68 * body_->tempo);
        const double heel =
            std::isinf(from.lifts) ? 0 : scene::ramp(time, from.lifts - 0.66 * down, from.lifts);
        const double pitch =
            from.strike * ease(time, from.lands + 0.2 * down, from.lands - 0.03 * down) / ease(0.2, 0, 0.23) +
            from.push * heel * heel * (0.35 + 0.65 * heel);
        const double on_the_ball = std::sin(pi * scene::ramp(time, from.twists.start, from.twists.end));
        const double raised = std::min(0.25 * std::abs(from.twist), radians(7)) * on_the_ball * on_the_ball;
        return {from.sole, {pitch + raised, from.yaw, 0}, 1};
    }
    const Footprint& to = *std::next(print);
    const double u = (time - from.lifts) / (to.lands - from.lifts);
    const bool hop = from.touchdown == to.touchdown;
    const Stride& stride = rhythm_[to.touchdown].stride;
    // The series is too short to show a foot coming to rest, so time slows at both ends of it. A running foot
    // is snatched up, and lands still moving.
    const double walking = ease(stride.duty, 0.35, 0.55);
    const Vec3 arcs = stride.arcs_at(u - (0.75 * walking - 0.15) * u * std::pow(1 - u, 9) +
                                     (0.35 + 0.45 * walking) * (1 - u) * std::pow(u, 9));
    const Vec3 plain = stride.arcs_at(u);
    const double shaped = hop ? 0 : ease(to.size, 0.2, 0.7);
    // Going up a step, the foot rises before it goes forward.
    const double climbing = ease(to.sole.y() - from.sole.y(), 0.04, 0.15);
    const double travel =
        std::lerp(std::lerp(hop ? ease(u) : scene::glide(u, 0.04, 0.96), arcs[Stride::swing_travel], shaped),
                  ease(u, 0.18, 0.97), climbing);
    const double pitch_arc = plain[Stride::swing_pitch] - std::lerp(stride.arcs(Stride::swing_pitch, 0),
                                                                    stride.arcs(Stride::swing_pitch, 1), u);

    LegControls foot{.turn = {std::lerp(from.push, to.strike, u) +
                                  pitch_arc * to.size * to.size * std::pow(daintiness(*body_), 2),
                              std::lerp(from.yaw, to.yaw, ease(u, 0.1, 0.9)), 0},
                     .grip = std::min(1.0, ease(u, 0.4, 0.03) + ease(u, 0.75, 1))};
    const Vec3 leaves = ankle_place(*body_, {from.sole, {from.push, from.yaw, 0}});
    const Vec3 arrives = ankle_place(*body_, {to.sole, {to.strike, to.yaw, 0}});
    Vec3 ankle = leaves + travel * (arrives - leaves) + to.detour * std::pow(std::sin(pi * u), 2);
    ankle.y() =
        std::lerp(leaves.y(), arrives.y(), u) + plain[Stride::swing_lift] * to.size * body_->scale *
                                                    ease(std::abs(to.sole.y() - from.sole.y()), 0.4, 0.04);
    put_ankle(*body_, foot, ankle);

    // A walking foot is set down, and a running foot comes down from above.
    const double aloft = hop ? 1.3 * std::sin(pi * u) + 0.5 * ease(std::min(u, 1 - u), 0, 0.15)
                             : ease(u, 0, 0.13) * std::lerp(1.8 * (1 - std::pow(scene::ramp(u, 0.8, 1), 2)),
                                                            ease(u, 1, 0.82), walking);
    // A foot of another shape than the recorded ones gets more room.
    const double clear = toe_clearance * (body_->skin ? 1.35 : 1) * body_->scale * aloft;
    // Going up it rises early, and going down it drops late, to clear the edge of the step.
    const double floor = std::lerp(from.sole.y(), to.sole.y(),
                                   to.sole.y() > from.sole.y() ? ease(u, 0, 0.7) : ease(u, 0.35, 1));
    const double height = foot.sole.y() - floor;
    foot.sole.y() = floor + (height + clear + std::hypot(height - clear, 0.5 * clear)) / 2;
    if (to.hoist > 0) {
        // It brings the foot up sooner, but not much higher than the upper step.
        const double headroom =
            std::max(std::max(from.sole.y(), to.sole.y()) + 0.1 * body_->stature - foot.sole.y(), 0.01);
        foot.sole.y() += headroom * std::tanh(to.hoist * arch_at(u) / headroom);
    }
    // Long toes stay bent until there is room for them to hang.
    const double room = (foot.sole.y() - floor) / body_->offset(joint::left_toe_end).z();
    if (foot.turn.x() > 0) foot.grip = std::max(foot.grip, 1 - 0.6 * room / foot.turn.x());
    return foot;
}

Footsteps::Swing Footsteps::swing(double time) const {
    const auto next =
        std::ranges::upper_bound(rhythm_.begin() + 1, rhythm_.end() - 1, time, {}, &Touchdown::time);
    const Touchdown& last = *std::prev(next);
    const double along = (time - last.time) / (next->time - last.time);
    const double blend = ease(along);
    Swing swing{.rise = std::lerp(last.stride.rise, next->stride.rise, blend),
                .phase = (std::clamp(along, 0.0, 1.0) + (last.side == left ? 0 : 1)) / 2,
                .cycles = {last.stride.recorded, next->stride.recorded}};
    if (!fittings_.empty()) {
        const auto k = std::size_t(next - rhythm_.begin());
        swing.drift = ((1 - blend) * fittings_[std::max<std::size_t>(k, 2) - 2] + fittings_[k - 1] +
                       blend * fittings_[k]) /
                      2;
    }
    swing.cycles[0].weight *= 1 - blend;
    swing.cycles[1].weight *= blend;
    for (const Side side : both_sides) {
        const double phase = (along + (last.side == side ? 0 : 1)) / 2;
        swing.waves[side] = (1 - blend) * last.stride.waves_at(phase) + blend * next->stride.waves_at(phase);
    }
    return swing;
}

}  // namespace cueline::motionlib
