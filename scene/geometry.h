// World space is in metres with Y up. Inside the program angles are radians; only files hold degrees.
// A yaw of 0 looks along +Z and a quarter turn looks along +X, so a positive yaw turns left.
#pragma once

#include <cmath>
#include <numbers>

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace cueline::scene {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;
using Quat = Eigen::Quaterniond;

inline constexpr double pi = std::numbers::pi;

constexpr double radians(double degrees) {
    return degrees * pi / 180;
}

constexpr double degrees(double radians) {
    return radians * 180 / pi;
}

/// The same direction, as an angle from -pi to pi.
inline double wrapped(double angle) {
    return std::remainder(angle, 2 * pi);
}

/// `v` without its height.
inline Vec3 level(const Vec3& v) {
    return {v.x(), 0, v.z()};
}

inline double yaw_of(const Vec3& direction) {
    return std::atan2(direction.x(), direction.z());
}

inline Vec3 ahead(double yaw) {
    return {std::sin(yaw), 0, std::cos(yaw)};
}

inline Vec3 turned(const Vec3& v, double yaw) {
    const double sine = std::sin(yaw);
    const double cosine = std::cos(yaw);
    return {cosine * v.x() + sine * v.z(), v.y(), cosine * v.z() - sine * v.x()};
}

/// A place to stand and a way to face. In its own frame +Z is forward and +X is to the left.
struct Mark {
    Vec3 at = Vec3::Zero();
    double facing = 0;

    Vec3 to_world(const Vec3& local) const { return at + turned(local, facing); }
    Mark operator*(const Mark& local) const { return {to_world(local.at), facing + local.facing}; }
    Vec3 to_local(const Vec3& world) const { return turned(world - at, -facing); }

    /// The turn that would face a place: the short way round, and for an about-turn to the left.
    double turn_toward(const Vec3& place) const {
        const Vec3 local = to_local(place);
        return std::abs(local.x()) < 1e-6 && local.z() < 0 ? pi : yaw_of(local);
    }

    Eigen::Affine3d transform() const {
        return Eigen::Translation3d(at) * Eigen::AngleAxisd(facing, Vec3::UnitY());
    }
};

}  // namespace cueline::scene
