#include "director/timing/anchors.h"

#include <fmt/format.h>

#include "scene/easing.h"
#include "scene/entries.h"

namespace cueline::director {
namespace {

constexpr int looks_along_a_path = 64;
constexpr double finest_share = 1e-4;

/// When a walker is nearest to a place. A path may pass it twice, so times near `guess` are preferred.
double time_of_passing(const Timeline& timeline, const Step& step, const Vec3& place, double guess) {
    constexpr double metres_per_second = 0.05;
    double best = guess;
    std::array span{step.start, step.end};
    for (int round = 0; round < 2; ++round) {
        const double gap = (span[1] - span[0]) / looks_along_a_path;
        double least = HUGE_VAL;
        for (int i = 0; i <= looks_along_a_path; ++i) {
            const double time = span[0] + i * gap;
            const double miss = scene::level(timeline.hips(step.actor, time) - place).norm() +
                                metres_per_second * std::abs(time - guess);
            if (miss < least) least = miss, best = time;
        }
        span = {std::max(step.start, best - gap), std::min(step.end, best + gap)};
    }
    return best;
}

/// A path is cut into laps at its cues, so an anchor that a cue has too is where one of them ends.
std::optional<double> time_of_cued_place(const Timeline& timeline, const Step& step,
                                         const grammar::StrokePoint& point) {
    for (const grammar::Cue& cue : timeline.tree.cues) {
        for (int end = 0; end < 2; ++end) {
            if (!cue.is_on_ink(end) || cue.moments[end] || cue.joins[end].stroke != point.stroke ||
                cue.joins[end].share != point.share)
                continue;
            for (const auto& [share, time] : step.laps) {
                if (std::abs(share - cue.ends[end].share) < finest_share) return time;
            }
        }
    }
    return std::nullopt;
}

std::optional<double> time_in_stroke(const Timeline& timeline, const grammar::StrokePoint& point) {
    const std::vector<grammar::Motion>& motions = timeline.tree.motions;
    const auto motion = std::ranges::find_if(motions, [&](const grammar::Motion& each) {
        return each.stroke == point.stroke && point.share <= each.to;
    });
    const std::vector<Step> steps =
        motion != motions.end() ? timeline.steps_of(motion->node) : std::vector<Step>();
    if (steps.empty()) return std::nullopt;
    const double along = scene::ramp(point.share, motion->from, motion->to);
    if (along == 0) return steps.front().start;

    const auto has_got_there = [&](const Step& step) {
        return !step.laps.empty() && step.laps.back().first >= along;
    };
    const auto walked = std::ranges::find_if(steps, has_got_there);
    if (walked == steps.end() && timeline.is_pending(timeline.scene.strokes[point.stroke].id))
        return std::nullopt;
    const Step& step = walked != steps.end() ? *walked : steps.back();
    if (along == 1 || (walked == steps.end() && !step.laps.empty())) return steps.back().end;
    if (walked == steps.end())
        return step.passes ? step.passes(along) : std::lerp(step.start, step.end, along);
    if (const std::optional<double> cued = time_of_cued_place(timeline, step, point)) return cued;
    return time_of_passing(timeline, step, timeline.tree.readings[point.stroke].ink.at(point.share),
                           std::lerp(step.start, step.end, along));
}

/// In the first step of that stroke or direction whose action has it.
std::optional<double> time_of_moment(const Timeline& timeline, const scene::Anchor& anchor) {
    std::vector<std::size_t> nodes;
    for (const grammar::Motion& motion : timeline.tree.motions) {
        if (timeline.scene.strokes[motion.stroke].id == anchor.of) nodes.push_back(motion.node);
    }
    if (const auto direction = find_entry(timeline.scene.directions, anchor.of)) {
        for (const grammar::Order& order : timeline.tree.directions[*direction].orders)
            nodes.push_back(order.node);
    }
    for (const std::size_t node : nodes) {
        for (const Step& step : timeline.steps_of(node)) {
            for (const auto& [name, time] : step.moments) {
                if (name == anchor.moment) return time;
            }
        }
    }
    return std::nullopt;
}

std::optional<double> time_of_anchor(const Timeline& timeline, const scene::Anchor& anchor) {
    if (anchor.moment) return time_of_moment(timeline, anchor);
    if (const auto stroke = find_entry(timeline.scene.strokes, anchor.of))
        return time_in_stroke(timeline, {*stroke, anchor.at});
    std::optional<Span> span;
    if (const auto direction = find_entry(timeline.scene.directions, anchor.of)) {
        if (anchor.at == 0 || !timeline.is_pending(anchor.of)) span = timeline.direction_span(*direction);
    } else if (const auto shot = find_entry(timeline.scene.shots, anchor.of)) {
        span = timeline.shot_span(*shot);
    }
    return span ? std::optional(std::lerp(span->start, span->end, anchor.at)) : std::nullopt;
}

/// The greatest share of its curve that a step which is no path has passed by then.
double share_passed(const Step& step, double time) {
    if (!step.passes || time <= step.start || time >= step.end)
        return scene::ramp(time, step.start, step.end);
    int low = 0;
    for (int high = int(std::lround(1 / finest_share)); high - low > 1;)
        (step.passes((low + high) / 2.0 * finest_share) <= time ? low : high) = (low + high) / 2;
    return low * finest_share;
}

}  // namespace

std::optional<double> time_of(const Timeline& timeline, const scene::Moment& moment) {
    const std::optional<scene::PlainMoment> plain = plain_moment(timeline.scene, moment);
    const auto* anchor = std::get_if<scene::Anchor>(plain ? &plain->moment : &moment);
    if (anchor == nullptr) return std::get<double>(plain->moment);
    const std::optional<double> time = time_of_anchor(timeline, *anchor);
    return time && plain ? *time + plain->delay : time;
}

std::optional<double> time_of(const scene::Scene& scene, const Performance& performance,
                              const scene::Moment& moment) {
    const Timeline timeline{
        scene,
        performance.tree,
        [&](std::size_t node) {
            std::vector<Step> steps;
            std::ranges::copy_if(performance.steps, std::back_inserter(steps),
                                 [&](const Step& step) { return step.node == node && !step.is_inserted(); });
            return steps;
        },
        [&](ActorId actor, double time) { return performance.take.hips(actor, time); },
        [&](std::size_t direction) {
            const Outcome& outcome = performance.outcomes[direction];
            return outcome.given ? std::optional(Span{outcome.begun, outcome.done}) : std::nullopt;
        },
        [&](std::size_t shot) {
            const Cut* cut = performance.film.cut_of(shot);
            return cut != nullptr ? std::optional(Span{cut->start, cut->end}) : std::nullopt;
        },
        [](const std::string&) { return false; }};
    return time_of(timeline, moment);
}

std::string told(const scene::Anchor& anchor) {
    return fmt::format("the moment {}in \"{}\"", anchor.moment ? "\"" + *anchor.moment + "\" " : "",
                       anchor.of);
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
    double along = share_passed(step, time);
    if (!step.laps.empty() && time > step.start && time < step.end) {
        const scene::Curve ink = performance.tree.readings[motion.stroke].ink.slice(motion.from, motion.to);
        along = ink.nearest(performance.take.hips(step.actor, time) -
                            performance.take.body(step.actor).hip_height * Vec3::UnitY())
                    .share;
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
