// What a generated person looks like, with every choice made.
#pragma once

#include "scene/anatomy.h"

namespace cueline::scene {

enum class BodyKind : std::uint8_t { woman, man, girl, boy, mannequin };
template <>
inline constexpr auto names<BodyKind> =
    std::to_array<std::string_view>({"woman", "man", "girl", "boy", "mannequin"});

enum class Physique : std::uint8_t { slim, average, heavy };
template <>
inline constexpr auto names<Physique> = std::to_array<std::string_view>({"slim", "average", "heavy"});

/// Of their kind, so an old girl is about thirteen.
enum class Age : std::uint8_t { young, middle, old };
template <>
inline constexpr auto names<Age> = std::to_array<std::string_view>({"young", "middle", "old"});

enum class SkinTone : std::uint8_t { pale, fair, tan, brown, dark };
template <>
inline constexpr auto names<SkinTone> =
    std::to_array<std::string_view>({"pale", "fair", "tan", "brown", "dark"});

enum class HairStyle : std::uint8_t { bald, cropped, parted, curly, bob, loose, bun, ponytail };
template <>
inline constexpr auto names<HairStyle> =
    std::to_array<std::string_view>({"bald", "cropped", "parted", "curly", "bob", "long", "bun", "ponytail"});

enum class HairColor : std::uint8_t { black, brown, red, blond, grey };
template <>
inline constexpr auto names<HairColor> =
    std::to_array<std::string_view>({"black", "brown", "red", "blond", "grey"});

enum class Top : std::uint8_t { t_shirt, sweater };
template <>
inline constexpr auto names<Top> = std::to_array<std::string_view>({"t_shirt", "sweater"});

enum class Bottom : std::uint8_t { trousers, shorts, skirt };
template <>
inline constexpr auto names<Bottom> = std::to_array<std::string_view>({"trousers", "shorts", "skirt"});

enum class Hat : std::uint8_t { none, cap, brimmed };
template <>
inline constexpr auto names<Hat> = std::to_array<std::string_view>({"none", "cap", "brimmed"});

struct Appearance {
    BodyKind kind = BodyKind::mannequin;
    Physique build = Physique::average;
    Age age = Age::middle;
    SkinTone skin = SkinTone::fair;
    HairStyle hair = HairStyle::cropped;
    HairColor hair_color = HairColor::brown;
    bool beard = false;
    Top top = Top::sweater;
    Bottom bottom = Bottom::trousers;
    bool coat = false;
    Hat hat = Hat::none;
    std::uint8_t shade = 0;  ///< which of a few colours the trousers and the shoes have
    /// The skeleton is the mannequin's, whatever the kind, so that ink which was drawn on that still fits.
    bool has_standard_frame = false;

    bool is_child() const { return kind == BodyKind::girl || kind == BodyKind::boy; }
    bool is_female() const { return kind == BodyKind::woman || kind == BodyKind::girl; }

    auto operator<=>(const Appearance&) const = default;
};

}  // namespace cueline::scene
