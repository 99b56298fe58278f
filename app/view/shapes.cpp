#include "app/view/shapes.h"

#include "app/view/palette.h"
#include "scene/easing.h"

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

void Shapes::add_face(std::span<const Vec3> corners, scene::Color color) {
    const Vec3 normal = (corners[2] - corners[0]).cross(corners.back() - corners[1]).normalized();
    const auto first = std::uint32_t(positions.size());
    for (const Vec3& corner : corners) add_vertex(corner, normal, color);
    for (std::uint32_t i = 2; i < corners.size(); ++i) triangles.push_back({first, first + i - 1, first + i});
}

void Shapes::add_box(const Eigen::AlignedBox3d& box, const Placing& place, scene::Color color) {
    constexpr int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                 {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& face : faces) {
        std::array<Vec3, 4> corners;
        for (int i = 0; i < 4; ++i) corners[i] = place(box.corner(Eigen::AlignedBox3d::CornerType(face[i])));
        add_face(corners, color);
    }
}

void Shapes::add_round(const Eigen::AlignedBox3d& box, bool is_ball, const Placing& place,
                       scene::Color color) {
    constexpr int sides = 20;
    const int bands = is_ball ? 8 : 1;
    const auto at = [&](int side, int band) {
        const double angle = scene::pi * band / bands;
        const Vec3 unit = scene::ahead(2 * scene::pi * side / sides) * (is_ball ? std::sin(angle) : 1) -
                          std::cos(angle) * Vec3::UnitY();
        return place(box.center() + unit.cwiseProduct(box.sizes() / 2));
    };
    std::vector<Vec3> lid;
    for (int side = 0; side < sides; ++side) {
        lid.push_back(at(side, bands));
        for (int band = 0; band < bands; ++band) {
            add_face(
                std::array{at(side, band), at(side + 1, band), at(side + 1, band + 1), at(side, band + 1)},
                color);
        }
    }
    if (!is_ball) add_face(lid, color);
}

void Shapes::add_mesh(const scene::Mesh& mesh, scene::Color color) {
    const auto first = std::uint32_t(positions.size());
    positions.insert(positions.end(), mesh.positions.begin(), mesh.positions.end());
    normals.insert(normals.end(), mesh.normals.begin(), mesh.normals.end());
    for (const float shade : mesh.shades) colors.push_back(blend({0x1c, 0x1a, 0x22}, color, shade));
    for (const auto& [a, b, c] : mesh.triangles) triangles.push_back({first + a, first + b, first + c});
}

Shapes floor_grid(const Camera& camera) {
    const double reach = std::max(7.0, 1.15 * camera.distance);
    const double cell = reach < 40 ? 1 : std::pow(10, std::ceil(std::log10(reach / 40)));
    const int half = int(reach / cell) + 1;
    const Vec3 middle = cell * (scene::level(camera.focus) / cell).array().round().matrix();
    const auto color_at = [&](const Vec3& place) {
        return blend(palette::grid, palette::paper,
                     scene::ease(scene::level(place - camera.focus).norm(), 0.15 * reach, reach));
    };
    Shapes grid;
    for (int x = -half; x < half; ++x) {
        for (int z = -half; z < half; ++z) {
            const Vec3 from = middle + cell * Vec3(x, 0, z);
            for (const Vec3& to : {Vec3(from + cell * Vec3::UnitX()), Vec3(from + cell * Vec3::UnitZ())}) {
                if (color_at(from) != palette::paper || color_at(to) != palette::paper)
                    grid.add_line(from, to, color_at(from), color_at(to));
            }
        }
    }
    return grid;
}

}  // namespace cueline::view
