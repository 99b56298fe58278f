#include "director/staging/standing_people.h"

#include <fmt/format.h>

#include "director/staging/standing_places.h"
#include "director/staging/walking.h"

namespace cueline::director {
namespace {

using scene::Curve;

constexpr double widest_swerve = 1.5;  // metres
constexpr double soon = 3;             // seconds
constexpr int most_routes = 4;

struct Bystander {
    ActorId actor;
    Vec3 back;
    Vec3 front;
    double room = 0;  ///< metres that the walker has to keep from the line between those

    double gap(const Vec3& place) const {
        const Vec3 line = front - back;
        const double share = std::clamp(line.dot(place - back) / (line.squaredNorm() + 1e-18), 0.0, 1.0);
        const Vec3 offset = place - back - share * line;
        return std::abs(offset.y()) < 1.4 ? scene::level(offset).norm() : HUGE_VAL;
    }
};

Bystander bystander(const Performer& who, ActorId other) {
    const ActorState& them = who.world.actors[other];
    const auto [back, front] = extent_of(who.stage[other], {them.mark, them.posture});
    return {
        other, back, front,
        PersonalSpace::radius_of(who.stage[who.actor]) + PersonalSpace::radius_of(who.stage[other]) + 0.05};
}

/// Those near the way who are there before the actor is through, and have nowhere more to go.
std::vector<Bystander> those_who_stay(const Performer& who, const Curve& way, double within, double until) {
    const scene::PlanBox around = scene::box_round(way.points(), within + 2);
    std::vector<Bystander> found;
    for (const ActorId other : who.stage.actor_ids()) {
        const ActorState& them = who.world.actors[other];
        if (other != who.actor && around.contains(scene::on_plan(them.mark.at)) && them.since <= until &&
            who.show.roster[other].paths_left == 0 && who.show.is_about(other))
            found.push_back(bystander(who, other));
    }
    return found;
}

double end_of_walking(const Performer& who, const Curve& way) {
    return who.world.clocks[who.actor] + way.length() + soon;
}

/// Whether there is no getting by on either side.
bool closes(const Bystander& one, std::span<const Bystander> all, const Curve& way,
            const planner::Ground& ground) {
    const double share = way.nearest((one.back + one.front) / 2, 2).share;
    const Vec3 middle = way.at(share);
    if (one.gap(middle) >= one.room - 0.05 || one.gap(way.front()) < one.gap(middle) + 0.05) return false;
    const Vec3 along = scene::level(way.direction(share, 0.6)).normalized();
    const auto is_free = [&](const Vec3& place) {
        return std::ranges::all_of(all, [&](const Bystander& each) { return each.gap(place) >= each.room; });
    };
    for (const double side : {-1, 1}) {
        for (int step = 1; 0.15 * step <= widest_swerve; ++step) {
            const Vec3 aside = side * 0.15 * step * Vec3::UnitY().cross(along);
            if (!ground.is_clear(Vec3(middle + aside))) break;
            const double lead = std::max(0.6, aside.norm()) / way.length();
            const Curve round({way.at(share - 1.5 * lead), middle + aside - 0.25 * along,
                               middle + aside + 0.25 * along, way.at(share + 1.5 * lead)});
            if (is_free(middle + aside) && ground.is_clear(round)) return false;
        }
    }
    return true;
}

}  // namespace

double gap_to_people(const Performer& who, const Vec3& place) {
    double least = HUGE_VAL;
    for (const ActorId other : who.stage.actor_ids()) {
        const bool may_be_near = (who.world.actors[other].mark.at - place).squaredNorm() < 4 * 4;
        if (may_be_near && other != who.actor && who.show.is_about(other))
            least = std::min(least, bystander(who, other).gap(place));
    }
    return least;
}

Curve short_of_people(const Performer& who, const Curve& way) {
    const bool goes_on = who.show.roster[who.actor].paths_left > 1;
    const std::vector<Bystander> all =
        those_who_stay(who, Curve({way.back()}), 2, goes_on ? end_of_walking(who, way) : HUGE_VAL);
    const auto is_nearer = [&](double share, double spare) {
        return std::ranges::any_of(
            all, [&](const Bystander& each) { return each.gap(way.at(share)) < each.room + spare; });
    };
    if (!is_nearer(1, -0.05)) return way;
    double share = 1;
    while (share > 0 && is_nearer(share, 0.12)) share -= 0.03 / std::max(way.length(), 0.03);
    return way.slice(0, std::max(share, 0.0));
}

Curve past_people(Performer& who, const Curve& way) {
    Curve route = way;
    std::vector<scene::Solid> fences;
    for (int tried = 0; tried < most_routes; ++tried) {
        const std::vector<Bystander> all =
            those_who_stay(who, route, widest_swerve, end_of_walking(who, route));
        if (all.empty()) return route;
        planner::Ground ground = who.ground(Doors::opened_by_hand);
        const auto closer =
            std::ranges::find_if(all, [&](const Bystander& one) { return closes(one, all, route, ground); });
        if (closer == all.end()) return route;
        for (const Bystander& each : all) {
            if (each.gap(closer->back) > 2 * widest_swerve ||
                std::min(each.gap(way.front()), each.gap(way.back())) < each.room)
                continue;
            const double width = 2 * (each.room - ground.girth.radius);
            fences.emplace_back(
                scene::Block{{(each.back + each.front) / 2, scene::yaw_of(each.front - each.back)},
                             {width, 1.5, width + (each.front - each.back).norm()}});
        }
        ground.fences.insert(ground.fences.end(), fences.begin(), fences.end());
        const std::optional<Curve> round =
            who.root.drawn != nullptr ? ground.bent(way) : ground.way(way.front(), way.back());
        if (!round || (round->back() - way.back()).norm() > 0.1) break;
        route = *round;
    }
    ask_for_room(who, way);
    return way;
}

void ask_for_room(Performer& who, const Curve& way) {
    // One who is stepping aside asks nobody else to.
    if (who.work.is_making_room) return;
    who.work.is_making_room = true;
    for (const Bystander& each : those_who_stay(who, way, 0, end_of_walking(who, way))) {
        Performer other = who.as(each.actor);
        if (!other.is_standing() || other.now.perch || way.nearest(each.back).distance > each.room - 0.05)
            continue;
        std::vector<Spot> spots;
        for (const double radius : {0.7, 1.1, 1.6, 2.4, 3.5}) {
            for (const Spot& spot : ring_round(other, each.back, radius, 0)) {
                if (way.nearest(spot.mark.at).distance > PersonalSpace::comfortable) spots.push_back(spot);
            }
        }
        const TaskId first = who.work.graph.next_task_id();
        if (const std::optional<scene::Mark> mark = best_spot(other, std::move(spots)))
            walk_to(other, *mark, fmt::format("{} needs to get by", who.name()));
        // They move as the walker comes near, and no sooner.
        if (first < who.work.graph.next_task_id() && !who.tasks().empty())
            who.work.graph.orderings.push_back(
                {Ordering::Kind::soft_end_to_start, who.tasks().back().id, first, -soon});
    }
    who.work.is_making_room = false;
}

}  // namespace cueline::director
