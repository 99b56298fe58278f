// How the drawing looks.
#pragma once

#include "app/view/shapes.h"
#include "director/perform.h"

namespace cueline::view {

/// Its actor's if it is read, and grey if not. Cues have their own, and another if they are dropped.
scene::Color color_of_stroke(const director::Performance& performance, std::size_t stroke);

/// Metres; the camera's distance keeps ink about as thick on the screen.
double ink_radius(const Camera& camera);

/// Adds a motion curve, with its arrowhead, and the shadow and drop lines that show its height.
void add_ink(Shapes& shapes, const scene::Set& set, const scene::Curve& curve, double radius,
             scene::Color color);

/// An outline as a closed curve, on a floor at that height.
scene::Curve border_of(const std::vector<Vec2>& outline, double elevation);

/// The scene's cameras and what is drawn from them. They may be anywhere between the eye and the set, so they
/// are made for one view, and any that is right in front of it is left out.
Shapes camera_shapes(const scene::Scene& scene, const director::Performance& performance, const Camera& view,
                     const std::string& selected);

/// Every other stroke, and the outlines of crowds. The one with the id `selected` stands out. With a camera,
/// what it cannot see is left out.
Shapes drawing_shapes(const scene::Scene& scene, const director::Performance& performance, double radius,
                      const std::string& selected, const std::optional<Camera>& only_for);

}  // namespace cueline::view
