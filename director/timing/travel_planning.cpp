#include "director/timing/travel_planning.h"

namespace cueline::director {
namespace {

bool is_uneven(const scene::Set& set) {
    return set.has_steps() ||
           std::ranges::any_of(set.rooms, [](const scene::Room& room) { return room.elevation > 0; });
}

}  // namespace

motionlib::Lap lap_of(const Task& task, const Schedule& schedule) {
    motionlib::Lap lap = task.lap()->lap;
    lap.speed = schedule[task].speed.value_or(lap.speed);
    return lap;
}

double quickest_of(const Task& task, const motionlib::Phase& phase, const Schedule& schedule) {
    const LapWork* work = task.lap();
    if (work == nullptr) return phase.quickest;
    return std::clamp(schedule[task].speed.value_or(work->lap.speed) / greatest_speed(work->lap),
                      phase.quickest, 1.0);
}

std::vector<std::span<const motionlib::Phase>> phases_by_task(const TaskGraph::Lane& lane,
                                                              const Schedule& schedule) {
    std::vector<std::span<const motionlib::Phase>> result;
    result.reserve(lane.batch().size());
    std::span<const motionlib::Phase> journey;
    for (const Task& task : lane.batch()) {
        const motionlib::Skill& skill = schedule.skill_of(task);
        if (task.lap() != nullptr) journey = skill.bake ? skill.phases : journey.subspan(1);
        result.push_back(task.lap() != nullptr ? journey.first(1) : skill.phases);
    }
    return result;
}

void plan_travel(const Setup& setup, ActorId actor, const TaskGraph::Lane& lane, Schedule& schedule) {
    using motionlib::Link;
    const motionlib::Body& body = setup.body(actor);
    std::vector<const Task*> carriers;
    for (const Task& task : lane.batch()) {
        if (!task.rides()) carriers.push_back(&task);
    }
    const auto is_lap = [&](std::size_t i) { return carriers[i]->lap() != nullptr; };
    const auto slot_at = [&](std::size_t i) -> Slot& { return schedule.tasks[carriers[i]->id]; };
    const auto link_to = [&](std::size_t i) { return is_lap(i) ? Link::stride : Link::rebound; };
    const auto speed_at = [&](std::size_t i) {
        return is_lap(i) ? cruising_speed(body, lap_of(*carriers[i], schedule)) : 0;
    };
    for (std::size_t i = 0; i < carriers.size(); ++i) {
        Slot& first = slot_at(i);
        const bool flows_in = i > 0 && slot_at(i - 1).flows;
        if (const auto* planned = std::get_if<motionlib::Jump>(&carriers[i]->work)) {
            motionlib::Jump jump = *planned;
            if (flows_in) {
                jump.take_off = link_to(i - 1);
                jump.speed_before = speed_at(i - 1);
            }
            if (first.flows) {
                jump.landing = link_to(i + 1);
                jump.speed_after = speed_at(i + 1);
            }
            first.travel = motionlib::jump(body, jump);
        } else if (is_lap(i)) {
            motionlib::Journey journey{.start = carriers[i]->lap()->start,
                                       .laps = {lap_of(*carriers[i], schedule)},
                                       .from_leap = flows_in};
            while (slot_at(i).flows && is_lap(i + 1)) {
                journey.laps.push_back(lap_of(*carriers[++i], schedule));
                slot_at(i).travel = {};
                slot_at(i).route = {};
            }
            journey.uneven_set = is_uneven(setup.stage.set) ? &setup.stage.set : nullptr;
            journey.end_facing = carriers[i]->lap()->end_facing;
            journey.into_leap = slot_at(i).flows;
            first.route = route_of(body, journey);
            first.travel = journey.laps[0].gait == motionlib::Gait::crawl ? crawl(body, journey, first.route)
                                                                          : go(body, journey, first.route);
        }
    }
}

}  // namespace cueline::director
