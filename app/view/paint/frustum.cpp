#include "app/view/paint/frustum.h"

namespace cueline::view {

Depths::Depths(const Camera& camera)
    : origin(camera.is_orthographic ? camera.ray(camera.size / 2).origin : camera.eye()),
      near(camera.is_orthographic ? 1 : std::min(0.06 * camera.distance, 0.1 + 0.01 * camera.distance)),
      far(camera.is_orthographic ? 2 * Camera::orthographic_reach : 12 * camera.distance + 300) {}

Frustum frustum_of(const Camera& camera, double aspect) {
    const Depths depths(camera);
    const Eigen::Isometry3d view = looking(depths.origin, camera.forward(), camera.up());
    const Vec2 spread = Vec2(aspect, 1) * std::tan(camera.field_of_view / 2);
    if (!camera.is_orthographic) return in_perspective(view, spread, depths.near, depths.far);
    const Vec2 half = camera.distance * spread;
    return in_parallel(view,
                       {Vec3(-half.x(), -half.y(), -depths.far), Vec3(half.x(), half.y(), -depths.near)});
}

Eigen::Isometry3d looking(const Vec3& from, const Vec3& forward, const Vec3& up) {
    const Vec3 right = forward.cross(up).normalized();
    Eigen::Isometry3d view = Eigen::Isometry3d::Identity();
    view.linear() << right.transpose(), right.cross(forward).transpose(), -forward.transpose();
    return view.translate(-from);
}

Frustum in_perspective(const Eigen::Isometry3d& view, const Vec2& spread, double near, double far) {
    Frustum lens = Frustum::Zero();
    lens.diagonal() << 1 / spread.x(), 1 / spread.y(), (far + near) / (near - far), 0;
    lens(2, 3) = 2 * far * near / (near - far);
    lens(3, 2) = -1;
    return lens * view.matrix();
}

Frustum in_parallel(const Eigen::Isometry3d& view, const Eigen::AlignedBox3d& box) {
    Eigen::Affine3d lens = Eigen::Affine3d::Identity();
    lens.scale(Vec3(2, 2, -2).cwiseQuotient(box.sizes())).translate(-box.center());
    return lens.matrix() * view.matrix();
}

Eigen::AlignedBox2d cover_of(const Eigen::AlignedBox3d& box, const Frustum& frustum) {
    if (box.isEmpty()) return {};
    std::array<Eigen::Vector4d, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i)
        corners[i] = frustum * box.corner(Eigen::AlignedBox3d::CornerType(i)).homogeneous();
    if (std::ranges::all_of(corners, [](const Eigen::Vector4d& each) { return each.z() > each.w(); }))
        return {};

    // The corners that are beyond the near plane, and the places where edges go through it.
    const auto clearance = [](const Eigen::Vector4d& point) { return point.z() + point.w(); };
    Eigen::AlignedBox2d cover;
    const auto add = [&](const Eigen::Vector4d& point) { cover.extend(Vec2(point.head<2>() / point.w())); };
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Eigen::Vector4d& from = corners[i];
        if (clearance(from) <= 0) continue;
        add(from);
        for (const std::size_t axis : {1U, 2U, 4U}) {
            if (const Eigen::Vector4d& to = corners[i ^ axis]; clearance(to) <= 0)
                add(from + clearance(from) / (clearance(from) - clearance(to)) * (to - from));
        }
    }
    return cover.intersection({-Vec2::Ones(), Vec2::Ones()});
}

}  // namespace cueline::view
