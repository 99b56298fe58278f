// What gives light, and when. The view and the glTF writer both read this.
#pragma once

#include "director/result/performance.h"
#include "scene/interiors.h"

namespace cueline::director {

/// Unit. At night it is the way to the moon.
scene::Vec3 toward_the_sun(scene::TimeOfDay hour);

/// Whether a prop's lights are on, and its glowing pieces glow. One that cannot be switched shines after
/// dark, unless it is a vehicle that nobody uses.
bool shines(const Performance& performance, scene::TimeOfDay hour, std::size_t prop, double time);

/// One of a kind's lights, in the world.
struct Lamp {
    std::size_t prop = 0;
    std::size_t number = 0;  ///< among all of the set's, whether they are on or not
    const scene::Kind::Light* light = nullptr;
    scene::Vec3 at = scene::Vec3::Zero();
    scene::Vec3 toward = -scene::Vec3::UnitY();
};

/// Those that are on.
std::vector<Lamp> lamps_at(const Performance& performance, scene::TimeOfDay hour, double time);

/// Where a room's light comes from.
enum class RoomLight : std::uint8_t {
    none,     ///< all is switched off
    lamps,    ///< only they are on
    ceiling,  ///< a light that is not seen
};

/// For each room. One with switches has its ceiling light while any of them is on. One without has it always,
/// unless it has lamps to go by after dark.
std::vector<RoomLight> room_lights_at(const Performance& performance, const scene::Interiors& interiors,
                                      scene::TimeOfDay hour, double time);

}  // namespace cueline::director
