// Where there is room for an extra: clear of the set, and of other people.
#pragma once

#include <unordered_map>

#include "director/load/ids.h"
#include "grammar/spatial_index.h"
#include "scene/set.h"

namespace cueline::director {

/// Metres that are kept between the places of two people in a crowd.
inline constexpr double crowd_spacing = 0.65;

/// The walls, floors and props of a set, as they are at the start.
class StandingRoom {
public:
    explicit StandingRoom(const scene::Set& set);

    /// The place on the floor that is within a step of that height. None if there is no such floor.
    std::optional<Vec3> on_the_floor(const Vec3& place) const;

    /// Whether no wall is within `clearance` metres. Props do not count, as a walker goes round them.
    bool is_off_the_walls(const Vec3& place, double clearance) const;

    /// Whether one can stand there, clear of walls and props and out of doorways.
    bool has_room_at(const Vec3& place) const;

    /// Whether the straight line is on the floor all the way, and goes through no wall.
    bool is_in_sight(const Vec3& from, const Vec3& to) const;

private:
    struct Obstacle {
        scene::Block block;
        double clearance = 0;  ///< metres, for one who stands
        bool is_a_wall = false;
    };

    void add(const Obstacle& obstacle);

    const scene::Set& set_;
    std::vector<Obstacle> obstacles_;
    grammar::SpatialIndex index_;
};

/// The places that people have taken.
class TakenPlaces {
public:
    void take(const Vec3& place) { cells_[cell_of(place)].push_back(place); }
    void leave(const Vec3& place);

    /// Whether nobody is within `gap` metres, which is at most one.
    bool is_vacant(const Vec3& place, double gap) const;

private:
    static std::int64_t cell_of(const Vec3& place);

    std::unordered_map<std::int64_t, std::vector<Vec3>> cells_;  ///< of a square metre
};

}  // namespace cueline::director
