// The dialogue at the foot of a picture, in any script.
#pragma once

#include <QPainter>

#include "director/result/performance.h"

namespace cueline::lettering {

/// "Ada: Hello.", for each who is speaking. Each runs the way that its line does, whatever the name's script.
QStringList captions_at(const director::Performance& performance, double time);

void draw_captions(QPainter& painter, const QRectF& picture, const QStringList& captions);

}  // namespace cueline::lettering
