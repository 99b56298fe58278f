// The sound effects that actions and kinds of prop can ask for.
#pragma once

#include <map>
#include <string>

#include "scene/anatomy.h"

namespace cueline::scene {

enum class Noise : std::uint8_t {
    none,
    thud,
    knock,
    slap,
    click,
    clink,
    bounce,
    slam,
    creak,
    scrape,
    whoosh
};
template <>
inline constexpr auto names<Noise> = std::to_array<std::string_view>(
    {"none", "thud", "knock", "slap", "click", "clink", "bounce", "slam", "creak", "scrape", "whoosh"});

/// By the name of the occasion on which each is heard.
using Noises = std::map<std::string, Noise, std::less<>>;

}  // namespace cueline::scene
