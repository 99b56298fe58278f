#pragma once

#include "scene/color.h"

namespace cueline::view {

namespace palette {
inline constexpr scene::Color paper{0xf3, 0xf1, 0xed};
inline constexpr scene::Color shadow{0xd9, 0xd7, 0xd5};
inline constexpr scene::Color pencil{0x33, 0x36, 0x3d};
inline constexpr scene::Color unread{0xa3, 0xa3, 0xa3};
inline constexpr scene::Color cue{0x6b, 0x4f, 0xc9};
inline constexpr scene::Color camera{0x4a, 0x56, 0x68};
inline constexpr scene::Color conflict{0xd6, 0x2f, 0x3c};
inline constexpr scene::Color highlight{0xff, 0xc4, 0x1f};
}  // namespace palette

}  // namespace cueline::view
