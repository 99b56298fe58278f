#include "scene/mesh.h"

namespace cueline::scene {
namespace {

constexpr int sides = 20;

/// Bands of faces about the box's upright axis. `profile` holds a radius and a height for each edge, in
/// halves of the box.
void add_lathed(Mesh& mesh, const Eigen::AlignedBox3d& box, std::span<const Vec2> profile) {
    const auto at = [&](int side, const Vec2& edge) -> Vec3 {
        const Vec3 unit = ahead(2 * pi * side / sides) * edge.x() + edge.y() * Vec3::UnitY();
        return box.center() + unit.cwiseProduct(box.sizes() / 2);
    };
    for (std::size_t band = 1; band < profile.size(); ++band) {
        const Vec2& low = profile[band - 1];
        const Vec2& high = profile[band];
        for (int side = 0; side < sides && low != high; ++side) {
            std::vector corners{at(side, low), at(side + 1, low), at(side + 1, high), at(side, high)};
            if (low.x() == 0) corners.erase(corners.begin());
            if (high.x() == 0) corners.pop_back();
            mesh.add_face(corners);
        }
    }
}

Eigen::Vector3f unit_or_up(const Eigen::Vector3f& normal) {
    const float length = normal.stableNorm();
    return length > 0 && std::isfinite(length) ? Eigen::Vector3f(normal / length) : Eigen::Vector3f::UnitY();
}

}  // namespace

void Mesh::add_face(std::span<const Vec3> corners) {
    const Vec3 normal = (corners[2] - corners[0]).cross(corners.back() - corners[1]);
    const auto first = std::uint32_t(positions.size());
    for (const Vec3& corner : corners) {
        positions.emplace_back(corner.cast<float>());
        normals.push_back(unit_or_up(normal.cast<float>()));
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i) triangles.push_back({first, first + i - 1, first + i});
}

void Mesh::add_box(const Eigen::AlignedBox3d& box) {
    constexpr int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                 {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& face : faces) {
        std::array<Vec3, 4> corners;
        for (int i = 0; i < 4; ++i) corners[i] = box.corner(Eigen::AlignedBox3d::CornerType(face[i]));
        add_face(corners);
    }
}

void Mesh::add_ball(const Eigen::AlignedBox3d& box) {
    constexpr int bands = 8;
    std::vector<Vec2> profile{{0, -1}};
    for (int i = 1; i < bands; ++i) profile.emplace_back(std::sin(pi * i / bands), -std::cos(pi * i / bands));
    profile.emplace_back(0, 1);
    add_lathed(*this, box, profile);
}

void Mesh::add_cylinder(const Eigen::AlignedBox3d& box, double taper) {
    add_lathed(*this, box, std::array<Vec2, 4>{{{0, -1}, {1, -1}, {taper, 1}, {0, 1}}});
}

void Mesh::transform(const Eigen::Affine3d& change) {
    const Eigen::Matrix3d for_normals = change.linear().inverse().transpose();
    for (Eigen::Vector3f& position : positions) position = (change * position.cast<double>()).cast<float>();
    for (Eigen::Vector3f& normal : normals)
        normal = unit_or_up((for_normals * normal.cast<double>()).cast<float>());
    for (Morph& morph : morphs) {
        for (Eigen::Vector3f& shift : morph.shifts) shift = change.linear().cast<float>() * shift;
    }
    if (change.linear().determinant() >= 0) return;
    for (auto& corners : triangles) std::swap(corners[1], corners[2]);
}

void Mesh::smooth_normals() {
    normals.assign(positions.size(), Eigen::Vector3f::Zero());
    for (const auto& [a, b, c] : triangles) {
        const Eigen::Vector3f normal = (positions[b] - positions[a]).cross(positions[c] - positions[a]);
        for (const std::uint32_t corner : {a, b, c}) normals[corner] += normal;
    }
    for (Eigen::Vector3f& normal : normals) normal = unit_or_up(normal);
}

Eigen::AlignedBox3d bounds_of(const Meshes& meshes) {
    Eigen::AlignedBox3d bounds;
    for (const Mesh& mesh : meshes) {
        for (const Eigen::Vector3f& position : mesh.positions) bounds.extend(position.cast<double>());
    }
    return bounds;
}

}  // namespace cueline::scene
