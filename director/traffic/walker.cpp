#include "director/traffic/walker.h"

#include "scene/polygon.h"

namespace cueline::director {

Walker::Walker(ActorId actor, std::span<const Task* const> laps, const motionlib::Route& route,
               const motionlib::Swerve& swerve)
    : actor(actor), gates(route.times_every(cell_length)) {
    for (const Task* lap : laps) {
        radius = std::max(radius, lap->lap()->radius);
        length = std::max(length, lap->lap()->length);
    }
    if (gates.size() == 2) gates.insert(gates.begin() + 1, gates.back() / 2);
    const std::size_t count = gates.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
        const double middle = (gates[i] + gates[i + 1]) / 2;
        const double natural = i == 0 ? 0 : i + 1 == count ? gates.back() : middle;
        const std::size_t number = route.at(middle).lap;
        lap_ends.resize(number + 1, i);
        lap_ends.back() = i + 1;
        cells.push_back({.place = route.at(natural).place + swerve.at(natural).at,
                         .body = length * scene::on_plan(scene::ahead(route.at(natural).facing)),
                         .natural = natural,
                         .lap = laps[number],
                         .keeps_its_line = i == 0 || i + 1 == count || laps[number]->prop});
    }
    lap_ends.resize(laps.size(), count);

    constexpr std::size_t sight = 3;  // cells
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 chord = cells[std::min(i + sight, count - 1)].place - cells[i - std::min(i, sight)].place;
        const double heading = chord.norm() > same_place ? scene::yaw_of(chord) : route.at(gates[i]).facing;
        cells[i].left = scene::ahead(heading + scene::pi / 2);
    }
}

bool Walker::has_floor(std::size_t cell, int lane) const {
    if (lane == 0) return true;
    if (cells[cell].keeps_its_line) return false;
    const std::optional<planner::Ground>& ground = cells[cell].lap->lap()->ground;
    if (!ground) return true;
    const Vec3 aside = place(cell, lane);
    const scene::Set& set = ground->set();
    const double floor = set.floor_at(cells[cell].place);
    const Vec3 edge = aside + std::copysign(radius, lane) * cells[cell].left;
    return std::abs(set.floor_at(aside) - floor) < 0.08 && std::abs(set.floor_at(edge) - floor) < 0.3 &&
           ground->intrusion(aside, ground->girth.radius + 0.02).isZero() &&
           (length == 0 ||
            ground->intrusion(aside + scene::raised(cells[cell].body), ground->girth.radius + 0.5 * length)
                .isZero());
}

std::optional<std::size_t> Walker::bottleneck() const {
    constexpr int abreast = 4;  // lanes
    for (std::size_t i = 1; i + 1 < cells.size(); ++i) {
        const auto lanes_toward = [&](int side) {
            int lanes = 0;
            while (lanes < abreast && has_floor(i, side * (lanes + 1))) ++lanes;
            return lanes;
        };
        if (!cells[i].lap->lap()->ground) continue;
        if (const int left = lanes_toward(1); left < abreast && left + lanes_toward(-1) < abreast) return i;
    }
    return std::nullopt;
}

bool Walker::is_beside_an_end(const Claim& claim, const Vec2& place) const {
    if (claim.is_walking) return false;
    const double gap = claim.gap(place) + 0.01;
    const auto gap_at = [&](const Cell& cell) {
        const Vec2 mark = scene::on_plan(cell.place);
        return std::min({claim.gap(mark), claim.gap(mark + cell.body / 2), claim.gap(mark + cell.body)});
    };
    const double at_the_start = gap_at(cells.front());
    const double at_the_end = gap_at(cells.back());
    if (claim.prop) return gap >= std::min(at_the_start, at_the_end) && gap > 0.05;
    // Those who are put in one place from the first are left to part by themselves.
    return (gap >= at_the_start && (at_the_start >= PersonalSpace::touching || !claim.task)) ||
           (gap >= at_the_end && at_the_end >= PersonalSpace::touching);
}

}  // namespace cueline::director
