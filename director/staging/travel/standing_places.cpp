#include "director/staging/travel/standing_places.h"

#include "director/staging/props/doors.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/walking.h"
#include "director/state/bans.h"

namespace cueline::director {
namespace {

using scene::Mark;

bool is_on_stairs(const scene::Set& set, const Vec3& place) {
    return set.has_steps() && std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int quarter) {
               return std::abs(set.floor_at(place + 0.22 * scene::ahead(quarter * scene::pi / 2)) -
                               place.y()) > 0.08;
           });
}

}  // namespace

bool is_vacant(const Performer& who, const Vec3& place) {
    return gap_to_people(who, place) >= PersonalSpace::standing &&
           who.ground(Doors::as_they_are).is_clear(place);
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

void keep_those_by(const Performer& who, const Vec3& thing, std::vector<Spot>& spots) {
    constexpr double another_storey = 0.7;  // metres
    const scene::Set& set = who.world.set();
    const double floor = set.floor_at(thing);
    std::erase_if(spots, [&](const Spot& spot) {
        const Vec3 eyes(spot.mark.at.x(), floor + 1, spot.mark.at.z());
        const Vec3 sight = scene::level(thing - eyes);
        bool is_walled_off = false;
        set.solids->index.each_in(scene::box_round(std::array{eyes, thing}, 0), [&](std::size_t number) {
            const scene::Solid& solid = set.solids->all[number];
            is_walled_off |=
                !solid.prop && solid.block.entry(eyes, sight).value_or(1) < 1 - 0.15 / sight.norm();
        });
        return is_walled_off || std::abs(set.floor_at(spot.mark.at) - floor) > another_storey;
    });
}

std::optional<Mark> best_spot(const Performer& who, std::vector<Spot> spots) {
    const Vec3 from = place_on_the_floor(who);
    const auto at_least = [&](const Spot& spot) {
        return spot.cost + scene::level(spot.mark.at - from).norm();
    };
    std::ranges::stable_sort(spots, {}, at_least);
    const planner::Ground ground = who.ground(Doors::all_opened);
    // In metres, with a door that needs more than a hand as a long way round.
    const auto trouble = [&](const Vec3& start, const Vec3& end) {
        const std::optional<scene::Curve> way = ground.shortest(start, end);
        if (!way) return HUGE_VAL;
        double metres = way->length();
        for (const auto& [share, door] : who.world.doors_on(*way)) {
            if (!who.world.pose(door).is(scene::open_state) && !opens_by_hand(who, door))
                metres += ground.toll(door);
        }
        return metres;
    };
    std::optional<Mark> best;
    double least = HUGE_VAL;
    double way_to_best = 0;
    for (Spot& spot : spots) {
        if (at_least(spot) >= least - 0.05) break;
        Vec3& at = spot.mark.at;
        at.y() = who.world.set().floor_at(at);
        if (!is_vacant(who, at) || !may_stand(who.show, who.actor, at)) continue;
        spot.cost += gap_to_people(who, at) < PersonalSpace::comfortable ? 4 : 0;
        spot.cost += is_on_stairs(who.world.set(), at) ? 4 : 0;
        // The way there is no shorter than that to the best, less the way between the two, which is sooner
        // found.
        if (best && way_to_best > 2 * (at - best->at).norm() &&
            spot.cost + way_to_best - (at - best->at).norm() >= least - 0.05) {
            const double between = trouble(best->at, at);
            if (between == HUGE_VAL || spot.cost + way_to_best - between >= least - 0.05) continue;
        }
        const double way = trouble(from, at);
        if (spot.cost + way >= least) continue;
        way_to_best = way;
        least = spot.cost + way_to_best;
        best = spot.mark;
    }
    return best;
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
