// Ear clipping: a convex corner whose triangle holds no other corner is cut off, until three are left.
#include "motionlib/formats/polygons.h"

#include <algorithm>
#include <numeric>

namespace cueline::motionlib {

void add_polygon(scene::Mesh& mesh, std::span<const scene::Vec3> corners) {
    scene::Vec3 normal = scene::Vec3::Zero();
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
    normal = normal.isZero(0) ? scene::Vec3::UnitY() : normal.normalized();
    const auto first = std::uint32_t(mesh.positions.size());
    for (const scene::Vec3& corner : corners) {
        mesh.positions.emplace_back(corner.cast<float>());
        mesh.normals.emplace_back(normal.cast<float>());
    }

    // Above 0 where the way from a over b to c turns as the outline does.
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return normal.dot((corners[b] - corners[a]).cross(corners[c] - corners[b]));
    };
    const auto count = std::uint32_t(corners.size());
    std::vector<std::uint32_t> next(count);
    std::iota(next.begin(), next.end(), 1);
    next.back() = 0;
    std::vector<std::uint32_t> dents;  // only these can lie in an ear
    for (std::uint32_t i = 0; i < count; ++i) {
        if (turn(i, next[i], next[next[i]]) <= 0) dents.push_back(next[i]);
    }

    for (std::uint32_t a = 0, left = count, misses = 0; left >= 3;) {
        const std::uint32_t b = next[a];
        const std::uint32_t c = next[b];
        const auto is_inside = [&](std::uint32_t i) {
            return corners[i] != corners[a] && corners[i] != corners[b] && corners[i] != corners[c] &&
                   turn(a, b, i) >= 0 && turn(b, c, i) >= 0 && turn(c, a, i) >= 0;
        };
        // An outline that crosses itself may have no ear left, and is then cut anywhere.
        if (misses < left && (turn(a, b, c) <= 0 || std::ranges::any_of(dents, is_inside))) {
            a = b;
            ++misses;
            continue;
        }
        mesh.triangles.push_back({first + a, first + b, first + c});
        next[a] = c;
        std::erase(dents, b);
        if (misses < left) misses = 0;
        --left;
    }
}

}  // namespace cueline::motionlib
