// The set as it stands at one moment, as something to find a way through.
#pragma once

#include "planner/nav_mesh.h"
#include "scene/curve.h"

namespace cueline::planner {

class Ground {
public:
    /// For a body that keeps `radius` metres from every solid.
    Ground(const scene::Set& set, std::vector<scene::Block> solids, double radius)
        : set_(set),
          solids_(std::move(solids)),
          radius_(radius),
          fingerprint_(scene::Recipe("ground", set.fingerprint, solids_, radius).fingerprint()) {}

    const std::vector<scene::Block>& solids() const { return solids_; }

    bool is_clear(const Vec3& place) const { return intrusion(place, radius_).norm() < 0.03; }
    bool is_clear(const scene::Curve& curve) const;

    /// The corners of the shortest way.
    std::optional<scene::Curve> shortest(const Vec3& from, const Vec3& to) const;

    /// A smooth way.
    std::optional<scene::Curve> way(const Vec3& from, const Vec3& to) const;

    /// The curve where it is clear, and bent round what is in its way. If its end is inside something, it
    /// stops short. None if there is no way.
    std::optional<scene::Curve> bent(const scene::Curve& drawn) const;

private:
    bool walk_along(const scene::Curve& curve) const;
    std::optional<scene::Curve> bend(const scene::Curve& drawn) const;

    /// The move that would take a body at `place` out of the solids that it is too near.
    Vec3 intrusion(const Vec3& place, double radius) const;
    std::vector<Vec3> on_the_floor(const scene::Curve& curve) const;
    scene::Curve eased(scene::Curve curve, std::initializer_list<double> smoothing) const;

    const scene::Set& set_;
    std::vector<scene::Block> solids_;
    double radius_;
    scene::Fingerprint fingerprint_;
    mutable std::shared_ptr<const NavMesh> mesh_;  ///< built when first needed, as most ways are clear
};

}  // namespace cueline::planner
