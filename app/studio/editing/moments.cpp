#include "app/studio/editing/moments.h"

#include <map>

#include "scene/easing.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

using director::Performance;
using director::Step;

constexpr double one_instant = 6e-4;  // seconds

/// Null if the stroke has none there. Its very end is its last motion's, even if that has no ink of its own.
const grammar::Motion* motion_under(const grammar::ParseTree& tree, const grammar::StrokePoint& point) {
    const grammar::Motion* found = nullptr;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.stroke != point.stroke) continue;
        found = &motion;
        if (point.share <= motion.to && point.share < 1) break;
    }
    return found;
}

/// Where the body follows the ink, only a moment that is near will do, and the rest of the ink stays places.
/// Other ink means the first moment, or toward its end, a catch.
const scene::Action::Moment* moment_for(const scene::Action& action, bool is_followed, double along) {
    constexpr double reach = 0.25;  // of the ink
    if (!is_followed)
        return action.effects.caught && along > 0.5 ? &*action.effects.caught : &action.moments.front();
    const auto gap = [&](const scene::Action::Moment& each) { return std::abs(each.share - along); };
    const scene::Action::Moment& nearest = *std::ranges::min_element(action.moments, {}, gap);
    return gap(nearest) <= reach ? &nearest : nullptr;
}

}  // namespace

std::vector<NamedMoment> moments_of(const Performance& performance) {
    std::vector<NamedMoment> moments;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> known;
    for (const Step& step : performance.steps) {
        if (step.is_inserted() || step.node == 0) continue;
        for (const auto& [name, time] : step.moments) {
            const auto [place, is_new] = known.try_emplace({step.source, name}, moments.size());
            if (is_new) moments.push_back({&step, name, time});
            if (step.node < moments[place->second].step->node) moments[place->second] = {&step, name, time};
        }
    }
    return moments;
}

std::optional<NamedMoment> moment_near(const Performance& performance, double time, double within,
                                       std::optional<std::size_t> actor) {
    const std::vector<NamedMoment> moments = moments_of(performance);
    const auto nearest = std::ranges::min_element(moments, {}, [&](const NamedMoment& each) {
        return std::abs(each.time - time) + (each.step->actor == actor ? 0 : one_instant / 2);
    });
    if (nearest == moments.end() || std::abs(nearest->time - time) > within) return std::nullopt;
    return *nearest;
}

std::optional<NamedMoment> moment_at(const Performance& performance, double time,
                                     std::optional<std::size_t> actor) {
    return moment_near(performance, time, one_instant, actor);
}

scene::Anchor anchor_at(const scene::Scene& scene, const Performance& performance, const Step& step,
                        double time) {
    const std::optional<NamedMoment> moment = moment_at(performance, time, step.actor);
    return moment && moment->step == &step ? moment->anchor() : anchor_in(scene, performance, step, time);
}

InkHold hold_on_ink(const Performance& performance, const grammar::StrokePoint& point,
                    const std::optional<grammar::StrokePoint>& other) {
    const grammar::ParseTree& tree = performance.tree;
    const grammar::Motion* motion = motion_under(tree, point);
    // An actor has to finish one thing before they start the next.
    const bool is_a_sequence = point.share == 1 && other && other->share == 0 &&
                               tree.readings[point.stroke].actor == tree.readings[other->stroke].actor;
    if (motion == nullptr || point.share == 0 || is_a_sequence) return {point.share};
    for (const NamedMoment& each : moments_of(performance)) {
        if (each.step->node != motion->node) continue;
        const scene::Action& action = performance.stage[each.step->what];
        // So that a jump can be made as long as another motion, its very end stays its end.
        if (point.share == 1 && action.motion.generator == scene::Generator::jump) break;
        const bool is_followed = !action.moments.front().phase &&
                                 (motion->travels || action.motion.generator == scene::Generator::push ||
                                  action.motion.generator == scene::Generator::reach);
        const double along = motion->is_bare    ? 0
                             : point.share == 1 ? 1
                                                : scene::ramp(point.share, motion->from, motion->to);
        const scene::Action::Moment* moment = moment_for(action, is_followed, along);
        if (moment != nullptr && moment->name == each.name)
            return {std::lerp(motion->from, motion->to, is_followed ? moment->share : 1), each.name};
    }
    return {point.share};
}

bool release_lost_moments(scene::Scene& scene, const Performance& performance, const scene::Scene& old_scene,
                          const Performance& old_performance) {
    bool has_lost_any = false;
    each_anchor(scene, [&](scene::Anchor& anchor) {
        if (!anchor.moment) return;
        const std::optional<std::size_t> stroke = find_entry(scene.strokes, anchor.of);
        const std::optional<std::size_t> old = find_entry(old_scene.strokes, anchor.of);
        if (!stroke || !old ||
            performance.tree.readings[*stroke].label == old_performance.tree.readings[*old].label ||
            time_of(scene, performance, anchor))
            return;
        for (const NamedMoment& each : moments_of(old_performance)) {
            if (each.step->source != anchor.of || each.name != anchor.moment) continue;
            anchor = anchor_in(old_scene, old_performance, *each.step, each.time);
            has_lost_any = true;
        }
    });
    return has_lost_any;
}

}  // namespace cueline::studio
