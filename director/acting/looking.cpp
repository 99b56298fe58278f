#include "director/acting/looking.h"

#include "director/load/dice.h"
#include "motionlib/body/rig.h"
#include "motionlib/pose/aiming.h"

namespace cueline::director {
namespace {

using motionlib::Euler;
using motionlib::within;
using scene::ease;
using scene::Feature;
using scene::radians;

// Seconds.
constexpr double saccade = 0.07;
constexpr double head_delay = 0.08;
constexpr double trunk_delay = 0.18;
constexpr double trunk_time = 0.85;

constexpr double head_share_of_aside = 0.35;

// Blinks a minute, after Bentivoglio and others.
constexpr double blinks_at_rest = 17;
constexpr double blinks_in_talk = 26;
constexpr double round_of_blinks = 60;  // seconds that are repeated after the horizon

}  // namespace

Looking::Looking(const Company& company, const Player& player, std::vector<Fixation> fixations)
    : player_(player), horizon_(company.horizon), fixations_(std::move(fixations)) {
    plan_blinks(company);
}

void Looking::plan_blinks(const Company& company) {
    Dice dice(company.seed, player_.id + " blinks");
    const auto is_talking = [&](double time) {
        const Rank rank = recent(time, 0).back().rank;
        if (rank == Rank::afterthought || rank == Rank::listening || rank == Rank::speaking) return true;
        const auto next = std::ranges::upper_bound(company.lines, time, {}, &Line::start);
        return next != company.lines.begin() && std::prev(next)->end > time &&
               &company.players[std::prev(next)->speaker] == &player_;
    };
    for (double time = dice.between(0.4, 2.8); time < horizon_ - 1;) {
        const scene::Mood& mood = player_.mood_at(time);
        blinks_.push_back({time, time + dice.between(0.2, 0.27) * (1 + 0.8 * mood.face[Feature::heavy])});
        const double gap = 60 / (is_talking(time + 1) ? blinks_in_talk : blinks_at_rest) / mood.blinks;
        time += std::max(gap * dice.between(0.45, 1.55), 0.9);
        // One that is about due comes with a shift of gaze.
        const auto shift = std::ranges::lower_bound(fixations_, time - 0.35, {}, &Fixation::start);
        if (shift != fixations_.end() && shift->start < time + 0.35) time = shift->start;
    }
}

double Looking::blink_at(double time) const {
    if (time > horizon_) time = horizon_ - round_of_blinks + std::fmod(time - horizon_, round_of_blinks);
    const auto blink = std::ranges::upper_bound(blinks_, time, {}, &Span::end);
    if (blink == blinks_.end()) return 0;
    const double u = scene::ramp(time, blink->start, blink->end);
    return ease(u, 0, 0.28) * ease(u, 1, 0.45);
}

std::span<const Fixation> Looking::recent(double time, double seconds) const {
    const auto end = std::ranges::upper_bound(fixations_, time, {}, &Fixation::start);
    auto first = std::prev(end);
    while (first->start > time - seconds) --first;
    return {first, end};
}

void Looking::apply(double time, motionlib::Controls& pose) const {
    const std::span<const Fixation> fixations = recent(time, trunk_delay + trunk_time);
    const double free = player_.head(time);
    if (!player_.acts || free == 0 || (fixations.size() == 1 && !fixations[0].sight)) return;
    const motionlib::Body& body = player_.body();
    const ik::Frame chest = chest_frame(body, pose);
    const Vec3 eyes =
        chest * (body.offset(motionlib::joint::neck) + 1.6 * body.offset(motionlib::joint::head));

    // Each is a change to the pose as it is.
    Euler head = Euler::Zero();
    double trunk = 0;
    for (const Fixation& it : fixations) {
        Euler aim = Euler::Zero();
        double twist = 0;
        if (it.sight) {
            const Euler way = bearing(body, chest.rotation, it.sight(time) - eyes);
            // The eyes keep the first few degrees for themselves.
            const Euler of_head =
                way - Euler(within(way.x(), radians(12)) / 2, within(way.y(), radians(14)) / 2, 0);
            aim = of_head + head_share_of_aside * it.aside - pose.head;
            aim.z() = 0;
            twist = within(0.36 * (way.y() - within(way.y(), radians(22))), radians(30));
        }
        const double since = time - it.start;
        const double seconds = (0.32 + 0.22 * std::min((aim - head).norm(), 1.8)) * body.tempo;
        head += scene::glide(since - head_delay, 0, std::min(seconds, trunk_time)) * (aim - head);
        trunk += ease(since - trunk_delay, 0, trunk_time) * (twist - trunk);
    }
    trunk *= free * player_.trunk(time);
    pose.bend_spine({0, trunk, 0});
    const Euler turned = pose.head + head;
    pose.head +=
        free * (Euler(within(turned.x(), radians(45)), within(turned.y() - trunk, radians(72)), turned.z()) -
                pose.head);
}

void Looking::apply(double time, const ik::Frame& eyes, scene::Face& face) const {
    const Euler of_mood = face.gaze();
    Euler gaze = of_mood;
    for (const Fixation& it : recent(time, saccade)) {
        Euler aim = of_mood;
        if (it.sight) {
            const Euler way =
                bearing(player_.body(), eyes.rotation, it.sight(time) - eyes.position) + it.aside;
            aim += (it.rank == Rank::asked_for ? 1 : player_.head(time)) * (way - aim);
        }
        gaze += ease(time - it.start, 0, saccade) * (aim - gaze);
    }
    face.look(gaze.x(), gaze.y());

    for (const Fixation& it : recent(time, 1.2)) {
        if (it.rank != Rank::surprise) continue;
        const double start = ease(time - it.start, 0, 0.15) * ease(time - it.start, 1.2, 0.5);
        for (const Feature feature : {Feature::brow_raise, Feature::wide})
            face[feature] += 0.6 * start * (1 - face[feature]);
    }
    face[Feature::blink] = blink_at(time);
    face.between(Feature::wide, Feature::heavy) *= 1 - face[Feature::blink];
}

}  // namespace cueline::director
