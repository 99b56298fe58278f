#pragma once

#include "scene/appearance.h"
#include "scene/color.h"

namespace cueline::motionlib {

constexpr scene::Color color_of(scene::SkinTone tone) {
    return std::array<scene::Color, scene::count_of<scene::SkinTone>>{{{0xf2, 0xcb, 0xb0},
                                                                       {0xea, 0xb6, 0x92},
                                                                       {0xd4, 0x9c, 0x70},
                                                                       {0xb2, 0x78, 0x52},
                                                                       {0x8e, 0x5e, 0x42}}}[index(tone)];
}

constexpr scene::Color color_of(scene::HairColor color) {
    return std::array<scene::Color, scene::count_of<scene::HairColor>>{{{0x2c, 0x26, 0x28},
                                                                        {0x5e, 0x3e, 0x2a},
                                                                        {0x8e, 0x42, 0x26},
                                                                        {0xd2, 0xab, 0x62},
                                                                        {0xb8, 0xb6, 0xb4}}}[index(color)];
}

}  // namespace cueline::motionlib
