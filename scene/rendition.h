// How a picture is made. It is chosen for each render, and is no part of the scene.
#pragma once

#include "scene/anatomy.h"

namespace cueline::scene {

struct Rendition {
    enum class Quality : std::uint8_t { draft, final };
    enum class Style : std::uint8_t { colour, pencil };

    Quality quality = Quality::final;
    Style style = Style::colour;

    bool operator==(const Rendition&) const = default;
};

template <>
inline constexpr auto names<Rendition::Quality> = std::to_array<std::string_view>({"draft", "final"});
template <>
inline constexpr auto names<Rendition::Style> = std::to_array<std::string_view>({"colour", "pencil"});

}  // namespace cueline::scene
