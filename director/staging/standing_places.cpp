#include "director/staging/standing_places.h"

#include <fmt/format.h>

#include "director/staging/walking.h"
#include "director/state/bans.h"

namespace cueline::director {

using scene::Mark;

bool is_vacant(const Performer& who, const Vec3& place) {
    for (const ActorId other : who.stage.actor_ids()) {
        if (other != who.actor &&
            (who.world.actors[other].mark.at - place).norm() < PersonalSpace::standing &&
            who.show.is_about(other))
            return false;
    }
    return who.ground(Doors::all_open).is_clear(place);
}

bool is_within_reach(const Performer& who, const Vec3& place) {
    const Vec3 from = who.stage[who.now.posture].on_seat && !who.stage[who.now.posture].from->on_seat
                          ? who.under_the_hips()
                          : who.now.mark.at;
    return scene::level(place - from).norm() <= 0.75 * who.body.arm_scale;
}

std::vector<Spot> ring_round(const Performer& who, const Vec3& middle, double radius, double cost) {
    constexpr int count = 16;
    std::vector<Spot> spots;
    const double from = scene::yaw_of(who.now.mark.at - middle);
    for (int i = 0; i < count; ++i) {
        const double angle = from + 2 * scene::pi * i / count;
        spots.push_back({{middle + radius * scene::ahead(angle), angle + scene::pi}, cost});
    }
    return spots;
}

std::optional<Mark> best_spot(const Performer& who, std::vector<Spot> spots) {
    const Vec3 from = place_on_the_floor(who);
    for (const ActorId other : who.stage.actor_ids()) {
        if (other == who.actor || !who.show.is_about(other)) continue;
        for (Spot& spot : spots)
            spot.cost += scene::level(who.world.actors[other].mark.at - spot.mark.at).norm() <
                                 PersonalSpace::comfortable
                             ? 4
                             : 0;
    }
    const auto at_least = [&](const Spot& spot) {
        return spot.cost + scene::level(spot.mark.at - from).norm();
    };
    std::ranges::stable_sort(spots, {}, at_least);
    const planner::Ground& ground = who.ground(Doors::all_open);
    std::optional<Mark> best;
    double least = HUGE_VAL;
    for (Spot& spot : spots) {
        if (at_least(spot) >= least - 0.05) break;
        Vec3& at = spot.mark.at;
        at.y() = who.world.set().floor_at(at);
        if (!is_vacant(who, at) || !may_stand(who.show, who.actor, at)) continue;
        const std::optional<scene::Curve> way = ground.shortest(from, at);
        if (!way || spot.cost + way->length() >= least) continue;
        least = spot.cost + way->length();
        best = spot.mark;
    }
    return best;
}

bool ask_for_room(Performer& who, const scene::Curve& way) {
    const TaskId known = who.work.graph.next_task_id();
    for (const ActorId number : who.stage.actor_ids()) {
        Performer other = who.as(number);
        const bool can_move =
            number != who.actor && who.show.is_about(number) && other.is_standing() && !other.now.perch;
        if (!can_move || way.nearest(other.now.mark.at).distance > 0.4) continue;
        std::vector<Spot> spots;
        for (const double radius : {0.7, 1.1, 1.6}) {
            for (const Spot& spot : ring_round(other, other.now.mark.at, radius, 0)) {
                if (way.nearest(spot.mark.at).distance > PersonalSpace::comfortable) spots.push_back(spot);
            }
        }
        if (const std::optional<Mark> mark = best_spot(other, std::move(spots)))
            walk_to(other, *mark, fmt::format("{} needs to get by", who.name()));
    }
    return who.work.graph.next_task_id() > known;
}

std::optional<Mark> spot_to_reach(const Performer& who, const Vec3& target,
                                  std::initializer_list<double> distances) {
    const scene::Set& set = who.world.set();
    std::vector<Spot> spots;
    for (const double distance : distances) {
        for (const Spot& spot : ring_round(who, target, distance, 4 * distance)) {
            Vec3 between = (spot.mark.at + target) / 2;
            between.y() = set.floor_at(spot.mark.at) + 0.5;
            if (std::ranges::none_of(set.walls, [&](const scene::Block& wall) {
                    return wall.distance(between) < distance / 3;
                }))
                spots.push_back(spot);
        }
    }
    return best_spot(who, std::move(spots));
}

}  // namespace cueline::director
