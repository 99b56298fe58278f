#pragma once

#include "scene/ids.h"
#include "scene/memo.h"

namespace cueline::scene {

/// On the floor plan, as x and z.
using PlanBox = Eigen::AlignedBox2d;

inline Vec2 on_plan(const Vec3& point) {
    return {point.x(), point.z()};
}

/// The least that holds all within `margin` metres of the points.
PlanBox box_round(std::span<const Vec3> points, double margin);

inline PlanBox box_round(const Vec3& point, double margin) {
    return {on_plan(point) - Vec2::Constant(margin), on_plan(point) + Vec2::Constant(margin)};
}

/// An upright box.
struct Block {
    Mark base;  ///< the middle of its underside
    Vec3 size = Vec3::Zero();
    bool walkable = false;  ///< its top is floor

    double top() const { return base.at.y() + size.y(); }
    PlanBox box() const;

    /// From the nearest point of it, on the floor plan; zero inside.
    Vec3 offset_on_plan(const Vec3& point) const;
    double distance(const Vec3& point) const;

    /// How many times `step` it is from `origin` to where that line goes in. None from inside.
    std::optional<double> entry(const Vec3& origin, const Vec3& step) const;
};

inline void add_to(Recipe& recipe, const Block& block) {
    recipe.add(block.base, block.size, block.walkable);
}

/// A block that is asked about often, and so keeps its axes.
struct Solid {
    explicit Solid(const Block& block, std::optional<PropId> prop = {}, bool is_shut_leaf = false)
        : block(block), forward(ahead(block.base.facing)), prop(prop), is_shut_leaf(is_shut_leaf) {}

    Block block;
    Vec3 forward;
    std::optional<PropId> prop;  ///< that it is a piece of
    bool is_shut_leaf;           ///< of a door, and so out of the way once that is opened

    Vec3 to_local(const Vec3& point) const {
        const Vec3 offset = point - block.base.at;
        return {forward.z() * offset.x() - forward.x() * offset.z(), offset.y(), forward.dot(offset)};
    }

    /// A direction in its frame, as one in the world.
    Vec3 outward(const Vec3& local) const {
        return {forward.z() * local.x() + forward.x() * local.z(), local.y(),
                forward.z() * local.z() - forward.x() * local.x()};
    }

    Vec3 offset_on_plan(const Vec3& point) const {
        const Vec3 local = level(to_local(point));
        return outward(local - local.cwiseMax(-block.size / 2).cwiseMin(block.size / 2));
    }
};

inline void add_to(Recipe& recipe, const Solid& solid) {
    recipe.add(solid.block);
}

}  // namespace cueline::scene
