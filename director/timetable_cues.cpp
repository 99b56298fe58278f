// The cues of a timetable. One whose other end is settled can only keep its own end from being too early.
#include <fmt/format.h>

#include "director/timetable.h"
#include "scene/text.h"

namespace cueline::director {

std::optional<Timetable::Instant> Timetable::instant_of(const grammar::Cue& cue, int end) const {
    if (cue.is_on_the_clock[end]) return Instant{origin_};
    double share = cue.ends[end].share;
    std::vector<std::size_t> steps;
    if (cue.directions[end]) {
        steps = board_.steps_for(*cue.directions[end]);
    } else if (const auto step = board_.step_of[cue.ends[end].motion];
               step && !board_.records[*step].is_dropped) {
        steps = {*step};
    }
    if (steps.empty()) return std::nullopt;
    if (const auto& timed = board_.performance.steps; steps.back() < board_.settled.steps)
        return Instant{origin_, std::lerp(timed[steps.front()].start, timed[steps.back()].end, share)};
    if (!cue.directions[end]) return Instant{event_at(steps[0], share)};

    // A share of a direction is of the time that it would take by itself.
    std::vector<const Piece*> pieces;
    double length = 0;
    for (const std::size_t step : steps) {
        if (step < board_.settled.steps) continue;
        for (const std::size_t entry : entries_of_[step - board_.settled.steps]) {
            for (const Piece& piece : entries_[entry].pieces)
                length += pieces.emplace_back(&piece)->stretch.natural;
        }
    }
    share *= length;
    for (const Piece* piece : pieces) {
        if (share < piece->stretch.natural - 1e-6) return Instant{piece->stretch.from, share};
        share -= piece->stretch.natural;
    }
    return Instant{pieces.back()->stretch.to};
}

void Timetable::add_cues() {
    const std::vector<grammar::Cue>& cues = board_.performance.tree.cues;
    for (std::size_t i = 0; i < cues.size(); ++i) {
        std::optional<Instant> first = instant_of(cues[i], 0);
        std::optional<Instant> second = instant_of(cues[i], 1);
        if (!first || !second || (first->event == origin_ && second->event == origin_)) continue;
        first->offset += cues[i].offsets[0];
        second->offset += cues[i].offsets[1];
        const scene::Stroke& stroke = board_.scene.strokes[cues[i].stroke];
        const bool together = stroke.mode == scene::CueMode::together;
        planner::Tie tie{first->event, second->event, stroke.delay + first->offset - second->offset,
                         together && first->event != origin_};
        if (second->event == origin_) tie = {origin_, first->event, together ? -tie.delay : 0};
        cues_.push_back({i, {*first, *second}, network_.add(tie, i).value_or(std::vector<std::size_t>{})});
    }
}

void Timetable::write_cues() {
    Performance& performance = board_.performance;
    const auto stroke_of = [&](std::size_t cue) -> const scene::Stroke& {
        return board_.scene.strokes[performance.tree.cues[cue].stroke];
    };
    for (const auto& [number, ends, contradicts] : cues_) {
        CueTimes& times =
            performance.cues[number] = {times_[ends[0].event] + ends[0].offset,
                                        times_[ends[1].event] + ends[1].offset, !contradicts.empty()};
        const scene::Stroke& stroke = stroke_of(number);
        const double late = times.second - times.first - stroke.delay;
        if ((ends[0].event == origin_ || ends[1].event == origin_) &&
            (stroke.mode == scene::CueMode::together ? std::abs(late) : -late) > 0.02) {
            times.dropped = true;
            performance.diagnostics.push_back(
                {.about = {stroke.id},
                 .message =
                     fmt::format("cue \"{}\" is out by {:.2f} s, as one of its ends is decided on too late",
                                 stroke.id, std::abs(late))});
        }
        if (contradicts.empty()) continue;
        scene::Diagnostic diagnostic{scene::Severity::error};
        std::vector<std::string> quoted;
        for (const std::size_t cue : contradicts)
            quoted.push_back(fmt::format("\"{}\"", diagnostic.about.emplace_back(stroke_of(cue).id)));
        diagnostic.message = quoted.size() == 1
                                 ? fmt::format(
                                       "cue {} contradicts the order or the least length of the motions that "
                                       "it joins, and is dropped",
                                       quoted[0])
                                 : fmt::format("cues {} contradict each other, at any pace; {} is dropped",
                                               scene::listed(quoted), quoted.back());
        performance.diagnostics.push_back(std::move(diagnostic));
    }
}

}  // namespace cueline::director
