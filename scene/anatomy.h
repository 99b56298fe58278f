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

/// `sit` and `lie` are on the floor, and `prone` is on the front. `seated` is on a seat, and `abed` on a bed.
enum class Posture : std::uint8_t { stand, crouch, sit, lie, prone, seated, abed };
template <>
inline constexpr auto names<Posture> =
    std::to_array<std::string_view>({"stand", "crouch", "sit", "lie", "prone", "seated", "abed"});

/// As users speak of it, with no regard to what is under the body.
constexpr Posture plainly(Posture posture) {
    return posture == Posture::seated ? Posture::sit : posture > Posture::lie ? Posture::lie : posture;
}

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

}  // namespace cueline::scene
