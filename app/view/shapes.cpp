#include "app/view/shapes.h"

namespace cueline::view {

std::uint32_t Shapes::add_vertex(const Vec3& position, const Vec3& normal, scene::Color color) {
    positions.emplace_back(position.cast<float>());
    normals.emplace_back(normal.cast<float>());
    colors.push_back(color);
    return std::uint32_t(positions.size() - 1);
}

void Shapes::add_rings(const std::vector<Ring>& rings, scene::Color color) {
    constexpr std::uint32_t sides = 8;
    Vec3 across = Vec3::Zero();
    for (const Ring& ring : rings) {
        // Carrying one direction along keeps the tube from twisting.
        across -= across.dot(ring.axis) * ring.axis;
        across = across.norm() > 1e-6 ? across.normalized() : ring.axis.unitOrthogonal();
        const auto first = std::uint32_t(positions.size());
        for (std::uint32_t i = 0; i < sides; ++i) {
            const Vec3 out = Eigen::AngleAxisd(2 * scene::pi * i / sides, ring.axis) * across;
            add_vertex(ring.centre + ring.radius * out,
                       std::sqrt(1 - ring.slope * ring.slope) * out + ring.slope * ring.axis, color);
            if (&ring == rings.data()) continue;
            const std::uint32_t next = (i + 1) % sides;
            triangles.push_back({first - sides + i, first - sides + next, first + i});
            triangles.push_back({first - sides + next, first + next, first + i});
        }
    }
}

void Shapes::add_tube(const scene::Curve& curve, double radius, scene::Color color) {
    if (curve.length() < radius) return add_ball(curve.front(), 2.2 * radius, color);
    const int gaps = int(std::clamp(curve.length() / (1.8 * radius), 1.0, 1500.0));
    std::vector<Ring> rings;
    for (int i = 0; i <= gaps; ++i) {
        const Vec3 axis = curve.direction(double(i) / gaps, radius);
        if (!axis.isZero()) rings.push_back({curve.at(double(i) / gaps), axis, radius});
    }
    if (rings.empty()) return;
    rings.insert(rings.begin(), {curve.front() - radius / 2 * rings.front().axis, rings.front().axis, 0, -1});
    rings.push_back({curve.back() + radius / 2 * rings.back().axis, rings.back().axis, 0, 1});
    add_rings(rings, color);
}

void Shapes::add_dashes(const scene::Curve& curve, double radius, scene::Color color) {
    const int count = int(std::clamp(curve.length() / (11 * radius), 1.0, 300.0));
    for (int i = 0; i < count; ++i)
        add_tube(curve.slice((i + 0.2) / count, (i + 0.8) / count), radius, color);
}

void Shapes::add_ball(const Vec3& centre, double radius, scene::Color color) {
    std::vector<Ring> rings;
    for (int i = 0; i <= 6; ++i) {
        const double height = -std::cos(scene::pi * i / 6);
        rings.push_back({centre + height * radius * Vec3::UnitY(), Vec3::UnitY(),
                         radius * std::sin(scene::pi * i / 6), height});
    }
    add_rings(rings, color);
}

void Shapes::add_arrowhead(const Vec3& tip, const Vec3& direction, double radius, scene::Color color) {
    if (direction.isZero()) return;
    const Vec3 base = tip - 2.8 * radius * direction;
    add_rings({{base, direction, 0, -1}, {base, direction, radius, 0}, {tip, direction, 0, 0.35}}, color);
}

void Shapes::add_line(const Vec3& from, const Vec3& to, scene::Color from_color, scene::Color to_color) {
    lines.push_back({add_vertex(from, Vec3::UnitY(), from_color), add_vertex(to, Vec3::UnitY(), to_color)});
}

void Shapes::add_mesh(const scene::Mesh& mesh, scene::Color owner) {
    const auto first = std::uint32_t(positions.size());
    positions.insert(positions.end(), mesh.positions.begin(), mesh.positions.end());
    normals.insert(normals.end(), mesh.normals.begin(), mesh.normals.end());
    uvs.insert(uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
    glow_uvs.insert(glow_uvs.end(), mesh.glow_uvs.begin(), mesh.glow_uvs.end());
    alphas.insert(alphas.end(), mesh.alphas.begin(), mesh.alphas.end());
    const scene::Color color = mesh.material.worn_by(owner);
    for (const scene::Color own : mesh.colors) colors.push_back(own * color);
    colors.resize(positions.size(), color);
    for (const auto& [a, b, c] : mesh.triangles) triangles.push_back({first + a, first + b, first + c});
}

}  // namespace cueline::view
