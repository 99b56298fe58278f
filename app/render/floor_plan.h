#pragma once

#include <QPainter>

#include "director/perform.h"

namespace cueline::render {

/// The set from above, with everyone's path between two times, the cameras, and a scale.
void draw_floor_plan(QPainter& painter, const QRectF& box, const director::Performance& performance,
                     double from, double to);

/// All that may be written on it, run together.
QString names_on_the_plan(const director::Performance& performance);

}  // namespace cueline::render
