#include "scene/polygon.h"

#include <algorithm>

namespace cueline::scene {
namespace {

/// Twice the area; positive if counter-clockwise from above.
double turn(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b - a).cross(c - a).y();
}

bool crosses_itself(const std::vector<Vec3>& ring) {
    const auto at = [&](std::size_t i) -> const Vec3& { return ring[i % ring.size()]; };
    const auto straddles = [&](std::size_t i, std::size_t j) {
        return turn(at(i), at(i + 1), at(j)) * turn(at(i), at(i + 1), at(j + 1)) < -1e-12;
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (straddles(i, j) && straddles(j, i)) return true;
        }
    }
    return false;
}

}  // namespace

Eigen::AlignedBox2d bounds_of(std::span<const Vec2> outline) {
    Eigen::AlignedBox2d bounds;
    for (const Vec2& corner : outline) bounds.extend(corner);
    return bounds;
}

double area_of(std::span<const Vec2> outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        twice += turn(raised(outline[0]), raised(outline[i - 1]), raised(outline[i]));
    return std::abs(twice) / 2;
}

bool encloses(std::span<const Vec2> outline, const Vec3& point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& a = outline[i];
        const Vec2& b = outline[(i + 1) % outline.size()];
        if ((a.y() > point.z()) == (b.y() > point.z())) continue;
        inside ^= point.x() < std::lerp(a.x(), b.x(), (point.z() - a.y()) / (b.y() - a.y()));
    }
    return inside;
}

std::vector<std::array<Vec3, 3>> triangles_of(std::span<const Vec2> outline) {
    std::vector<Vec3> ring;
    for (const Vec2& corner : outline) ring.push_back(raised(corner));
    if (crosses_itself(ring)) return {};
    double area = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) area += turn(ring[0], ring[i - 1], ring[i]);
    if (area < 0) std::ranges::reverse(ring);

    // Ear clipping. A corner that does not turn is dropped without a triangle.
    std::vector<std::array<Vec3, 3>> triangles;
    for (std::size_t i = 0, refused = 0; ring.size() >= 3 && refused < ring.size(); ++i, ++refused) {
        i %= ring.size();
        const std::array ear{ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]};
        const auto is_in_ear = [&](const Vec3& p) {
            return std::ranges::count(ear, p) == 0 &&
                   std::min({turn(ear[0], ear[1], p), turn(ear[1], ear[2], p), turn(ear[2], ear[0], p)}) >= 0;
        };
        const double size = turn(ear[0], ear[1], ear[2]);
        if (size < -1e-9 || (size > 1e-9 && std::ranges::any_of(ring, is_in_ear))) continue;
        if (size > 1e-9) triangles.push_back(ear);
        ring.erase(ring.begin() + std::ptrdiff_t(i));
        refused = 0;
    }
    return triangles;
}

}  // namespace cueline::scene
