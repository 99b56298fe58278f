#include "motionlib/people/skirt.h"

#include "motionlib/people/weights.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

/// How far out from the body's axis the surface is, coming from outside. 0 if there is none that way.
double reach_of(const Distance& solid, double height, double yaw) {
    double radius = 0.4;
    for (int step = 0; step < 30 && radius > 0; ++step)
        radius -= 0.8 * solid(radius * scene::ahead(yaw) + height * Vec3::UnitY());
    return std::max(radius, 0.0);
}

}  // namespace

scene::Mesh draped(const Drape& drape, const Form& form, Detail detail) {
    const std::uint32_t columns = std::array{10, 18, 36}[scene::index(detail)];
    const std::uint32_t rows = std::array{4, 6, 12}[scene::index(detail)];
    const double fall = (drape.top - drape.bottom) / rows;
    scene::Mesh mesh;
    std::vector<double> radii(columns + 1, 0);
    for (std::uint32_t row = 0; row <= rows; ++row) {
        const double height = drape.top - row * fall;
        const double gap = drape.gap * (1 + 2.6 * scene::ease(double(row) / rows, 0.1, 0.8));
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const double yaw = std::lerp(gap, 2 * scene::pi - gap, double(column) / columns);
            // It flares more before and behind than at the sides, where the hands hang.
            const double flare = drape.flare * fall * (1.3 - 0.7 * std::pow(std::sin(yaw), 2));
            radii[column] = std::max(radii[column] + flare, reach_of(drape.over, height, yaw));
            const Vec3 place = radii[column] * scene::ahead(yaw) + height * Vec3::UnitY();
            mesh.positions.emplace_back(place.cast<float>());
            mesh.skin.push_back(weights_at(form, place, Hang::skirt));
            if (row == 0 || column == 0) continue;
            const auto last = std::uint32_t(mesh.positions.size() - 1);
            const std::uint32_t before = last - 1;
            const std::uint32_t next = drape.gap == 0 && column == columns ? last - columns : last;
            mesh.triangles.push_back({before - columns - 1, before, next});
            mesh.triangles.push_back({before - columns - 1, next, next - columns - 1});
        }
    }
    mesh.smooth_normals();
    mesh.colors.assign(mesh.positions.size(), {0xff, 0xff, 0xff});

    scene::Mesh lining = mesh;
    std::ranges::fill(lining.colors, scene::Color{0x90, 0x90, 0x90});
    for (std::size_t i = 0; i < lining.positions.size(); ++i)
        lining.positions[i] += 0.002F * (lining.normals[i] *= -1);
    for (auto& corners : lining.triangles) std::swap(corners[1], corners[2]);
    append(mesh, lining);
    return mesh;
}

}  // namespace cueline::motionlib
