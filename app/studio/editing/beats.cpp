#include "app/studio/editing/beats.h"

#include <map>

#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "director/narration/wording.h"
#include "director/timing/anchors.h"

namespace cueline::studio {
namespace {

using director::Performance;
using director::Step;

/// In the order in which they claim a turn.
enum class BeatKind : std::uint8_t { stroke, deed, line };

struct FoundBeat : Beat {
    BeatKind kind = BeatKind::stroke;
    std::vector<std::size_t> nodes;
};

bool are_at_once(const Beat& a, const Beat& b) {
    constexpr double shared = 0.12;  // seconds
    return a.start < b.end - shared && b.start < a.end - shared;
}

/// Gives it the span of the actor's steps. False if they take no step that was asked for.
bool measure_beat(FoundBeat& beat, const Performance& performance, std::size_t actor) {
    beat.start = HUGE_VAL;
    for (const Step& step : performance.steps) {
        if (step.actor != actor || std::ranges::count(beat.nodes, step.node) == 0) continue;
        beat.start = std::min(beat.start, step.start);
        beat.end = std::max(beat.end, step.end);
        if (!step.text.empty() && beat.kind == BeatKind::deed) beat.kind = BeatKind::line;
        if (beat.label.empty() && !step.is_inserted())
            beat.label = step.text.empty() ? told(performance.stage, step) : "“" + step.text + "”";
    }
    return !beat.label.empty();
}

/// By their starts.
std::vector<FoundBeat> all_beats_of(const scene::Scene& scene, const Performance& performance,
                                    std::size_t actor) {
    const grammar::ParseTree& tree = performance.tree;
    std::vector<FoundBeat> asked;
    for (const grammar::Motion& motion : tree.motions) {
        if (motion.rides || (!motion.errand && tree.figures[motion.figure].actor != actor)) continue;
        const std::string& id = scene.strokes[motion.stroke].id;
        FoundBeat* known = entry_called(asked, id);
        (known != nullptr ? *known : asked.emplace_back(FoundBeat{{id}})).nodes.push_back(motion.node);
    }
    for (std::size_t number = 0; number < scene.directions.size(); ++number) {
        const std::vector<grammar::Order>& orders = tree.directions[number].orders;
        const auto is_their_command = [&](const grammar::Order& order) {
            return order.actor == actor && std::holds_alternative<grammar::Command>(order.meaning);
        };
        if (std::ranges::none_of(orders, is_their_command)) continue;
        const std::vector<Speech> speeches = speeches_of(scene, performance, number);
        for (std::size_t i = 0; i < speeches.size(); ++i)
            asked.push_back({{scene.directions[number].id, i}, BeatKind::deed, speeches[i].nodes});
    }
    std::vector<FoundBeat> beats;
    for (FoundBeat& beat : asked) {
        if (measure_beat(beat, performance, actor)) beats.push_back(std::move(beat));
    }
    std::ranges::stable_sort(beats, {}, &Beat::start);
    return beats;
}

/// Those that have a turn of their own.
std::vector<FoundBeat> beats_in_turn(const std::vector<FoundBeat>& all) {
    std::vector<FoundBeat> beats;
    for (const BeatKind kind : {BeatKind::stroke, BeatKind::deed, BeatKind::line}) {
        for (const FoundBeat& beat : all) {
            if (beat.kind != kind) continue;
            const auto other =
                std::ranges::find_if(beats, [&](const Beat& it) { return are_at_once(it, beat); });
            if (other == beats.end()) {
                beats.push_back(beat);
            } else if (kind == BeatKind::stroke) {
                other->companions.push_back(beat.id);
                other->end = std::max(other->end, beat.end);
                other->nodes.insert(other->nodes.end(), beat.nodes.begin(), beat.nodes.end());
            }
        }
    }
    std::ranges::stable_sort(beats, {}, &Beat::start);
    return beats;
}

}  // namespace

std::optional<BeatRow> row_with(const scene::Scene& scene, const Performance& performance,
                                const Block& block) {
    if (block.step == nullptr || block.step->actor >= scene.actors.size()) return std::nullopt;
    const std::size_t actor = block.step->actor;
    const std::vector<FoundBeat> all = all_beats_of(scene, performance, actor);
    const auto is_held = [&](const FoundBeat& beat) {
        return std::ranges::count(beat.nodes, block.step->node) > 0;
    };
    const auto held = std::ranges::find_if(all, is_held);
    if (held == all.end()) return std::nullopt;

    std::vector<FoundBeat> row;
    if (held->kind == BeatKind::line && entry_called(scene.directions, held->id)->at) {
        std::ranges::copy_if(all, std::back_inserter(row), [&](const FoundBeat& beat) {
            return beat.kind == BeatKind::line && entry_called(scene.directions, beat.id)->at;
        });
    } else {
        row = beats_in_turn(all);
    }
    const auto place = std::ranges::find_if(row, is_held);
    if (place == row.end()) return std::nullopt;
    return BeatRow{actor, {row.begin(), row.end()}, std::size_t(place - row.begin())};
}

std::optional<std::size_t> landing_place(const BeatRow& row, double time, double shift) {
    const auto middle = [&](std::size_t i) { return (row.beats[i].start + row.beats[i].end) / 2; };
    // A long block that is held by its end can still be delayed by a little.
    const double reached = std::min(time, middle(row.held) + shift);
    std::size_t place = row.held;
    while (shift > 0 && place + 1 < row.beats.size() && reached > middle(place + 1)) ++place;
    while (shift < 0 && place > 0 && time < middle(place - 1)) --place;
    return place != row.held ? std::optional(place) : std::nullopt;
}

std::vector<Beat> in_new_order(const BeatRow& row, std::size_t place) {
    std::vector<Beat> beats = row.beats;
    beats.erase(beats.begin() + std::ptrdiff_t(row.held));
    beats.insert(beats.begin() + std::ptrdiff_t(place), row.beats[row.held]);
    for (std::size_t i = 0; i < beats.size(); ++i) {
        const double length = beats[i].end - beats[i].start;
        beats[i].start = row.beats[i].start + (i == 0 ? 0 : beats[i - 1].end - row.beats[i - 1].end);
        beats[i].end = beats[i].start + length;
    }
    return beats;
}

}  // namespace cueline::studio
