// Who and what is where, and when.
#pragma once

#include <unordered_map>

#include "director/state/schedule.h"

namespace cueline::director {

using scene::Vec2;

/// A piece of the floor that is taken for a time: a box with rounded edges, or a disc that moves evenly.
struct Claim {
    Span span;
    Vec2 middle = Vec2::Zero();
    Vec2 travel = Vec2::Zero();  ///< over the span, for a disc
    Vec2 axis = Vec2::UnitY();
    Vec2 half = Vec2::Zero();  ///< across the axis and along it
    double radius = 0;
    double floor = 0;

    ActorId actor;                   ///< whose body it is, or who moves the prop
    std::optional<PropId> prop;      ///< if it is not a body
    bool is_walking = false;         ///< or waiting on the way
    std::optional<TaskId> task;      ///< that it comes of, if any
    std::optional<TaskId> ended_by;  ///< the first lap of a journey that has yet to be given its way

    bool is_level_with(double height) const { return std::abs(height - floor) < 1.4; }

    /// Metres from a place to its box, as it starts.
    double gap(const Vec2& place) const;

    /// When its box is nearer to a place than that, if ever.
    std::optional<Span> covers(const Vec2& place, double distance) const;
};

/// The claim of a body that lies along a line on the floor.
Claim claim_along(const Vec3& from, const Vec3& to, double radius);
Claim claim_of(const scene::Block& block);

class Claims {
public:
    /// Nothing is asked about what is farther than `reach` metres from a place.
    explicit Claims(double reach) : reach_(reach) {}

    std::size_t add(const Claim& claim);
    std::size_t size() const { return all_.size(); }
    const Claim& operator[](std::size_t number) const { return all_[number]; }

    /// Its times may be changed, but not its place.
    Claim& operator[](std::size_t number) { return all_[number]; }

    /// Calls `visit` with the number of each that comes within `distance` of a place at any time, and perhaps
    /// a few more. The distance is at most the reach.
    template <class Visit>
    void each_near(const Vec2& place, double distance, Visit visit) const {
        for (const Listing& each : listed_at(place)) {
            if ((each.middle - place).squaredNorm() < std::pow(each.radius + distance, 2))
                visit(std::size_t(each.number));
        }
    }

private:
    /// A disc that holds the claim, by which most are passed over without being fetched.
    struct Listing {
        Vec2 middle;
        float radius = 0;
        std::uint32_t number = 0;
    };
    std::span<const Listing> listed_at(const Vec2& place) const;

    double reach_;
    std::vector<Claim> all_;
    std::unordered_map<std::int64_t, std::vector<Listing>> squares_;
};

}  // namespace cueline::director
