#include "director/blackboard.h"

namespace cueline::director {

void plan_travel(Player& player, const World& world) {
    using motionlib::Link;
    const motionlib::Body& body = *player.body;
    std::vector<Task*> carriers;
    for (Task& task : player.unsettled()) {
        if (!task.rides) carriers.push_back(&task);
    }
    const auto lap_at = [&](std::size_t i) { return std::get_if<LapWork>(&carriers[i]->work); };
    const auto link_to = [&](std::size_t i) { return lap_at(i) != nullptr ? Link::stride : Link::rebound; };
    const auto speed_at = [&](std::size_t i) {
        return lap_at(i) != nullptr ? cruising_speed(body, lap_at(i)->lap) : 0;
    };

    for (std::size_t i = 0; i < carriers.size(); ++i) {
        Task& first = *carriers[i];
        const bool flows_in = i > 0 && carriers[i - 1]->flows;
        if (const auto* planned = std::get_if<motionlib::Jump>(&first.work)) {
            motionlib::Jump jump = *planned;
            if (flows_in) {
                jump.take_off = link_to(i - 1);
                jump.speed_before = speed_at(i - 1);
            }
            if (first.flows) {
                jump.landing = link_to(i + 1);
                jump.speed_after = speed_at(i + 1);
            }
            first.skill = motionlib::jump(body, jump);
        } else if (lap_at(i) != nullptr) {
            motionlib::Journey journey{
                .start = lap_at(i)->start, .laps = {lap_at(i)->lap}, .from_leap = flows_in};
            while (carriers[i]->flows && lap_at(i + 1) != nullptr) {
                journey.laps.push_back(lap_at(++i)->lap);
                carriers[i]->skill = {};
            }
            journey.uneven_set = world.is_uneven() ? &world.set() : nullptr;
            journey.end_facing = lap_at(i)->end_facing;
            journey.into_leap = carriers[i]->flows;
            first.skill =
                journey.laps[0].gait == motionlib::Gait::crawl ? crawl(body, journey) : go(body, journey);
        }
    }
}

}  // namespace cueline::director
