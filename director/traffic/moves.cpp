// A jump, a push, a door or a change of posture cannot swerve. All that it can do is to start later.
#include "director/traffic/round.h"

namespace cueline::director {
namespace {

constexpr double to_a_prop = 0.12;  // metres from a body's middle
constexpr int most_tries = 3;

bool overlap(const Claim& move, const Claim& other) {
    if (move.prop && other.prop) return false;
    const Claim& body = move.prop ? other : move;
    const Claim& rest = move.prop ? move : other;
    const int gaps = int(std::ceil(body.half.y() / 0.1)) + 1;
    for (int i = 0; i <= gaps; ++i) {
        const Vec2 place = body.middle + body.axis * body.half.y() * (2.0 * i / gaps - 1);
        if (rest.gap(place) < (rest.prop ? to_a_prop : PersonalSpace::touching)) return true;
    }
    return false;
}

const Task* task_of(const Show& show, const Claim& claim) {
    const std::vector<Task>& tasks = show.graph.lanes[claim.actor].tasks;
    const auto found =
        claim.task ? std::ranges::find(tasks.rbegin(), tasks.rend(), *claim.task, &Task::id) : tasks.rend();
    return found == tasks.rend() ? nullptr : &*found;
}

bool are_at_one_job(const Task& task, const Task* other) {
    return other != nullptr &&
           (task.rank == other->rank || (task.prop && task.prop == other->prop && task.lap() == nullptr));
}

}  // namespace

std::vector<Meeting> put_off_moves(const Show& show, const Survey& survey, Traffic::Memory& memory,
                                   Advice& advice) {
    std::vector<Meeting> meetings;
    std::set<ActorId> put_off;
    for (const std::size_t number : survey.moves) {
        const Claim& move = survey.claims[number];
        if (show.graph.is_committed(*move.task) || put_off.contains(move.actor)) continue;
        const Task& task = *task_of(show, move);
        std::set<std::size_t> near;
        const Vec2 longest = move.half.x() > move.half.y()
                                 ? Vec2(move.half.x() * Vec2(move.axis.y(), -move.axis.x()))
                                 : Vec2(move.half.y() * move.axis);
        for (const double end : {-1.0, -0.5, 0.0, 0.5, 1.0})
            survey.claims.each_near(move.middle + end * longest, PersonalSpace::touching,
                                    [&](std::size_t each) { near.insert(each); });
        for (const std::size_t each : near) {
            const Claim& other = survey.claims[each];
            if (other.is_walking || other.actor == move.actor || put_off.contains(other.actor) ||
                other.span.end <= move.span.start || other.span.start >= move.span.end ||
                !other.is_level_with(move.floor) || !overlap(move, other) ||
                are_at_one_job(task, task_of(show, other)))
                continue;
            // Of two that move, the one that was staged later waits, since that cannot be what the other
            // waits for.
            const bool is_theirs_to_do = std::ranges::count(survey.moves, each) > 0 && *other.task > task.id;
            if (is_theirs_to_do) continue;
            if (other.span.end == HUGE_VAL || memory.rounds >= most_rounds ||
                memory.put_off[task.id]++ >= most_tries) {
                meetings.push_back({move.actor, {other, std::max(move.span.start, other.span.start)}});
                continue;
            }
            const double wait = other.span.end - move.span.start + 0.8;
            advice.delays.push_back({.task = task.id, .not_before = show.schedule[task].start + wait});
            advice.is_unsettled = true;
            put_off.insert(move.actor);
            break;
        }
    }
    return meetings;
}

}  // namespace cueline::director
