// How the drawing looks.
#pragma once

#include "app/view/shapes.h"
#include "director/performance.h"

namespace cueline::view {

/// Its actor's if it is read, and grey if not. Cues have their own, and another if they are dropped.
scene::Color color_of_stroke(const director::Performance& performance, std::size_t stroke);

/// Metres; the camera's distance keeps ink about as thick on the screen.
double ink_radius(const Camera& camera);

/// Adds a motion curve, with its arrowhead, and the shadow and drop lines that show its height.
void add_ink(Shapes& shapes, const scene::Set& set, const scene::Curve& curve, double radius,
             scene::Color color);

/// Every stroke and camera. The one with the id `selected` stands out.
Shapes drawing_shapes(const scene::Scene& scene, const director::Performance& performance, double radius,
                      const std::string& selected);

}  // namespace cueline::view
