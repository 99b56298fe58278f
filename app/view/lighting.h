// The colours of light, out of doors and in a room, at each time of day. They multiply a surface's colour as
// it is displayed, so 1 shows it as it is, and each can be chosen by eye.
#pragma once

#include "director/film/lights.h"

namespace cueline::view {

using scene::Vec3;

/// Parallel light, which casts shadows.
struct Beam {
    Vec3 color = Vec3::Zero();
    Vec3 toward = Vec3::UnitY();  ///< its source
};

struct Lighting {
    Vec3 above = Vec3::Ones();  ///< on what faces up, from all round
    Vec3 below = Vec3::Ones();
    Beam sun;  ///< or the moon. In a room it comes through the windows
    Beam key;  ///< a room's own light
    // These go with the camera and fall on people alone, so that a face reads from any side.
    Vec3 fill = Vec3::Zero();
    Vec3 rim = Vec3::Zero();
};

Lighting blend(const Lighting& a, const Lighting& b, double share_of_b);

Lighting light_outdoors(scene::TimeOfDay hour);

/// `outward` is the way out through its main window, if it has one.
Lighting light_indoors(scene::TimeOfDay hour, director::RoomLight light, const std::optional<Vec3>& outward);

/// Raised as far as it takes to see ink in the dark.
Lighting with_work_light(Lighting lighting);

struct Sky {
    Vec3 zenith;
    Vec3 horizon;  ///< into which all fades with distance
    Vec3 glow;     ///< round the sun
    Vec3 clouds;
    double stars = 0;
    double halos = 0;  ///< how strongly lamps light the air
};

Sky sky_at(scene::TimeOfDay hour);

inline Vec3 shares_of(scene::Color color) {
    return Vec3(color.red, color.green, color.blue) / 255;
}

}  // namespace cueline::view
