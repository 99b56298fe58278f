#include "motionlib/generators/locomotion/gait.h"

#include <algorithm>

#include "motionlib/generators/locomotion/cycle.h"
#include "motionlib/generators/locomotion/limb_timing.h"
#include "motionlib/playback/skill.h"
#include "scene/easing.h"
#include "scene/json_document.h"

namespace cueline::motionlib {
namespace {

using scene::pi;
using scene::radians;
using enum Stride::Wave;
using enum Stride::Arc;

/// What a recording cannot show, such as the swing of a crawler's arms, is absent from its entry and is zero.
Stride read_stride(scene::JsonValue entry) {
    constexpr double any = 1000;
    const auto number = [&](std::string_view key) {
        return entry.find(key) ? entry.at(key).number(0, any) : 0;
    };
    Stride stride{number("speed"), number("cadence"), number("duty"), number("lead"), number("rise"), 0.062};
    const auto read = [&](auto& rows, std::initializer_list<std::string_view> keys) {
        rows.setZero();
        for (int row = 0; const std::string_view key : keys) {
            if (const auto series = entry.find(key)) {
                const std::vector<scene::JsonValue> terms = series->items();
                for (int i = 0; i < rows.cols(); ++i) rows(row, i) = terms.at(i).number(-any, any);
            }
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

/// Leaves only the mean and the first harmonic.
void simplify(Stride& stride, std::initializer_list<Stride::Wave> waves) {
    for (const Stride::Wave wave : waves) stride.waves.row(wave).tail<6>().setZero();
}

/// The recorded strides, corrected.
struct Repertoire {
    Stride walk, brisk, jog, run, sneak, sprint, backward, sidestep, march, skip, crawl;
    Hop hop;
    CrawlingHand hand;

    Repertoire() {
        scene::JsonDocument document(recorded_gaits(), "gaits.json");
        scene::JsonValue root = document.root();
        walk = read_stride(root.at("walk"));
        brisk = read_stride(root.at("brisk"));
        jog = read_stride(root.at("jog"));
        run = read_stride(root.at("run"));
        sneak = read_stride(root.at("sneak"));
        sprint = read_stride(root.at("sprint"));
        backward = read_stride(root.at("walk_backward"));
        sidestep = read_stride(root.at("sidestep"));
        march = read_stride(root.at("march"));
        skip = read_stride(root.at("skip"));
        crawl = read_stride(root.at("crawl"));
        const auto share = [&](std::string_view gait, std::string_view key) {
            return root.at(gait).at(key).number(0, 1);
        };
        hop = {share("skip", "hop_lifts"), share("skip", "hop_lands"), share("skip", "hop_length")};
        hand = {share("crawl", "hand_duty"), share("crawl", "hand_lead"), share("crawl", "hand_lift")};
        correct_recordings();
        correct_sprint();
        correct_skip();
        correct_slow_gaits();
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

    /// The fastest recording is a hard run, so this goes on from it.
    void correct_sprint() {
        constexpr double speed = 6.4;
        sprint.cadence *= std::pow(speed / sprint.speed, 0.4);
        sprint.speed = speed;
        // A faster foot is down for less of the stride, and lands more nearly under the body.
        sprint.duty *= 0.8;
        sprint.lead -= 0.02;
        sprint.track = run.track;
        // A sprinter runs tall and level, on the balls of the feet, and brings the knee through high.
        sprint.rise += 0.04;
        amplify(sprint, {bob, surge}, 0.5);
        sprint.arcs(swing_pitch, 1) += radians(24);
        sprint.arcs(swing_pitch, 0) += radians(10);
        sprint.arcs(swing_travel, 2) += 0.045;
        sprint.arcs(swing_lift, 2) += 0.09;
        sprint.arcs(swing_lift, 3) -= 0.065;
        // The recorded arms flail across the body and wring the trunk. These drive as a runner's do, but
        // further.
        sprint.waves.bottomRows<3>() = run.waves.bottomRows<3>();
        simplify(sprint, {arm_swing, arm_spread, elbow});
        amplify(sprint, {arm_swing}, 1.6);
        sprint.waves(arm_swing, 0) += radians(24);
        amplify(sprint, {pelvis_yaw, pelvis_roll, chest_yaw, chest_roll}, 0.45);
    }

    void correct_skip() {
        skip.hop = 1;
        // One foot leaves as the other lands. Under a half, the stride is one that walks in starting and
        // stopping.
        skip.duty = 0.47;
        // A foot's lift is scaled by how much of a stride its swing covers, and the hop has covered some.
        skip.arcs.row(swing_lift) /= 1 - hop.length / 2;
        // The recorded skipper bounds so high that a hopping leg would hang locked.
        amplify(skip, {bob}, 0.8);
        // The recorded arms are held out and jerk at each landing.
        simplify(skip, {arm_swing, arm_spread, elbow});
        amplify(skip, {arm_swing}, 1.4);
        skip.waves(arm_swing, 0) += radians(15);
        skip.waves.row(arm_spread) *= 0.5;
        skip.waves(elbow, 0) -= radians(20);
    }

    void correct_slow_gaits() {
        // As in the walk, the toes bear weight for longer than was measured.
        for (Stride* each : {&march, &backward, &sidestep}) each->duty += 0.025;
        // The recorded marcher pumps bent arms, and a parade swings them straight.
        march.waves.row(elbow) *= 0.35;
        // A straight arm reaches further, so it swings less far behind.
        amplify(march, {arm_swing}, 0.8);
        march.waves(arm_swing, 0) += radians(10);
        // The recorded skeleton's thigh is short, so the same lift of the foot raises a longer one less.
        march.arcs(swing_lift, 2) += 0.04;

        // The recorded arms are held out for balance.
        backward.waves(arm_spread, 0) -= radians(7);
        backward.track = 0.08;

        // The recording is one lunge from rest to rest, which rocks and bends the body more than each of many
        // steps does.
        amplify(sidestep, {sway, pelvis_roll, chest_roll, arm_spread}, 0.4);
        sidestep.waves(chest_pitch, 0) -= radians(7);
        sidestep.track = 0.085;
        // Neither foot passes the other, so each is planted evenly about the body.
        sidestep.lead = 0.5;

        // The recorded crawler is on his belly, and writhes as one on hands and knees cannot.
        amplify(crawl, {sway, pelvis_yaw, chest_yaw, chest_roll, chest_pitch}, 0.2);
        // The posture on all fours gives the mean pitch.
        crawl.waves(chest_pitch, 0) = 0;
        // A knee stays nearest the floor if it goes as far behind the hip as ahead of it.
        crawl.lead = 0.42;
        crawl.track = 0.1;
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
    const Repertoire& all = repertoire();
    // The recorded sidestep is a lunge, and the recorded crawl reaches further than an upright thigh can.
    // Their longest steps are shorter, so they keep the recorded speed with quicker steps.
    static const std::array<Pace, scene::count_of<Gait>> paces{{
        {1.3, 1.8, 2.5, 0.88, 2.5},  // walk
        {3.4, 3.4, 2.6, 1.7, 6.5},   // run
        {all.sprint.speed, 4.4, 2.6, 2.1, 9.5},
        {0.6, 0.9, 1.5, 0.62, 1.5},  // sneak
        {all.crawl.speed, 0.8, 0.5, 0.29, 1.1},
        {all.skip.speed, 2.4, 2.2, 1.7, 3.6},
        {all.backward.speed, 1.3, 2.2, 0.65, 1.9},
        {all.sidestep.speed, 1.3, 2.2, 0.33, 1.4},
        {all.march.speed, 1.8, 2.4, 0.8, 2.4},
    }};
    return paces[scene::index(gait)];
}

const Hop& recorded_hop() {
    return repertoire().hop;
}

const CrawlingHand& recorded_crawling_hand() {
    return repertoire().hand;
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
