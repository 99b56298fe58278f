// The rooms and props of a stage, measured.
#pragma once

#include <memory>

#include "scene/ids.h"
#include "scene/kind.h"
#include "scene/memo.h"
#include "scene/terrain.h"

namespace cueline::scene {

/// An upright box.
struct Block {
    Mark base;  ///< the middle of its underside
    Vec3 size = Vec3::Zero();
    bool walkable = false;  ///< its top is floor

    double top() const { return base.at.y() + size.y(); }

    /// From the nearest point of it, on the floor plan; zero inside.
    Vec3 offset_on_plan(const Vec3& point) const;
    double distance(const Vec3& point) const;

    /// How many times `step` it is from `origin` to where that line goes in. None from inside.
    std::optional<double> entry(const Vec3& origin, const Vec3& step) const;
};

inline void add_to(Recipe& recipe, const Block& block) {
    recipe.add(block.base, block.size, block.walkable);
}

/// A prop at one moment.
struct PropPose {
    Mark mark;
    PropState state;
    double swing = 0;               ///< of its hinge, 0 to 1
    Quat tilt = Quat::Identity();   ///< about its base, in the frame of its mark
    std::optional<ActorId> parent;  ///< whom it is attached to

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

/// In the prop's frame.
struct PropLook {
    Meshes fixed;
    Meshes hinged;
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

    /// Whether it is walked on and collided with as its model's triangles are, and not as a thing.
    bool is_terrain() const { return model && kind->is("terrain"); }

    Block bounds(const PropPose& pose) const { return {pose.mark, size * pose.scale}; }
    double surface(const PropPose& pose) const { return pose.mark.at.y() + kind->surface * size.y(); }

    /// Where one who has climbed it stands: on it, or beyond the top of a ladder.
    Vec3 top(const PropPose& pose) const {
        return pose.mark.to_world({0, kind->surface * size.y(), kind->is("rungs") ? -0.4 : 0});
    }

    /// From the prop's frame to the world, by way of the hinge if `hinged`.
    Vec3 to_world(const PropPose& pose, Vec3 local, bool hinged) const;
    Eigen::Affine3d transform(const PropPose& pose, bool hinged) const;

    /// For the wrist of one who stands at `from`.
    Vec3 grip(const PropPose& pose, const Vec3& from) const {
        return to_world(pose, grip_in_frame(pose, from), true);
    }
    Vec3 grip_in_frame(const PropPose& pose, const Vec3& from) const;

    /// In the prop's frame, with steps made into their treads.
    std::vector<std::pair<const Kind::Piece*, Eigen::AlignedBox3d>> boxes() const;
    void add_solids(const PropPose& pose, bool with_hinged, std::vector<Block>& solids) const;
};

struct Set {
    std::vector<Room> rooms;
    std::vector<StagedProp> props;
    std::vector<Block> walls;                ///< with their openings cut, and the edges of raised floors
    std::vector<Block> treads;               ///< of stairs
    std::shared_ptr<const Terrain> terrain;  ///< of the imported levels, if there are any

    Fingerprint fingerprint{};  ///< of its shape: all but the names, colours and states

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
