// From a stroke on the screen to a stroke in the scene. Where it starts fixes its depth.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

struct PenSample {
    Vec2 pixel;
    double time = 0;        ///< seconds
    bool air = false;       ///< Shift, the pen's button or the Air switch is on
    bool adds = false;      ///< Shift or Ctrl is held, which adds to the selection
    bool performs = false;  ///< its pace is to be the stroke's
};

/// Pixels. A longer stroke across a path is no tick.
inline constexpr double longest_flick = 90;

struct Lifted {
    scene::Stroke stroke;    ///< with its pins, but no id
    std::vector<Vec3> held;  ///< for a loop: the parts inside it
};

/// While the pen is still down, a stretch in the air has no landing yet, and faces the camera.
Lifted lift(const Sight& sight, std::span<const PenSample> samples, bool pen_is_up);

/// Ink that is to take the place of a stretch of a curve, from one place on it to another or to nowhere.
std::vector<Vec3> lift_over(const Sight& sight, std::span<const PenSample> samples, const CurvePick& first,
                            const std::optional<CurvePick>& second);

/// The ink of a cue between two places on curves, keeping the shape that was drawn.
scene::Stroke lift_cue(const Sight& sight, std::span<const PenSample> samples, const CurvePick& first,
                       const std::optional<CurvePick>& second);

/// Of the planes that are drawn on. They are upright where they can be, since people draw "down" and mean
/// toward the floor.
Vec3 facing_normal(const view::Camera& camera);

/// To a millimetre, which keeps files short.
Vec3 rounded(const Vec3& point);

}  // namespace cueline::studio
