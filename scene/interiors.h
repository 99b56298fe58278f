// What is in which room, and so which lamps a switch works.
#pragma once

#include "scene/set.h"

namespace cueline::scene {

/// It refers to the rooms.
class Interiors {
public:
    explicit Interiors(std::span<const Room> rooms);

    /// The room whose walls are round that place. Of several, it is the highest, and then the smallest.
    std::optional<std::size_t> room_at(const Vec3& point) const;

    /// A switch is on a wall, and belongs to the room that it faces.
    std::optional<std::size_t> room_of(const Kind& kind, const Mark& mark) const;

private:
    std::span<const Room> rooms_;
    PlanIndex index_;
};

/// The keys of a lamp's state: whether it is lit, and the id of its switch.
inline constexpr std::string_view on_state = "on";
inline constexpr std::string_view switch_state = "switch";

inline bool is_a_switch(const Kind& kind) {
    return kind.is("light") && kind.lights.empty();
}

/// The lamps that name that prop as their switch. A switch that none names works those of its room which name
/// no other, or out of doors those that are out of doors.
std::vector<PropId> lamps_worked_by(std::span<const Room> rooms, std::span<const StagedProp> props,
                                    PropId prop);

}  // namespace cueline::scene
