// The rooms and props of a stage, measured.
#pragma once

#include <memory>

#include "scene/credit.h"
#include "scene/kind.h"
#include "scene/plan_index.h"
#include "scene/terrain.h"

namespace cueline::scene {

/// The key of an opening's state that lets people through.
inline constexpr std::string_view open_state = "open";

/// For each of Kind::parts, how far it has swung or slid, from 0 to 1.
using Swings = Eigen::Matrix<double, most_moving_parts, 1>;

/// A prop at one moment.
struct PropPose {
    Mark mark;
    PropState state;
    Swings swings = Swings::Zero();
    Quat tilt = Quat::Identity();   ///< about its base, in the frame of its mark
    std::optional<ActorId> parent;  ///< whom it is attached to

    double rolled = 0;    ///< metres, by its wheels
    double steering = 0;  ///< radians to the left
    double scale = 1;
    bool is_seen = true;

    Quat rotation() const { return Eigen::AngleAxisd(mark.facing, Vec3::UnitY()) * tilt; }

    /// Splits a rotation into a facing and a tilt.
    void turn_to(const Quat& rotation) {
        mark.facing = 2 * std::atan2(rotation.y(), rotation.w());
        tilt = Eigen::AngleAxisd(-mark.facing, Vec3::UnitY()) * rotation;
    }

    bool is(std::string_view key) const {
        const auto found = state.find(key);
        return found != state.end() && found->second == StateValue(true);
    }
};

/// As the parts of that kind rest in that pose's state.
Swings swings_at_rest(const Kind& kind, const PropPose& pose);

/// In the prop's frame.
struct PropLook {
    Meshes fixed;
    std::map<MovingId, Meshes> parts;
};

struct StagedProp {
    std::string id;
    std::string name;
    std::shared_ptr<const Kind> kind;
    Vec3 size = Vec3::Ones();
    Color color;
    PropPose start;
    std::vector<std::string> hidden;
    std::shared_ptr<const PropLook> model;  ///< if it has one
    std::string holder;                     ///< the id of the actor who starts with it
    bool is_in_a_wall = false;              ///< for an opening
    std::vector<std::string> mesh_names;    ///< of its model, with those that the scene hides
    std::optional<Credit> credit;           ///< for a piece of the furniture catalogue

    /// Whether it is walked on and collided with as its model's triangles are, and not as a thing.
    bool is_terrain() const { return model && kind->is("terrain"); }

    Block bounds(const PropPose& pose) const { return {pose.mark, size * pose.scale}; }
    double surface(const PropPose& pose) const { return pose.mark.at.y() + kind->surface * size.y(); }

    /// Where one who has climbed it stands: on it, or beyond the top of a ladder.
    Vec3 top(const PropPose& pose) const {
        return pose.mark.to_world({0, kind->surface * size.y(), kind->is("rungs") ? -0.4 : 0});
    }

    /// From the prop's frame to the world, by way of the part that the point is on, if any.
    Vec3 to_world(const PropPose& pose, Vec3 local, std::optional<MovingId> part = {}) const;
    Eigen::Affine3d transform(const PropPose& pose, std::optional<MovingId> part = {}) const;

    /// The middle of a container's floor, which goes with a drawer.
    Mark inside(const PropPose& pose) const;
    bool contains(const PropPose& pose, const Vec3& place) const;

    double thickness() const { return kind->handle.value_or(std::min(size.x(), size.z())); }

    /// For the wrist of one who stands at `from`.
    Vec3 grip(const PropPose& pose, const Vec3& from) const {
        return to_world(pose, grip_in_frame(pose, from), kind->hinge());
    }
    Vec3 grip_in_frame(const PropPose& pose, const Vec3& from) const;

    /// In the prop's frame, with steps made into their treads.
    std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>> boxes() const;
    void add_solids(const PropPose& pose, bool with_parts, std::vector<Block>& solids) const;
    void add_solids(const PropPose& pose, PropId number, std::vector<Solid>& solids) const;

    /// The place that one who sits or lies down from `entry` ends up as if from.
    const Kind::Place& resting_place(const Kind::Place& entry, bool lies) const;
};

/// Of its shape and its place: all but its name, colour and state.
void add_to(Recipe& recipe, const StagedProp& prop);

/// The walls, and the solid pieces of the props as they start.
struct Solids {
    std::vector<Solid> all;
    PlanIndex index;
};

struct Set {
    std::vector<Room> rooms;
    std::vector<StagedProp> props;
    std::vector<Block> walls;                ///< with their openings cut, and the edges of raised floors
    std::vector<Block> treads;               ///< of stairs, and the walls that are walked on
    std::shared_ptr<const Terrain> terrain;  ///< of the imported levels, if there are any

    std::shared_ptr<const Solids> solids = std::make_shared<const Solids>();
    PlanIndex prop_index;  ///< of their bounds as they start
    Fingerprint floors{};  ///< of all that floor_at() reads

    Ground ground = Ground::plain;  ///< outside every room and area
    std::optional<Color> ground_color;

    /// Of the floors, and the props that start in the box.
    Fingerprint fingerprint_in(const PlanBox& box) const;

    bool empty() const { return rooms.empty() && props.empty(); }

    bool has_steps() const { return !treads.empty() || terrain; }

    /// The height of the highest floor or stair at that place which is at most a knee above it.
    double floor_at(const Vec3& point) const;

    /// The same, counting the tops of props, where they are in `poses` or else at the start.
    double surface_at(const Vec3& point, const std::vector<PropPose>* poses = nullptr) const;

    Mark place(std::size_t prop, const PropPose& pose, const Kind::Place& place) const;
    std::optional<PropId> find_prop(std::string_view id) const;
};

/// Builds the walls, and moves each door onto the wall that it stands in.
Set build_set(std::vector<Room> rooms, std::vector<StagedProp> props,
              std::shared_ptr<const Terrain> terrain = {});

inline constexpr double wall_height = 2.7;

}  // namespace cueline::scene
