#include "motionlib/generators/locomotion/gait.h"

#include <algorithm>

#include "motionlib/generators/locomotion/cycle.h"
#include "motionlib/playback/skill.h"
#include "scene/easing.h"
#include "scene/json_document.h"

namespace cueline::motionlib {
namespace {

using scene::pi;
using scene::radians;
using enum Stride::Wave;
using enum Stride::Arc;

Stride read_stride(scene::JsonValue entry) {
    constexpr double any = 1000;
    const auto number = [&](std::string_view key) { return entry.at(key).number(0, any); };
    Stride stride{number("speed"), number("cadence"), number("duty"), number("lead"), number("rise"), 0.062};
    const auto read = [&](auto& rows, std::initializer_list<std::string_view> keys) {
        for (int row = 0; const std::string_view key : keys) {
            const std::vector<scene::JsonValue> terms = entry.at(key).items();
            for (int i = 0; i < rows.cols(); ++i) rows(row, i) = terms.at(i).number(-any, any);
            ++row;
        }
    };
    read(stride.waves, {"sway", "bob", "surge", "pelvis_yaw", "pelvis_roll", "chest_yaw", "chest_roll",
                        "chest_pitch", "arm_swing", "arm_spread", "elbow"});
    read(stride.arcs, {"swing_pitch", "swing_travel", "swing_lift"});
    stride.waves.bottomRows(wave_count - pelvis_yaw) *= radians(1);
    stride.arcs.row(swing_pitch) *= radians(1);
    // The recorded skeletons' shoulders lie behind their hips when upright, and their arms hang wider apart.
    stride.waves(chest_pitch, 0) += radians(7);
    stride.waves(arm_spread, 0) += radians(4.5);
    return stride;
}

void amplify(Stride& stride, std::initializer_list<Stride::Wave> waves, double factor) {
    for (const Stride::Wave wave : waves) stride.waves.row(wave).tail<8>() *= factor;
}

/// Makes a wave one cosine, which peaks at `peak` (a share of the stride).
void set_wave(Stride& stride, Stride::Wave wave, double mean, double amplitude, double peak = 0,
              int harmonic = 1) {
    stride.waves.row(wave).setZero();
    stride.waves(wave, 0) = mean;
    stride.waves(wave, 2 * harmonic - 1) = amplitude * std::cos(2 * pi * harmonic * peak);
    stride.waves(wave, 2 * harmonic) = amplitude * std::sin(2 * pi * harmonic * peak);
}

/// The stride played backward: each touchdown becomes a lift-off.
Stride reversed(Stride stride) {
    for (int harmonic = 1; harmonic <= 4; ++harmonic) {
        const double c = std::cos(2 * pi * harmonic * stride.duty);
        const double s = std::sin(2 * pi * harmonic * stride.duty);
        auto terms = stride.waves.middleCols<2>(2 * harmonic - 1);
        terms = (terms * (Eigen::Matrix2d() << c, s, s, -c).finished()).eval();
    }
    std::swap(stride.arcs(swing_pitch, 0), stride.arcs(swing_pitch, 1));
    for (const int even_sine : {3, 5}) stride.arcs.col(even_sine) *= -1;
    stride.arcs.row(swing_travel).tail<5>() *= -1;
    stride.lead = 1 - stride.lead;
    return stride;
}

/// The recorded strides, and those made from them for gaits with no recording.
struct Repertoire {
    Stride walk, brisk, jog, run, sneak, sprint, backward, sidestep, march, skip, crawl;

    Repertoire() {
        scene::JsonDocument document(recorded_gaits(), "gaits.json");
        scene::JsonValue root = document.root();
        walk = read_stride(root.at("walk"));
        brisk = read_stride(root.at("brisk"));
        jog = read_stride(root.at("jog"));
        run = read_stride(root.at("run"));
        sneak = read_stride(root.at("sneak"));
        correct_recordings();
        make_sprint();
        make_march();
        make_skip();
        make_slow_gaits();
    }

    void correct_recordings() {
        for (Stride* each : {&walk, &brisk}) {
            // A recorded foot counts as moving once its ball does, while its toes still bear weight.
            each->duty += 0.025;
            each->rise = 0.821;
            amplify(*each, {bob}, 0.85);
            // So the heel is higher than was measured when the foot leaves, and the hips need not dip for it.
            each->arcs(swing_pitch, 0) += radians(11);
            each->arcs(swing_pitch, 2) -= radians(5.5);
            each->lead += 0.01;
            each->cadence *= 1.02;
            amplify(*each, {pelvis_yaw}, 1.2);
            // Averaging people who swing their arms at different moments shrinks the swing.
            amplify(*each, {arm_swing}, 1.45);
            amplify(*each, {chest_yaw}, 1.5);
            amplify(*each, {sway, pelvis_roll, arm_spread}, 0.7);
            amplify(*each, {elbow}, 1.5);
        }
        // And a running foot counts as down only once it has skidded to a stop.
        jog.lead += 0.07;
        run.lead += 0.07;
        jog.rise -= 0.012;
        run.rise += 0.05;
        run.duty -= 0.06;
        run.waves(chest_pitch, 0) -= radians(9);
        for (Stride* each : {&jog, &run}) {
            each->track = 0.045;
            each->waves(elbow, 0) += radians(7);
        }
        // The one recorded sneak is a pantomime.
        amplify(sneak, {sway, chest_roll, arm_spread, arm_swing, bob}, 0.35);
        amplify(sneak, {pelvis_yaw, chest_yaw, pelvis_roll}, 0.45);
        sneak.waves(arm_swing, 0) += radians(22);
        sneak.waves(elbow, 0) += radians(22);
        sneak.waves(chest_pitch, 0) -= radians(9);
        sneak.arcs.row(swing_lift) *= 1.6;
        sneak.speed = 0.6;
        sneak.cadence = 1.2;
        sneak.rise = 0.69;
        sneak.track = 0.085;
    }

    void make_sprint() {
        sprint = run;
        sprint.speed = 6.2;
        sprint.cadence = 3.7;
        sprint.duty = 0.235;
        sprint.rise = 0.8;
        sprint.arcs(swing_pitch, 1) = radians(4);
        sprint.arcs.row(swing_lift).tail<5>() << 0.37, 0.07, 0.01, -0.01, 0;
        amplify(sprint, {arm_swing}, 1.55);
        sprint.waves(arm_swing, 0) = radians(-18);
        sprint.waves(chest_pitch, 0) = radians(17);
    }

    void make_march() {
        march = walk;
        march.speed = 1.25;
        march.cadence = 1.95;
        march.arcs.row(swing_pitch) << radians(28), radians(-4), radians(22), radians(8), 0, 0, 0;
        march.arcs.row(swing_lift) << 0, 0, 0.33, -0.02, -0.035, 0, 0;
        march.arcs.row(swing_travel) << 0, 1, 0.05, -0.09, -0.01, 0, 0;
        set_wave(march, arm_swing, radians(10), radians(40), 0.42);
        set_wave(march, elbow, radians(22), radians(12), 0.42);
        set_wave(march, arm_spread, radians(8), 0);
        set_wave(march, chest_pitch, radians(-1), 0);
    }

    void make_skip() {
        skip = jog;
        skip.speed = 1.75;
        skip.cadence = 1.7;
        skip.duty = 0.41;
        skip.hop = 1;
        skip.rise = 0.85;
        skip.track = 0.06;
        skip.arcs.row(swing_pitch) << radians(40), radians(6), radians(20), radians(10), 0, 0, 0;
        skip.arcs.row(swing_lift) << 0, 0, 0.33, 0.02, -0.03, 0, 0;
        skip.arcs.row(swing_travel) << 0, 1, 0.04, -0.05, -0.02, 0, 0;
        set_wave(skip, bob, 0, 0.038, 0.205, 4);
        skip.waves(bob, 3) = -0.03;  // the hop is higher than the step
        skip.waves(bob, 4) = 0.018;
        set_wave(skip, surge, 0, 0);
        set_wave(skip, arm_swing, radians(2), radians(42), 0.7);
        set_wave(skip, elbow, radians(55), radians(25), 0.72);
        set_wave(skip, arm_spread, radians(14), 0);
        set_wave(skip, chest_yaw, 0, radians(8), 0.2);
        set_wave(skip, chest_pitch, radians(3), 0);
    }

    void make_slow_gaits() {
        backward = reversed(walk);
        backward.speed = 0.85;
        backward.track = 0.08;
        backward.arcs.row(swing_pitch) *= 0.6;
        backward.arcs.row(swing_lift) *= 0.7;
        amplify(backward, {arm_swing}, 0.6);

        sidestep = walk;
        sidestep.speed = 0.55;
        sidestep.cadence = 2.2;
        sidestep.lead = 0.5;
        sidestep.rise = 0.8;
        sidestep.track = 0.075;
        amplify(sidestep, {surge, pelvis_yaw, chest_yaw, arm_swing, elbow, arm_spread}, 0.15);
        sidestep.waves(arm_spread, 0) += radians(4);
        sidestep.arcs.row(swing_pitch) << radians(12), radians(8), radians(4), 0, 0, 0, 0;
        sidestep.arcs.row(swing_lift) << 0, 0, 0.04, 0, 0, 0, 0;
        sidestep.arcs.row(swing_travel) << 0, 1, 0, -0.14, 0, 0, 0;

        crawl = sidestep;
        crawl.speed = 0.45;
        crawl.cadence = 1.9;
        crawl.duty = 0.62;
        crawl.track = 0.1;
        crawl.arcs.row(swing_pitch).setZero();
    }
};

const Repertoire& repertoire() {
    static const Repertoire strides;
    return strides;
}

/// The stride at another speed than its own: the steps change in rate and in length, and the swing with them.
Stride at_speed(Stride stride, double speed) {
    const double ratio = speed / stride.speed;
    const double quickening = std::max(std::pow(ratio, stride.duty > 0.5 ? 0.4 : 0.2), 0.85);
    const double lengthening = std::min(ratio / quickening, 1.2);
    stride.speed = speed;
    stride.cadence *= quickening;
    amplify(stride, {bob, surge, pelvis_yaw, chest_yaw, chest_pitch, arm_swing, arm_spread, elbow},
            lengthening);
    return stride;
}

Stride between(const Stride& slow, const Stride& fast, double speed) {
    return at_speed(mix(slow, fast, scene::ramp(speed, slow.speed, fast.speed)), speed);
}

Stride steady_stride(Gait gait, double speed) {
    const Repertoire& all = repertoire();
    switch (gait) {
        case Gait::run:
        case Gait::sprint:
            return speed < all.run.speed ? between(all.jog, all.run, speed)
                                         : between(all.run, all.sprint, speed);
        case Gait::sneak: return at_speed(all.sneak, speed);
        case Gait::crawl: return at_speed(all.crawl, speed);
        case Gait::skip: return at_speed(all.skip, speed);
        case Gait::walk_backward: return at_speed(all.backward, speed);
        case Gait::sidestep: return at_speed(all.sidestep, speed);
        case Gait::march: return at_speed(all.march, speed);
        case Gait::walk: break;
    }
    Stride walk = between(all.walk, all.brisk, speed);
    walk.rise += 0.012 * scene::ease(speed, 0.9, 0.1);  // short steps need no slack in the knees
    return walk;
}

Stride grounded_when_slow(const Stride& stride, double top_speed) {
    if (stride.duty >= 0.5) return stride;
    Stride walking = steady_stride(Gait::walk, std::min(stride.speed, 1.7));
    walking.cadence = std::max(walking.cadence, stride.cadence);
    walking.waves.bottomRows<3>() = (walking.waves.bottomRows<3>() + stride.waves.bottomRows<3>()) / 2;
    const double airborne_at = std::min(0.65 * top_speed, 2.1);
    return mix(walking, stride, scene::ease(stride.speed, 0.5 * airborne_at, airborne_at));
}

}  // namespace

const Pace& pace_of(Gait gait) {
    static constexpr std::array<Pace, scene::count_of<Gait>> paces{{
        {1.3, 1.8, 2.5, 0.88, 2.5},   // walk
        {3.4, 3.4, 2.6, 1.7, 6.5},    // run
        {6.0, 4.4, 2.6, 2.1, 9.5},    // sprint
        {0.6, 0.9, 1.5, 0.62, 1.5},   // sneak
        {0.45, 0.8, 0.5, 0.3, 1.1},   // crawl
        {1.75, 2.4, 2.2, 1.4, 3.6},   // skip
        {0.85, 1.3, 2.2, 0.65, 1.9},  // walk_backward
        {0.55, 1.3, 2.2, 0.3, 1.4},   // sidestep
        {1.25, 1.8, 2.4, 0.8, 2.4},   // march
    }};
    return paces[scene::index(gait)];
}

Stride::Waves Stride::waves_at(double phase) const {
    Eigen::Matrix<double, 9, 1> basis;
    basis.head<3>() << 1, std::cos(2 * pi * phase), std::sin(2 * pi * phase);
    for (int i = 3; i < 9; i += 2) {
        basis[i] = basis[i - 2] * basis[1] - basis[i - 1] * basis[2];
        basis[i + 1] = basis[i - 1] * basis[1] + basis[i - 2] * basis[2];
    }
    return waves.lazyProduct(basis);
}

Vec3 Stride::arcs_at(double share) const {
    Eigen::Matrix<double, 7, 1> basis;
    basis.head<4>() << 1 - share, share, std::sin(pi * share), std::sin(2 * pi * share);
    const double twice_cosine = 2 * std::cos(pi * share);
    for (int i = 4; i < 7; ++i) basis[i] = twice_cosine * basis[i - 1] - basis[i - 2];
    return arcs.lazyProduct(basis);
}

Stride mix(const Stride& a, const Stride& b, double share_of_b) {
    Stride result = a;
    for (const auto number : {&Stride::speed, &Stride::cadence, &Stride::duty, &Stride::lead, &Stride::rise,
                              &Stride::track, &Stride::hop}) {
        result.*number += share_of_b * (b.*number - a.*number);
    }
    result.waves += share_of_b * (b.waves - a.waves);
    result.arcs += share_of_b * (b.arcs - a.arcs);
    result.recorded.weight = std::lerp(a.recorded.weight, b.recorded.weight, share_of_b);
    if (b.recorded.weight * share_of_b > a.recorded.weight * (1 - share_of_b))
        result.recorded.cycle = b.recorded.cycle;
    return result;
}

Stride stride_of(Gait gait, double speed, double top_speed, double energy) {
    Stride stride = grounded_when_slow(steady_stride(gait, speed), top_speed);
    stride.cadence = std::max(stride.cadence, speed / pace_of(gait).longest_step);

    const double force = vigour(energy);
    amplify(stride, {arm_swing, chest_yaw, elbow}, force * std::sqrt(force));
    amplify(stride, {pelvis_yaw, pelvis_roll}, force);
    stride.arcs.row(swing_lift) *= std::sqrt(force);
    stride.waves(elbow, 0) += radians(25) * (force - 1);
    stride.waves(chest_pitch, 0) += radians(8) * (force - 1);
    return stride;
}

Stride styled(Stride stride, const scene::GaitStyle& style) {
    stride.cadence *= style.cadence;
    stride.track *= style.track;
    stride.arcs.row(swing_lift) *= style.lift;
    amplify(stride, {bob}, style.bob);
    amplify(stride, {sway, chest_roll}, style.sway);
    amplify(stride, {arm_swing, chest_yaw, elbow}, style.arm_swing);
    stride.waves(elbow, 0) += style.elbow;
    return stride;
}

Stride stride_of(const Cycle& cycle, double speed, double top_speed) {
    Stride stride = at_speed(cycle.stride, speed);
    stride.recorded = {&cycle, 1};
    stride.cadence = std::max(stride.cadence, cycle.stride.cadence * speed / cycle.stride.speed / 1.2);
    return grounded_when_slow(stride, top_speed);
}

}  // namespace cueline::motionlib
