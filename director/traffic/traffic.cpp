#include "director/traffic/traffic.h"

#include <fmt/format.h>

#include "director/traffic/round.h"

namespace cueline::director {
namespace {

constexpr double stopping_time = 1.5;  // seconds before a meeting at which one who sees no way past gives up

scene::Diagnostic warning_of(const scene::Stage& stage, const Meeting& meeting) {
    const Claim& with = meeting.clash.with;
    const std::string& own = stage[meeting.actor].id;
    const std::string& other = with.prop ? stage[*with.prop].id : stage[with.actor].id;
    return scene::warning(
        scene::Code::actors_collide, {own, other},
        fmt::format("\"{}\" and \"{}\" run into each other at {:.1f} s, and neither can give way", own, other,
                    meeting.clash.time));
}

}  // namespace

Advice Traffic::inspect() {
    const auto moves = [](const TaskGraph::Lane& lane) {
        return !std::ranges::all_of(lane.batch(), &Task::is_gesture);
    };
    const bool is_quiet = !is_disturbed() && std::ranges::none_of(show_.graph.lanes, moves);
    Advice advice;
    std::vector<Meeting> meetings;
    if (show_.graph.lanes.size() > 1 && !is_quiet) {
        ++memory_.rounds;
        Survey survey(show_, disturbed_);
        meetings = give_way(show_, survey, memory_, advice);
        if (!advice.is_unsettled)
            std::ranges::copy(put_off_moves(show_, survey, memory_, advice), std::back_inserter(meetings));
    }
    if (advice.is_unsettled) return advice;
    memory_ = {};
    disturbed_.clear();

    std::set<std::pair<ActorId, ActorId>> named;
    for (const Meeting& meeting : meetings) {
        const Claim& with = meeting.clash.with;
        const bool can_turn_back = meeting.is_on_a_committed_trip && show_.roster.is_live &&
                                   !show_.stage()[meeting.actor].is_extra() &&
                                   !show_.stage()[with.actor].is_extra();
        if (can_turn_back && turned_back_.emplace(meeting.actor, with.task).second) {
            advice.turned_back.emplace_back(meeting.actor,
                                            std::max(show_.now(), meeting.clash.time - stopping_time));
        } else if (named.insert(std::minmax(meeting.actor, with.actor)).second) {
            advice.diagnostics.push_back(warning_of(show_.stage(), meeting));
        }
    }
    return advice;
}

}  // namespace cueline::director
