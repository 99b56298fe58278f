#pragma once

#include <cmath>

#include "scene/scene.h"

namespace cueline::view {

namespace palette {
inline constexpr scene::Color paper{0xf3, 0xf1, 0xed};
inline constexpr scene::Color grid{0xcf, 0xcc, 0xc6};
inline constexpr scene::Color shadow{0xd9, 0xd7, 0xd5};
inline constexpr scene::Color pencil{0x33, 0x36, 0x3d};
inline constexpr scene::Color unread{0xa3, 0xa3, 0xa3};
inline constexpr scene::Color cue{0x6b, 0x4f, 0xc9};
inline constexpr scene::Color conflict{0xd6, 0x2f, 0x3c};
inline constexpr scene::Color highlight{0xff, 0xc4, 0x1f};
}  // namespace palette

inline scene::Color blend(scene::Color a, scene::Color b, double share_of_b) {
    const auto channel = [&](double x, double y) {
        return std::uint8_t(std::lround(std::lerp(x, y, share_of_b)));
    };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

}  // namespace cueline::view
