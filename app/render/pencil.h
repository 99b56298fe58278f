// What the pages of a storyboard are drawn with. Their unit is the point.
#pragma once

#include <QPainter>

#include "scene/color.h"

namespace cueline::render {

inline const QColor graphite(0x2b, 0x2d, 0x33);
inline const QColor faint(0x77, 0x79, 0x7f);

inline QColor color_of(scene::Color color) {
    return {color.red, color.green, color.blue};
}

QFont font_of(double points, bool bold = false, bool italic = false);

/// Wraps the text into the top of `box`, which is then what is left. Returns false if it did not all fit.
bool write(QPainter& painter, QRectF& box, const QString& text, const QFont& font, const QColor& color);

/// With a pale edge, so that it shows on anything. One that is too short to read is left out.
void draw_arrow(QPainter& painter, const QPolygonF& points, const QColor& color, double width,
                Qt::PenStyle style = Qt::SolidLine);

}  // namespace cueline::render
