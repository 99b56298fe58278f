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

/// The share of its motion's ink at which a moment is. Ink that is not travelled along only leads up to it.
double place_of(const scene::Action::Moment* moment, const Motion& motion) {
    const bool is_followed = moment != nullptr && !moment->phase && (motion.travels || motion.errand);
    return is_followed ? moment->share : 1;
}

void hold_moment(const Draft& draft, Cue& cue, int end, const Motion& motion, const std::string& name) {
    const scene::Action& action = draft.stage[*draft.stage.actions->find(motion.action)];
    cue.moments[end] = name;
    cue.joins[end].share = std::lerp(motion.from, motion.to, place_of(action.moment(name), motion));
    cue.ends[end] = {std::size_t(&motion - draft.tree.motions.data()), 0.5};
}

/// Format 1 had cues before it had moments. Ink on what could be drawn then stays a share of the curve: a
/// prop's verb, the work of one of the first generators, or key poses that one actor's stroke traces alone.
bool is_cued_by_shares(const scene::Action& action, const Motion& motion) {
    using enum scene::Generator;
    if (motion.uses) return true;
    if (action.motion.generator == keys)
        return action.is_built_in && !action.partner && !action.prop && !action.drawing.empty() &&
               motion.part >= scene::Part::left_hand && !motion.is_bare;
    return action.motion.generator != tumble && action.motion.generator != vault &&
           !action.effects.takes_over;
}

/// The nearest, on ink that is travelled along. Other ink means the first, or toward its end, a catch.
const scene::Action::Moment& fitting_moment(const scene::Action& action, const Motion& motion, double along) {
    if (action.effects.caught && along > 0.5 && !motion.is_bare) return *action.effects.caught;
    return *std::ranges::min_element(action.moments, {}, [&](const scene::Action::Moment& each) {
        return std::abs(place_of(&each, motion) - along);
    });
}

void snap_to_a_moment(const Draft& draft, Cue& cue, int end) {
    const StrokePoint point = cue.joins[end];
    const StrokePoint& other = cue.joins[1 - end];
    // An actor has to finish one thing before they start the next.
    const bool is_a_sequence =
        point.share == 1 && other.share == 0 && !cue.moments[1 - end] &&
        draft.tree.readings[point.stroke].actor == draft.tree.readings[other.stroke].actor;
    if (point.share == 0 || is_a_sequence) return;
    const MotionPoint place =
        point.share == 1 ? MotionPoint{draft.motions_of[point.stroke].back(), 1} : draft.locate(point);
    const Motion& motion = draft.tree.motions[place.motion];
    const std::optional<scene::ActionId> action = draft.stage.actions->find(motion.action);
    if (!action || draft.stage[*action].moments.empty() || is_cued_by_shares(draft.stage[*action], motion))
        return;
    // An anchor can name only the first of a stroke's moments that have one name.
    const std::string& name = fitting_moment(draft.stage[*action], motion, place.share).name;
    if (motion_with_moment(draft.tree, draft.stage, point.stroke, name) == &motion)
        hold_moment(draft, cue, end, motion, name);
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
        hold_moment(draft, cue, end, *motion, *anchors[end].moment);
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
    Cue read{.joins = {point(1, "first"), point(2, "second")}};
    for (int end = 0; end < 2; ++end) snap_to_a_moment(draft, read, end);
    return read;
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
            for (int end = 0; end < 2; ++end) {
                if (!added.is_on_ink(end)) {
                    added.ends[end] = {0, added.joins[end].share};
                } else if (!added.moments[end]) {
                    added.ends[end] = draft.locate(added.joins[end]);
                }
            }
        } else {
            reading.reason = std::get<std::string>(joins);
        }
    }
}

}  // namespace cueline::grammar
