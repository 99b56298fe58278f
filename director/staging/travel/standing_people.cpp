#include "director/staging/travel/standing_people.h"

#include <fmt/format.h>

#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/threading.h"
#include "director/staging/travel/walking.h"

namespace cueline::director {
namespace {

using scene::Curve;

constexpr double widest_swerve = 1.5;  // metres
constexpr double soon = 3;             // seconds
constexpr std::size_t most_fences = 12;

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
    // A crowd's ways and places are chosen for all together.
    if (who.stage[who.actor].is_extra() && !who.work.is_making_room) return found;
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

/// Metres to spare between all of them.
double room_among(std::span<const Bystander> all, const Vec3& place) {
    double least = HUGE_VAL;
    for (const Bystander& each : all) least = std::min(least, each.gap(place) - each.room);
    return least;
}

/// Those who are by an end of the way need be given no more room than they have there.
std::vector<Bystander> those_along(const Performer& who, const Curve& way, double spare = 0) {
    std::vector<Bystander> all = those_who_stay(who, way, widest_swerve, end_of_walking(who, way));
    for (Bystander& each : all)
        each.room = std::min({each.room + spare, each.gap(way.front()) - 0.02, each.gap(way.back()) - 0.02});
    return all;
}

/// The share of the way at which this one closes it, if no simple swerve to either side would get by.
std::optional<double> closing_by(const Bystander& one, std::span<const Bystander> all, const Curve& way,
                                 const planner::Ground& ground, bool can_swerve) {
    const double share = way.nearest((one.back + one.front) / 2, 2).share;
    const Vec3 middle = way.at(share);
    if (one.gap(middle) >= one.room) return std::nullopt;
    const double reach = 0.6 / way.length();
    const bool is_at_a_bend = way.direction(share - reach, 0.3).dot(way.direction(share + reach, 0.3)) < 0.7;
    if (!can_swerve || is_at_a_bend) return share;
    const Vec3 along = scene::level(way.direction(share, 0.6)).normalized();
    for (const double side : {-1, 1}) {
        for (int step = 1; 0.15 * step <= widest_swerve; ++step) {
            const Vec3 aside = side * 0.15 * step * Vec3::UnitY().cross(along);
            if (!ground.is_clear(Vec3(middle + aside))) break;
            if (room_among(all, middle + aside) < 0.1) continue;
            const double lead = (0.6 + 1.5 * aside.norm()) / way.length();
            if (share < 0.6 * lead || 1 - share < 0.6 * lead) break;
            const Curve round({way.at(share - lead), middle + aside - 0.3 * along,
                               middle + aside + 0.3 * along, way.at(share + lead)});
            const auto has_room = [&](const Vec3& place) { return room_among(all, place) > 0.05; };
            if (std::ranges::all_of(round.samples(0.15), has_room) && ground.is_clear(round))
                return std::nullopt;
        }
    }
    return share;
}

/// The shares between which people close it.
std::optional<std::pair<double, double>> closed_part_of(const Curve& way, std::span<const Bystander> all,
                                                        const planner::Ground& ground, bool can_swerve) {
    std::optional<std::pair<double, double>> part;
    for (const Bystander& one : all) {
        if (const std::optional<double> share = closing_by(one, all, way, ground, can_swerve))
            part = part ? std::pair(std::min(part->first, *share), std::max(part->second, *share))
                        : std::pair(*share, *share);
    }
    return part;
}

/// The way, with that part of it threaded between them.
std::optional<Curve> threaded(const Curve& way, std::pair<double, double> part,
                              std::span<const Bystander> all, const planner::Ground& ground) {
    const double lead = 2 / way.length();
    double from = std::max(0.0, part.first - lead);
    double to = std::min(1.0, part.second + lead);
    while (from > 0 && room_among(all, way.at(from)) < 0.1) from = std::max(0.0, from - lead / 8);
    while (to < 1 && room_among(all, way.at(to)) < 0.1) to = std::min(1.0, to + lead / 8);
    const std::optional<Curve> middle = thread_through(way.slice(from, to), [&](const Vec3& place) {
        const double room = room_among(all, place);
        return room >= 0 && ground.is_clear(place) &&
                       std::abs(ground.set().floor_at(place) - place.y()) < 0.05
                   ? room
                   : -1;
    });
    if (!middle) return std::nullopt;
    std::vector<Vec3> points = way.slice(0, from).points();
    for (const Curve& rest : {*middle, way.slice(to, 1)})
        points.insert(points.end(), rest.points().begin(), rest.points().end());
    return Curve(points);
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

Curve past_people(Performer& who, const Curve& way, motionlib::Gait gait) {
    for (const auto& [share, door] : who.world.doors_on(way)) {
        if (!who.world.pose(door).is(scene::open_state)) who.expect_to_wait_for(door);
    }
    // One on all fours is too long to swerve, and sweeps wide on a bend.
    const bool crawls = gait == motionlib::Gait::crawl;
    const std::vector<Bystander> all = those_along(who, way, crawls ? 0.3 : 0);
    if (all.empty()) return way;
    planner::Ground ground = who.ground(Doors::opened_by_hand);
    const auto part = closed_part_of(way, all, ground, !crawls);
    if (!part) return way;
    if (const std::optional<Curve> between = threaded(way, *part, all, ground)) return *between;

    // There may be another door. Only those who stand in a tight place could be gone round in that way.
    for (const Bystander& each : all) {
        if (each.room < PersonalSpace::touching || ground.intrusion(each.back, 1).isZero()) continue;
        const double width = 2 * std::max(each.room - ground.girth.radius, 0.05);
        ground.fences.emplace_back(
            scene::Block{{(each.back + each.front) / 2, scene::yaw_of(each.front - each.back)},
                         {width, 1.5, width + (each.front - each.back).norm()}});
    }
    const bool may_go_round = ground.fences.size() <= most_fences;
    const std::optional<Curve> round = !may_go_round               ? std::nullopt
                                       : who.root.drawn != nullptr ? ground.bent(way)
                                                                   : ground.way(way.front(), way.back());
    if (round && (round->back() - way.back()).norm() < 0.1 &&
        !closed_part_of(*round, those_along(who, *round), who.ground(Doors::opened_by_hand), true))
        return *round;
    ask_for_room(who, way);
    return way;
}

bool is_free_of_people(const Performer& who, const Curve& way) {
    const std::vector<Bystander> all = those_along(who, way);
    return std::ranges::all_of(way.samples(0.2),
                               [&](const Vec3& place) { return room_among(all, place) >= 0; });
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
        for (const double radius : {0.35, 0.7, 1.1, 1.6, 2.4, 3.5}) {
            for (Spot spot : ring_round(other, each.back, radius, 0)) {
                const double gap = way.nearest(spot.mark.at, 1).distance;
                spot.cost = gap < PersonalSpace::comfortable ? 2 : 0;
                if (gap > each.room + 0.08 && is_free_of_people(other, Curve({each.back, spot.mark.at})))
                    spots.push_back(spot);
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
