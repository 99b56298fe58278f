// The words for a body that drawings, plans and files share. They say nothing of any one rig.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cueline::scene {

/// An enumeration's names in files and messages, in the order of its values.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names{};

template <class Enum>
inline constexpr std::size_t count_of = names<Enum>.size();

template <class Enum>
constexpr std::size_t index(Enum value) {
    return static_cast<std::size_t>(value);
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    return names<Enum>[index(value)];
}

template <class Enum>
constexpr std::optional<Enum> named(std::string_view name) {
    for (std::size_t i = 0; i < count_of<Enum>; ++i) {
        if (names<Enum>[i] == name) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

/// What a stroke can be drawn on. `feet` is the floor between the two feet; a hand is its wrist.
enum class Part : std::uint8_t {
    feet,
    left_foot,
    right_foot,
    left_knee,
    right_knee,
    hips,
    chest,
    head,
    left_elbow,
    right_elbow,
    left_hand,
    right_hand,
};
template <>
inline constexpr auto names<Part> = std::to_array<std::string_view>(
    {"feet", "left_foot", "right_foot", "left_knee", "right_knee", "hips", "chest", "head", "left_elbow",
     "right_elbow", "left_hand", "right_hand"});

/// What a step claims for as long as it runs. Steps on different limbs may overlap.
enum class Limb : std::uint8_t { left_leg, right_leg, left_arm, right_arm, torso, head };
template <>
inline constexpr auto names<Limb> =
    std::to_array<std::string_view>({"left_leg", "right_leg", "left_arm", "right_arm", "torso", "head"});

using Limbs = std::bitset<count_of<Limb>>;

template <class... Each>
constexpr Limbs limbs(Each... each) {
    return Limbs(((1ULL << index<Limb>(each)) | ... | 0ULL));
}

inline constexpr Limbs both_legs = limbs(Limb::left_leg, Limb::right_leg);
inline constexpr Limbs both_arms = limbs(Limb::left_arm, Limb::right_arm);
inline constexpr Limbs all_but_the_head =
    limbs(Limb::left_leg, Limb::right_leg, Limb::left_arm, Limb::right_arm, Limb::torso);

constexpr Limb limb_of(Part part) {
    switch (part) {
        case Part::feet:
        case Part::left_foot:
        case Part::left_knee: return Limb::left_leg;
        case Part::right_foot:
        case Part::right_knee: return Limb::right_leg;
        case Part::left_elbow:
        case Part::left_hand: return Limb::left_arm;
        case Part::right_elbow:
        case Part::right_hand: return Limb::right_arm;
        case Part::head: return Limb::head;
        case Part::hips:
        case Part::chest: break;
    }
    return Limb::torso;
}

constexpr bool is_of_an_arm(Part part) {
    return limb_of(part) == Limb::left_arm || limb_of(part) == Limb::right_arm;
}

constexpr bool is_of_a_leg(Part part) {
    return limb_of(part) == Limb::left_leg || limb_of(part) == Limb::right_leg;
}

}  // namespace cueline::scene
