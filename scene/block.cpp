#include "scene/block.h"

namespace cueline::scene {

PlanBox box_round(std::span<const Vec3> points, double margin) {
    PlanBox box;
    for (const Vec3& point : points) box.extend(on_plan(point));
    return {box.min() - Vec2::Constant(margin), box.max() + Vec2::Constant(margin)};
}

PlanBox Block::box() const {
    const Vec3 forward = ahead(base.facing).cwiseAbs();
    const Vec2 half(forward.z() * size.x() + forward.x() * size.z(),
                    forward.x() * size.x() + forward.z() * size.z());
    return {on_plan(base.at) - half / 2, on_plan(base.at) + half / 2};
}

Vec3 Block::offset_on_plan(const Vec3& point) const {
    const Vec3 local = level(base.to_local(point));
    return turned(local - local.cwiseMax(-size / 2).cwiseMin(size / 2), base.facing);
}

double Block::distance(const Vec3& point) const {
    return std::hypot(offset_on_plan(point).norm(), point.y() - std::clamp(point.y(), base.at.y(), top()));
}

std::optional<double> Block::entry(const Vec3& origin, const Vec3& step) const {
    const Eigen::Array3d from = base.to_local(origin) - Vec3(0, size.y() / 2, 0);
    const Eigen::Array3d along = turned(step, -base.facing);
    const Eigen::Array3d a = (-size.array() / 2 - from) / along;
    const Eigen::Array3d b = (size.array() / 2 - from) / along;
    const double enters = a.min(b).maxCoeff();
    return enters > 0 && enters <= a.max(b).minCoeff() ? std::optional(enters) : std::nullopt;
}

}  // namespace cueline::scene
