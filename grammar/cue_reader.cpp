#include <fmt/format.h>

#include "grammar/engine/chart.h"
#include "grammar/stages.h"
#include "scene/entries.h"

namespace cueline::grammar {
namespace {

/// What a cue joins, or why it joins nothing.
using Joins = std::variant<Cue, std::string>;

/// Null if none of the stroke's motions has it.
const Motion* motion_with_moment(const ParseTree& tree, const scene::Stage& stage, std::size_t stroke,
                                 const std::string& moment) {
    const auto has_it = [&](std::optional<scene::ActionId> action) {
        return action && stage[*action].moment(moment) != nullptr;
    };
    const auto found = std::ranges::find_if(tree.motions, [&](const Motion& motion) {
        const std::optional<scene::ActionId> action = stage.actions->find(motion.action);
        return motion.stroke == stroke && action &&
               (has_it(action) || has_it(stage[*action].instead.with_full_hand));
    });
    return found == tree.motions.end() ? nullptr : &*found;
}

Joins pinned_joins(const Draft& draft, std::array<scene::Anchor, 2> anchors) {
    Cue cue;
    for (int end = 0; end < 2; ++end) {
        const std::optional<scene::PlainMoment> plain = plain_moment(draft.scene, anchors[end]);
        if (!plain)
            return fmt::format("that place in shot \"{}\" has no time until the action has", anchors[end].of);
        if (const auto* seconds = std::get_if<double>(&plain->moment)) {
            cue.is_on_the_clock[end] = true;
            cue.offsets[end] = *seconds;
            continue;
        }
        cue.offsets[end] = plain->delay;
        anchors[end] = std::get<scene::Anchor>(plain->moment);
        const auto& directions = draft.scene.directions;
        const auto direction = std::size_t(
            std::ranges::find(directions, anchors[end].of, &scene::Direction::id) - directions.begin());
        const auto stroke = draft.stroke_numbers.find(anchors[end].of);
        if (direction < directions.size() && !draft.tree.directions[direction].orders.empty()) {
            cue.directions[end] = direction;
        } else if (stroke == draft.stroke_numbers.end() || draft.motions_of[stroke->second].empty()) {
            return fmt::format("it joins \"{}\", which is not a motion", anchors[end].of);
        }
        cue.joins[end] = {cue.directions[end] ? 0 : stroke->second, anchors[end].at};
        cue.moments[end] = anchors[end].moment;
        if (!anchors[end].moment) continue;
        cue.joins[end].share = 0.5;
        if (cue.directions[end]) continue;
        const Motion* motion =
            motion_with_moment(draft.tree, draft.stage, stroke->second, *anchors[end].moment);
        if (motion == nullptr)
            return fmt::format("\"{}\" has no moment \"{}\"", anchors[end].of, *anchors[end].moment);
        cue.joins[end].share = (motion->from + motion->to) / 2;
    }
    if (cue.is_on_the_clock[0] && cue.is_on_the_clock[1]) return "both of its ends are at set times";
    return cue;
}

Joins drawn_joins(const Draft& draft, const Ink& cue, const std::vector<Ink>& curves,
                  const SpatialIndex& index) {
    constexpr double search_radius = 1.5;  // metres
    Chart chart(draft.grammar, {.keep_far = true});
    for (const std::size_t near : index.near({cue.curve.front(), cue.curve.back()}, search_radius)) {
        chart.add({.kind = "curve", .ink = &curves[near]});
    }
    chart.add({.kind = "tie", .cover = {0}, .ink = &cue});
    chart.close();

    const auto rank = [](const Symbol* each) {
        return std::pair(each->faults.size(), std::round(each->cost * 1e9));
    };
    const auto best = std::ranges::min_element(chart.readings(), {}, rank);
    if (best == chart.readings().end())
        return "it was nearly a cue, but it does not join two places on motions";
    const Symbol& reading = **best;
    if (!reading.faults.empty()) {
        const Fault& fault = reading.faults.front();
        if (fault.constraint != nullptr) return "it was nearly a cue, but " + fault.constraint->otherwise;
        return fmt::format("it was nearly a cue, but one end is {:.2f} m away from \"{}\"", fault.distance,
                           fault.partner->ink->source->id);
    }
    if (reading.children.size() != 3) return "a rule for a cue has to take a tie and need two curves";
    const auto point = [&](int child, std::string_view name) {
        const double share = std::get<double>(attribute(reading, name, *draft.grammar.vocabulary));
        return StrokePoint{reading.children[child]->ink->stroke, std::clamp(share, 0.0, 1.0)};
    };
    return Cue{.joins = {point(1, "first"), point(2, "second")}};
}

}  // namespace

void read_cues(Draft& draft) {
    std::vector<Ink> curves;
    SpatialIndex index;
    for (const InkedStroke& stroke : draft.strokes) {
        if (draft.motions_of[stroke.whole.stroke].empty()) continue;
        index.add(curves.size(), stroke.fitted);
        curves.emplace_back(stroke.whole).curve = stroke.fitted;
    }
    for (const InkedStroke& stroke : draft.strokes) {
        const Ink& cue = stroke.whole;
        if (cue.source->pen != scene::Pen::cue) continue;
        const Joins joins = cue.source->joins ? pinned_joins(draft, *cue.source->joins)
                                              : drawn_joins(draft, cue, curves, index);
        Reading& reading = draft.tree.readings[cue.stroke];
        if (const Cue* found = std::get_if<Cue>(&joins)) {
            reading.label = name_of(cue.source->mode);
            Cue& added = draft.tree.cues.emplace_back(*found);
            added.stroke = cue.stroke;
            for (int end = 0; end < 2; ++end)
                added.ends[end] = added.is_on_ink(end) ? draft.locate(added.joins[end])
                                                       : MotionPoint{0, added.joins[end].share};
        } else {
            reading.reason = std::get<std::string>(joins);
        }
    }
}

}  // namespace cueline::grammar
