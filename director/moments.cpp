#include "director/moments.h"

#include "scene/easing.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

using scene::Vec3;

constexpr int looks_along_a_path = 64;

Vec3 hips_at(const Take& take, std::size_t actor, double time) {
    ik::Pose pose;
    take.sample(actor, time, pose);
    return pose.root;
}

/// When a walker is nearest to a place. A path may pass it twice, so times near `guess` are preferred.
double time_of_passing(const Take& take, const Step& step, const Vec3& place, double guess) {
    constexpr double metres_per_second = 0.05;
    double best = guess;
    std::array span{step.start, step.end};
    for (int round = 0; round < 2; ++round) {
        const double gap = (span[1] - span[0]) / looks_along_a_path;
        double least = HUGE_VAL;
        for (int i = 0; i <= looks_along_a_path; ++i) {
            const double time = span[0] + i * gap;
            const double miss = scene::level(hips_at(take, step.actor, time) - place).norm() +
                                metres_per_second * std::abs(time - guess);
            if (miss < least) least = miss, best = time;
        }
        span = {std::max(step.start, best - gap), std::min(step.end, best + gap)};
    }
    return best;
}

std::optional<double> time_in_stroke(const Performance& performance, std::size_t stroke, double share) {
    const std::vector<grammar::Motion>& motions = performance.tree.motions;
    const auto motion = std::ranges::find_if(
        motions, [&](const grammar::Motion& each) { return each.stroke == stroke && share <= each.to; });
    if (motion == motions.end()) return std::nullopt;
    std::optional<Step> whole;  // an interrupted motion is several steps
    for (const Step& step : performance.steps) {
        if (step.node != motion->node || step.is_inserted()) continue;
        if (!whole) whole = {.actor = step.actor, .start = step.start};
        whole->end = step.end;
    }
    if (!whole) return std::nullopt;
    const double along = scene::ramp(share, motion->from, motion->to);
    const double guess = std::lerp(whole->start, whole->end, along);
    if (!motion->travels || motion->flies || along == 0 || along == 1) return guess;
    return time_of_passing(performance.take, *whole, performance.tree.readings[stroke].ink.at(share), guess);
}

}  // namespace

std::optional<double> time_of(const scene::Scene& scene, const Performance& performance,
                              const scene::Moment& moment) {
    const std::optional<scene::PlainMoment> plain = plain_moment(scene, moment);
    const auto* anchor = std::get_if<scene::Anchor>(plain ? &plain->moment : &moment);
    if (anchor == nullptr) return std::get<double>(plain->moment);
    std::optional<double> time;
    if (const auto stroke = find_entry(scene.strokes, anchor->of)) {
        time = time_in_stroke(performance, *stroke, anchor->at);
    } else if (const auto direction = find_entry(scene.directions, anchor->of)) {
        const Outcome& outcome = performance.outcomes[*direction];
        if (outcome.given) time = std::lerp(outcome.begun, outcome.done, anchor->at);
    } else if (const Cut* cut = performance.film.cut_of(find_entry(scene.shots, anchor->of))) {
        time = std::lerp(cut->start, cut->end, anchor->at);
    }
    return time && plain ? *time + plain->delay : time;
}

std::optional<std::string> served_by(const Performance& performance, const Step& step) {
    const std::string& node = performance.tree.nodes[step.node].id;
    return step.node == 0 ? std::nullopt : std::optional(node.substr(0, node.rfind('/')));
}

scene::Anchor anchor_in(const scene::Scene& scene, const Performance& performance, const Step& step,
                        double time) {
    const auto tidy = [&](double share) { return scene::Anchor{step.source, std::round(share * 1e4) / 1e4}; };
    if (const auto direction = find_entry(scene.directions, step.source)) {
        const Outcome& outcome = performance.outcomes[*direction];
        return tidy(scene::ramp(time, outcome.begun, outcome.done));
    }
    const grammar::Motion& motion =
        *std::ranges::find(performance.tree.motions, step.node, &grammar::Motion::node);
    double along = scene::ramp(time, step.start, step.end);
    if (motion.travels && !motion.flies && along > 0 && along < 1) {
        const scene::Curve ink = performance.tree.readings[motion.stroke].ink.slice(motion.from, motion.to);
        const Vec3 hips = hips_at(performance.take, step.actor, time);
        along =
            ink.nearest({hips.x(), hips.y() - performance.take.body(step.actor).hip_height, hips.z()}).share;
    }
    return tidy(std::lerp(motion.from, motion.to, along));
}

Hold hold_on_the_action(const scene::Scene& scene, const Performance& performance, double time,
                        std::optional<std::size_t> actor) {
    constexpr double instant = 1e-3;
    const auto rank = [&](const Step& step) {
        return std::pair(std::min(step.end, time + instant), step.start);
    };
    const Step* latest = nullptr;
    for (const Step& step : performance.steps) {
        if (step.is_inserted() || step.node == 0 || step.start > time + instant ||
            actor.value_or(step.actor) != step.actor)
            continue;
        if (latest == nullptr || rank(step) > rank(*latest)) latest = &step;
    }
    const auto tidy = [](double seconds) { return std::round(seconds * 1e3) / 1e3; };
    if (latest == nullptr || time < instant) return {tidy(time)};
    const scene::Anchor anchor = anchor_in(scene, performance, *latest, time);
    const std::optional<double> passed = time_of(scene, performance, anchor);
    return passed ? Hold{anchor, tidy(time - *passed)} : Hold{tidy(time)};
}

}  // namespace cueline::director
