// What the pages of a storyboard are drawn with. Their unit is the point.
#pragma once

#include <QPainter>

#include "app/lettering/fonts.h"
#include "app/view/stage_view.h"

namespace cueline::render {

inline const QColor graphite(0x2b, 0x2d, 0x33);
inline const QColor faint(0x6c, 0x6e, 0x75);
inline const QColor camera_red(0xc8, 0x3c, 0x2e);

inline QColor color_of(scene::Color color) {
    return {color.red, color.green, color.blue};
}

using lettering::font_of;

inline QString text_of(const std::string& text) {
    return QString::fromStdString(text);
}

/// It shares the picture's bytes.
inline QImage canvas_on(view::Image& picture) {
    return {picture.bytes.data(), picture.width, picture.height, 3 * qsizetype(picture.width),
            QImage::Format_RGB888};
}

/// It is cut short if it does not fit.
void write_line(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
                const QColor& color, Qt::Alignment side = Qt::AlignLeft);

/// With a pale edge, so that it shows on anything. One that is too short to read is left out.
void draw_arrow(QPainter& painter, const QPolygonF& points, const QColor& color, double width,
                Qt::PenStyle style = Qt::SolidLine);

}  // namespace cueline::render
