#pragma once

#include "scene/appearance.h"
#include "scene/color.h"

namespace cueline::motionlib {

constexpr scene::Color color_of(scene::SkinTone tone) {
    return std::array<scene::Color, scene::count_of<scene::SkinTone>>{{{0xee, 0xcd, 0xb8},
                                                                       {0xe6, 0xb8, 0x98},
                                                                       {0xcf, 0x9a, 0x70},
                                                                       {0xa9, 0x72, 0x4e},
                                                                       {0x82, 0x55, 0x3b}}}[index(tone)];
}

constexpr scene::Color color_of(scene::HairColor color) {
    return std::array<scene::Color, scene::count_of<scene::HairColor>>{{{0x2c, 0x26, 0x28},
                                                                        {0x5e, 0x3e, 0x2a},
                                                                        {0xa4, 0x4e, 0x2a},
                                                                        {0xd2, 0xab, 0x62},
                                                                        {0xb8, 0xb6, 0xb4}}}[index(color)];
}

}  // namespace cueline::motionlib
