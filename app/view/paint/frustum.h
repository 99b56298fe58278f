// What a camera or a light takes in, as a matrix from the world to OpenGL's clip space.
#pragma once

#include "app/view/camera.h"

namespace cueline::view {

using Frustum = Eigen::Matrix4d;

/// Where a camera's picture starts and ends.
struct Depths {
    explicit Depths(const Camera& camera);

    Vec3 origin;  ///< of its middle ray
    double near;  ///< metres from there
    double far;
};

/// For a picture that is `aspect` times as wide as it is high.
Frustum frustum_of(const Camera& camera, double aspect);

/// From the world to a frame that looks along -Z.
Eigen::Isometry3d looking(const Vec3& from, const Vec3& forward, const Vec3& up);

/// `spread` is half the picture's width and height, over its distance.
Frustum in_perspective(const Eigen::Isometry3d& view, const Vec2& spread, double near, double far);

/// With parallel rays. The box is in the view's frame.
Frustum in_parallel(const Eigen::Isometry3d& view, const Eigen::AlignedBox3d& box);

/// The part of the picture, from -1 to 1, that the box may cover. Empty if it is out of sight.
Eigen::AlignedBox2d cover_of(const Eigen::AlignedBox3d& box, const Frustum& frustum);

}  // namespace cueline::view
