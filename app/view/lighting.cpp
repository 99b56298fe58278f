#include "app/view/lighting.h"

namespace cueline::view {
namespace {

using scene::TimeOfDay;

/// That many radians above the level, and turned from `outward` to the side that the sun is on.
Vec3 aslant(const Vec3& outward, const Vec3& sun, double elevation) {
    constexpr double least = scene::radians(20);
    constexpr double most = scene::radians(42);
    const double aside = std::asin(std::sin(scene::yaw_of(sun) - scene::yaw_of(outward)));
    const double yaw =
        scene::yaw_of(outward) + std::copysign(std::clamp(std::abs(aside), least, most), aside);
    return std::cos(elevation) * scene::ahead(yaw) + std::sin(elevation) * Vec3::UnitY();
}

Lighting ceiling_light(TimeOfDay hour) {
    if (hour == TimeOfDay::day) {
        return {.above = {0.80, 0.80, 0.82},
                .below = {0.88, 0.86, 0.83},
                .key = {{0.24, 0.23, 0.20}},
                .fill = {0.2, 0.19, 0.18},
                .rim = {0.10, 0.10, 0.11}};
    }
    return {.above = {0.68, 0.61, 0.51},
            .below = {0.64, 0.55, 0.44},
            .key = {{0.32, 0.27, 0.18}},
            .fill = {0.32, 0.30, 0.29},
            .rim = {0.12, 0.10, 0.07}};
}

/// What there is in a room when all is switched off.
Lighting gloom(TimeOfDay hour, bool has_a_window) {
    const Lighting night{.above = {0.20, 0.24, 0.38},
                         .below = {0.15, 0.17, 0.28},
                         .key = {{0.07, 0.09, 0.13}},
                         .fill = {0.36, 0.36, 0.40},
                         .rim = {0.14, 0.19, 0.30}};
    constexpr std::array daylight{0.4, 0.18, 0.0};
    return blend(night, ceiling_light(TimeOfDay::day), daylight[index(hour)] * (has_a_window ? 1.4 : 1));
}

}  // namespace

Lighting blend(const Lighting& a, const Lighting& b, double share_of_b) {
    const auto mix = [&](const Vec3& x, const Vec3& y) -> Vec3 { return x + share_of_b * (y - x); };
    const auto mix_beams = [&](const Beam& x, const Beam& y) {
        return Beam{mix(x.color, y.color), mix(x.toward, y.toward).normalized()};
    };
    return {mix(a.above, b.above),   mix(a.below, b.below), mix_beams(a.sun, b.sun),
            mix_beams(a.key, b.key), mix(a.fill, b.fill),   mix(a.rim, b.rim)};
}

Lighting light_outdoors(TimeOfDay hour) {
    const Vec3 sun = director::toward_the_sun(hour);
    const std::array<Lighting, scene::count_of<TimeOfDay>> lights{{
        {.above = {0.70, 0.74, 0.82},
         .below = {0.62, 0.60, 0.58},
         .sun = {{0.32, 0.28, 0.19}, sun},
         .fill = {0.24, 0.23, 0.21},
         .rim = {0.08, 0.09, 0.11}},
        {.above = {0.46, 0.46, 0.62},
         .below = {0.42, 0.35, 0.40},
         .sun = {{0.52, 0.31, 0.08}, sun},
         .fill = {0.32, 0.30, 0.28},
         .rim = {0.26, 0.15, 0.08}},
        {.above = {0.20, 0.25, 0.41},
         .below = {0.14, 0.16, 0.27},
         .sun = {{0.11, 0.14, 0.18}, sun},
         .fill = {0.42, 0.41, 0.43},
         .rim = {0.18, 0.25, 0.40}},
    }};
    return lights[index(hour)];
}

Lighting light_indoors(TimeOfDay hour, director::RoomLight light, const std::optional<Vec3>& outward) {
    constexpr std::array share_of_ceiling_light{0.0, 0.4, 1.0};
    Lighting lighting = blend(gloom(hour, outward.has_value()), ceiling_light(hour),
                              share_of_ceiling_light[scene::index(light)]);

    // As on a film set, each room's sun stands outside its own window.
    const Beam sun = light_outdoors(hour).sun;
    const Vec3 source = outward.value_or(Vec3::UnitZ());
    lighting.key.toward = aslant(source, director::toward_the_sun(TimeOfDay::day), scene::radians(50));
    const bool is_outshone = hour == TimeOfDay::night && light == director::RoomLight::ceiling;
    if (outward && !is_outshone)
        lighting.sun = {sun.color,
                        aslant(source, sun.toward, std::min(std::asin(sun.toward.y()), scene::radians(34)))};
    return lighting;
}

Lighting with_work_light(Lighting lighting) {
    const Vec3 more = Vec3::Constant(std::max(0.0, 0.55 - lighting.above.mean()));
    lighting.above += more;
    lighting.below += more;
    lighting.fill *= 1 - more.x();
    return lighting;
}

Sky sky_at(TimeOfDay hour) {
    const std::array<Sky, scene::count_of<TimeOfDay>> skies{{
        {{0.42, 0.64, 0.90}, {0.90, 0.93, 0.95}, {0.10, 0.08, 0.02}, {1.00, 1.00, 1.00}, 0, 0},
        {{0.24, 0.27, 0.52}, {0.93, 0.66, 0.52}, {0.35, 0.22, 0.02}, {0.92, 0.60, 0.58}, 0, 0.5},
        {{0.03, 0.05, 0.14}, {0.13, 0.17, 0.31}, {0.05, 0.07, 0.10}, {0.12, 0.15, 0.27}, 1, 1},
    }};
    return skies[index(hour)];
}

}  // namespace cueline::view
