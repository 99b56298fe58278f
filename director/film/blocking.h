// Where everybody and everything is during one shot, and what that hides from a lens.
#pragma once

#include <unordered_map>

#include "director/result/performance.h"
#include "motionlib/body/body.h"

namespace cueline::director::filming {

using grammar::Entity;

/// An actor at one instant.
struct Stance {
    std::array<Vec3, motionlib::joint::count> joints;
    Vec3 face;               ///< the middle of the head
    Vec3 gaze;               ///< unit, the way that the head is turned
    Vec3 front;              ///< unit, the way that the hips are
    double head_radius = 0;  ///< metres, with the hair
    double scale = 1;        ///< over the standard height
    Eigen::AlignedBox3d bounds;
};

/// A wall or a prop, as the boxes that cannot be seen through.
struct Obstacle {
    struct Box {
        Eigen::Affine3d from_world;
        Eigen::AlignedBox3d extent;
        Eigen::AlignedBox3d bounds;  ///< in the world
    };
    std::optional<PropId> prop;
    Eigen::AlignedBox3d bounds;
    std::vector<Box> boxes;
};

/// What never moves. It is the same for all the shots of a film.
struct Scenery {
    explicit Scenery(const Performance& performance);

    std::vector<Obstacle> obstacles;
    scene::PlanIndex index;
    std::vector<PropId> moving_props;
};

/// The room with walls that a place is in. Null out of doors.
const scene::Room* room_around(const scene::Set& set, const Vec3& place);

/// A span of the take, sampled at even instants as they are asked about. One thread may use it at a time.
class Blocking {
public:
    /// A rough one has only its first, middle and last instants.
    enum class Care : std::uint8_t { full, rough };
    Blocking(const Performance& performance, const Scenery& scenery, motionlib::Span span,
             Care care = Care::full);

    const Performance& performance() const { return performance_; }
    motionlib::Span span() const { return span_; }

    /// At least three. The first is as the span starts, and the last as it ends.
    std::size_t size() const { return instants_.size(); }
    double time(std::size_t instant) const;

    bool is_present(Entity entity, std::size_t instant) const;
    const Stance& stance(ActorId actor, std::size_t instant);

    /// The face of an actor, or the middle of a prop or a room.
    Vec3 place_of(Entity entity, std::size_t instant);

    /// Whether anything but `ignored` comes within `margin` metres of the line of sight. What the point
    /// itself is inside does not count.
    bool hides(std::size_t instant, const Vec3& eye, const Vec3& point, double margin,
               std::span<const Entity> ignored = {});

    /// Whether a camera there would touch anything or anybody.
    bool is_taken(std::size_t instant, const Vec3& eye);

private:
    struct Instant {
        std::unordered_map<std::size_t, Stance> stances;
        bool is_surveyed = false;
        std::vector<std::pair<ActorId, Vec3>> hips;  ///< of all who are there
        std::vector<Obstacle> props;                 ///< that move
    };
    const Instant& surveyed(std::size_t instant);

    const Performance& performance_;
    const Scenery& scenery_;
    motionlib::Span span_;
    std::vector<Instant> instants_;
};

}  // namespace cueline::director::filming
