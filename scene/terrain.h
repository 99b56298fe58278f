// The triangles of an imported level, as something to walk on and to bump into.
#pragma once

#include <optional>

#include "scene/mesh.h"

namespace cueline::scene {

class Terrain {
public:
    using Triangle = std::array<Vec3, 3>;

    explicit Terrain(const Meshes& meshes);
    ~Terrain();

    const std::vector<Triangle>& triangles() const { return triangles_; }

    /// All that reach into the box, and perhaps a few more.
    std::vector<Triangle> triangles_in(const Eigen::AlignedBox3d& box) const;

    const Eigen::AlignedBox3d& bounds() const { return bounds_; }

    /// Whether it is level enough to stand on. Either side counts, since levels are often wound carelessly.
    static bool is_floor(const Triangle& triangle);

    /// The height of the highest floor at or below the point.
    std::optional<double> floor_under(const Vec3& point) const;

    /// To `place` from the nearest point, on the floor plan, of all that lies between `low` and `high` metres
    /// above it. None if that is farther than `radius`.
    std::optional<Vec3> offset_on_plan(const Vec3& place, double low, double high, double radius) const;

    struct Hit {
        Vec3 place;
        bool on_floor = false;
    };
    /// The first that a ray meets, leaving out all above `slice`. With `floors_only`, it goes through the
    /// rest.
    std::optional<Hit> cast(const Vec3& origin, const Vec3& direction, double slice = HUGE_VAL,
                            bool floors_only = false) const;

    /// The move that brings the end of a limb to `margin` short of the first face that lies between it and
    /// `root`. It dies away for a limb that only clips a corner.
    Vec3 way_out(const Vec3& root, const Vec3& end, double margin) const;

private:
    struct Index;

    /// The number of the first triangle that a ray meets and `counts`, and how far along the ray that is.
    template <class Counts>
    std::optional<std::pair<int, double>> first_met(const Vec3& origin, const Vec3& direction,
                                                    double farthest, Counts counts) const;

    std::vector<Triangle> triangles_;
    Eigen::AlignedBox3d bounds_;
    std::unique_ptr<Index> index_;
};

}  // namespace cueline::scene
