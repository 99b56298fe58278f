#include <fmt/format.h>

#include "grammar/engine/chart.h"
#include "grammar/stages.h"

namespace cueline::grammar {
namespace {

/// The two points that a cue joins, or why it joins none.
using Joins = std::variant<std::array<StrokePoint, 2>, std::string>;

Joins pinned_joins(const Draft& draft, const std::array<scene::Anchor, 2>& anchors) {
    std::array<StrokePoint, 2> points;
    for (int end = 0; end < 2; ++end) {
        const auto stroke = draft.stroke_numbers.find(anchors[end].of);
        if (stroke == draft.stroke_numbers.end() || draft.motions_of[stroke->second].empty()) {
            return fmt::format("it joins \"{}\", which is not a motion", anchors[end].of);
        }
        points[end] = {stroke->second, anchors[end].at};
    }
    return points;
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
    return std::array{point(1, "first"), point(2, "second")};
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
        if (const auto* points = std::get_if<0>(&joins)) {
            reading.label = name_of(cue.source->mode);
            draft.tree.cues.push_back({.stroke = cue.stroke,
                                       .joins = *points,
                                       .ends = {draft.locate((*points)[0]), draft.locate((*points)[1])}});
        } else {
            reading.reason = std::get<std::string>(joins);
        }
    }
}

}  // namespace cueline::grammar
