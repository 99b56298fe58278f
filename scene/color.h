#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace cueline::scene {

/// sRGB.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Color&) const = default;
};

inline Color blend(Color a, Color b, double share_of_b) {
    const auto channel = [&](double x, double y) {
        return std::uint8_t(std::lround(std::lerp(x, y, share_of_b)));
    };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

inline Color operator*(Color a, Color b) {
    const auto channel = [](int x, int y) { return std::uint8_t(x * y / 255); };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

/// From 0..1, however far out of range.
inline std::uint8_t channel_of(double share) {
    return std::uint8_t(share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0);
}

// Between a channel and the amount of light that it stands for, which is what model files hold.
inline double light_of(std::uint8_t channel) {
    const double share = channel / 255.0;
    return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

inline std::uint8_t channel_of_light(double light) {
    return channel_of(light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

}  // namespace cueline::scene
