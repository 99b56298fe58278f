// The cues of a timetable. One whose other end is committed can only keep its own end from being too early.
#include <fmt/format.h>

#include "director/timing/timetable.h"
#include "motionlib/playback/key_player.h"
#include "scene/text.h"

namespace cueline::director {

/// In the first of those steps whose action has it.
std::optional<Timetable::Instant> Timetable::instant_of_moment(std::span<const StepId> steps,
                                                               const std::string& name) const {
    for (const StepId id : steps) {
        const Step& step = graph_.steps[id].step;
        const scene::Action::Moment* moment = setup_.stage[step.what].moment(name);
        if (moment == nullptr || step.is_inserted()) continue;
        for (const Task& task : graph_.lanes[step.actor].tasks) {
            if (task.step == id && task.lap() != nullptr && task.lap()->leads) {
                // A door is held for as long as it moves.
                const bool is_first = moment->share < 0.5;
                if (is_committed(id))
                    return Instant{origin_, is_first ? schedule_[task].start : schedule_[task].end};
                const Entry& entry = **std::ranges::find(entries_of(id), &task, &Entry::task);
                return Instant{is_first ? entry.start() : entry.end()};
            }
            const motionlib::Skill& skill = schedule_.skill_of(task);
            if (task.step != id || task.from >= task.to || moment->phase.value_or(0) >= skill.phases.size())
                continue;
            const double natural = motionlib::natural_time_of(*moment, skill);
            if (is_committed(id))
                return Instant{origin_, motionlib::Clock(schedule_[task].knots).time_of(natural)};
            return Instant{(*std::ranges::find(entries_of(id), &task, &Entry::task))->event_at(natural)};
        }
    }
    return std::nullopt;
}

std::optional<Timetable::Instant> Timetable::instant_of(const grammar::Cue& cue, int end) const {
    if (cue.is_on_the_clock[end]) return Instant{origin_};
    double share = cue.ends[end].share;
    std::vector<StepId> steps;
    if (cue.directions[end]) {
        steps = graph_.steps_for(*cue.directions[end]);
    } else if (const auto step = graph_.step_of_motion[cue.ends[end].motion];
               step && !graph_.steps[*step].is_dropped) {
        steps = {*step};
    }
    if (steps.empty()) return std::nullopt;
    if (cue.moments[end]) return instant_of_moment(steps, *cue.moments[end]);
    if (is_committed(steps.back()))
        return Instant{origin_,
                       std::lerp(schedule_[steps.front()].start, schedule_[steps.back()].end, share)};
    if (!cue.directions[end]) return Instant{event_at(steps[0], share)};

    // A share of a direction is of the time that it would take by itself.
    std::vector<const Piece*> pieces;
    double length = 0;
    for (const StepId step : steps) {
        if (is_committed(step)) continue;
        for (const Entry* entry : entries_of(step)) {
            for (const Piece& piece : entry->pieces) length += pieces.emplace_back(&piece)->stretch.natural;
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
    const std::vector<grammar::Cue>& cues = setup_.tree.cues;
    for (std::size_t i = 0; i < cues.size(); ++i) {
        std::optional<Instant> first = instant_of(cues[i], 0);
        std::optional<Instant> second = instant_of(cues[i], 1);
        if (!first || !second || (first->event == origin_ && second->event == origin_)) continue;
        first->offset += cues[i].offsets[0];
        second->offset += cues[i].offsets[1];
        const scene::Stroke& stroke = setup_.scene.strokes[cues[i].stroke];
        const bool together = stroke.mode == scene::CueMode::together;
        planner::Tie tie{first->event, second->event, stroke.delay + first->offset - second->offset,
                         together && first->event != origin_};
        if (second->event == origin_) tie = {origin_, first->event, together ? -tie.delay : 0};
        cues_.push_back({i, {*first, *second}, network_.add(tie, i).value_or(std::vector<std::size_t>{})});
    }
}

void Timetable::write_cues() {
    const auto stroke_of = [&](std::size_t cue) -> const scene::Stroke& {
        return setup_.scene.strokes[setup_.tree.cues[cue].stroke];
    };
    for (const auto& [number, ends, contradicts] : cues_) {
        CueTimes& times = schedule_.cues[number].emplace(CueTimes{times_[ends[0].event] + ends[0].offset,
                                                                  times_[ends[1].event] + ends[1].offset,
                                                                  !contradicts.empty()});
        const scene::Stroke& stroke = stroke_of(number);
        const double late = times.second - times.first - stroke.delay;
        if ((ends[0].event == origin_ || ends[1].event == origin_) &&
            (stroke.mode == scene::CueMode::together ? std::abs(late) : -late) > 0.02) {
            times.dropped = true;
            schedule_.diagnostics.push_back(scene::warning(
                scene::Code::cue_missed, {stroke.id},
                fmt::format("cue \"{}\" is out by {:.2f} s, as one of its ends is decided on too late",
                            stroke.id, std::abs(late))));
        }
        if (contradicts.empty()) continue;
        std::vector<std::string> ids;
        std::vector<std::string> quoted;
        for (const std::size_t cue : contradicts)
            quoted.push_back(fmt::format("\"{}\"", ids.emplace_back(stroke_of(cue).id)));
        schedule_.diagnostics.emplace_back(
            scene::Severity::error, scene::Code::cues_contradict, ids,
            quoted.size() == 1 ? fmt::format("cue {} contradicts the order or the least length of the "
                                             "motions that it joins, and is dropped",
                                             quoted[0])
                               : fmt::format("cues {} contradict each other, at any pace; {} is dropped",
                                             scene::listed(quoted), quoted.back()));
    }
}

}  // namespace cueline::director
