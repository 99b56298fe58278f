#include "director/load/standing_room.h"

namespace cueline::director {
namespace {

// Metres.
constexpr double elbow_room = 0.4;
constexpr double doorway_room = 0.8;
constexpr double tallest_step = 0.45;
constexpr double ankle_height = 0.1;
constexpr double head_height = 1.8;

bool is_within(const scene::Block& block, const Vec3& place, double metres) {
    return block.top() > place.y() + ankle_height && block.base.at.y() < place.y() + head_height &&
           block.offset_on_plan(place).norm() < metres;
}

}  // namespace

StandingRoom::StandingRoom(const scene::Set& set) : set_(set) {
    for (const scene::Block& wall : set.walls) add({wall, elbow_room, true});
    for (const scene::StagedProp& prop : set.props) {
        if (prop.kind->is("level") || prop.is_terrain()) continue;
        add({prop.bounds(prop.start), prop.kind->is("opening") ? doorway_room : elbow_room});
    }
}

void StandingRoom::add(const Obstacle& obstacle) {
    const scene::Block& block = obstacle.block;
    const Vec3 half_width(block.size.x() / 2, 0, 0);
    const Vec3 half_depth(0, 0, block.size.z() / 2);
    for (const Vec3& middle : scene::Curve({-half_width, half_width}).samples(0.25)) {
        index_.add(obstacles_.size(), scene::Curve({block.base.to_world(middle - half_depth),
                                                    block.base.to_world(middle + half_depth)}));
    }
    obstacles_.push_back(obstacle);
}

std::optional<Vec3> StandingRoom::on_the_floor(const Vec3& place) const {
    const double height = set_.floor_at(place);
    if (std::abs(height - place.y()) > tallest_step) return std::nullopt;
    return Vec3(place.x(), height, place.z());
}

bool StandingRoom::is_off_the_walls(const Vec3& place, double clearance) const {
    if (set_.terrain && set_.terrain->offset_on_plan(place, tallest_step, head_height, clearance))
        return false;
    return set_.walls.empty() || std::ranges::none_of(index_.near({place}, clearance), [&](std::size_t i) {
               return obstacles_[i].is_a_wall && is_within(obstacles_[i].block, place, clearance);
           });
}

bool StandingRoom::has_room_at(const Vec3& place) const {
    if (set_.terrain && set_.terrain->offset_on_plan(place, tallest_step, head_height, elbow_room))
        return false;
    return obstacles_.empty() || std::ranges::none_of(index_.near({place}, doorway_room), [&](std::size_t i) {
               return is_within(obstacles_[i].block, place, obstacles_[i].clearance);
           });
}

bool StandingRoom::is_in_sight(const Vec3& from, const Vec3& to) const {
    constexpr double stride = 0.25;  // metres
    if (set_.empty()) return true;
    const int strides = int(std::ceil((to - from).norm() / stride));
    std::optional<Vec3> place = from;
    for (int i = 1; i <= strides; ++i) {
        place = on_the_floor(*place + scene::level(to - from) / strides);
        if (!place || !is_off_the_walls(*place, stride / 2)) return false;
    }
    return std::abs(place->y() - to.y()) < tallest_step;
}

std::int64_t TakenPlaces::cell_of(const Vec3& place) {
    return std::int64_t(std::floor(place.x())) * (std::int64_t(1) << 32) +
           std::int64_t(std::floor(place.z()));
}

void TakenPlaces::leave(const Vec3& place) {
    std::vector<Vec3>& cell = cells_[cell_of(place)];
    if (const auto found = std::ranges::find(cell, place); found != cell.end()) cell.erase(found);
}

bool TakenPlaces::is_vacant(const Vec3& place, double gap) const {
    const auto is_too_near = [&](const Vec3& other) { return (other - place).norm() < gap; };
    for (int x = -1; x <= 1; ++x) {
        for (int z = -1; z <= 1; ++z) {
            const auto cell = cells_.find(cell_of(place + Vec3(x, 0, z)));
            if (cell != cells_.end() && std::ranges::any_of(cell->second, is_too_near)) return false;
        }
    }
    return true;
}

}  // namespace cueline::director
