#include "app/studio/icons.h"

#include <QPainter>
#include <QPainterPath>
#include <functional>

#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

/// `draw` works in a square of 24.
QIcon painted(const std::function<void(QPainter&)>& draw) {
    constexpr int scale = 4;
    QPixmap pixmap(24 * scale, 24 * scale);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    painter.setPen(QPen(color_of(view::palette::pencil), 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    draw(painter);
    painter.end();
    return pixmap;
}

void draw_glyph(QPainter& painter, Glyph glyph) {
    const auto line = [&](const QList<QPointF>& points) { painter.drawPolyline(points); };
    const auto solid = [&](const QList<QPointF>& points) {
        painter.setBrush(painter.pen().color());
        painter.drawPolygon(points);
    };
    const auto curve = [&](QPointF a, QPointF b, QPointF c, QPointF d) {
        QPainterPath path(a);
        path.cubicTo(b, c, d);
        painter.drawPath(path);
    };
    switch (glyph) {
        case Glyph::select:
            return line({{6, 3}, {6, 19}, {10, 15}, {13, 21}, {15.5, 20}, {13, 14}, {18, 14}, {6, 3}});
        case Glyph::actor:
            painter.drawEllipse(QPointF(10, 5), 2.5, 2.5);
            line({{6, 21}, {10, 14}, {10, 8}, {10, 14}, {14, 21}});
            line({{4.5, 13}, {10, 9}, {15, 13}});
            return line({{16.5, 5}, {21.5, 5}, {19, 5}, {19, 2.5}, {19, 7.5}});
        case Glyph::crowd:
            for (const QPointF& head : {QPointF(5, 7), QPointF(19, 7), QPointF(12, 11)}) {
                painter.drawEllipse(head, 2.2, 2.2);
                line({head + QPointF(-3, 9), head + QPointF(-2, 5), head + QPointF(2, 5),
                      head + QPointF(3, 9)});
            }
            return;
        case Glyph::room: return line({{9, 20}, {3, 20}, {3, 4}, {21, 4}, {21, 20}, {16, 20}, {12, 15}});
        case Glyph::prop:
            line({{12, 21}, {4, 17}, {4, 7}, {12, 3}, {20, 7}, {20, 17}, {12, 21}, {12, 11}});
            return line({{4, 7}, {12, 11}, {20, 7}});
        case Glyph::motion:
            curve({3, 19}, {16, 22}, {6, 5}, {20, 6});
            return line({{16.5, 2.5}, {20.5, 6}, {16.5, 9.5}});
        case Glyph::cue:
            painter.drawEllipse(QPointF(4.5, 17), 2.2, 2.2);
            painter.drawEllipse(QPointF(19.5, 17), 2.2, 2.2);
            painter.setPen(QPen(painter.pen().color(), 1.7, Qt::DotLine, Qt::RoundCap));
            return curve({5, 13}, {7, 3}, {17, 3}, {19, 13});
        case Glyph::air: curve({4, 20}, {7, -1}, {17, -1}, {20, 20}); return line({{2, 20}, {22, 20}});
        case Glyph::redraw:
            curve({3, 18}, {8, 18}, {7, 6}, {12, 6});
            curve({12, 6}, {17, 6}, {16, 18}, {21, 18});
            painter.setPen(QPen(painter.pen().color(), 1.7, Qt::DotLine, Qt::RoundCap));
            return line({{8.5, 18}, {16, 18}});
        case Glyph::eraser:
            line({{20, 20}, {8, 20}, {3, 15}, {14, 4}, {21, 11}, {12, 20}});
            return line({{8, 10}, {15, 17}});
        case Glyph::pose:
            painter.drawEllipse(QPointF(9, 5.5), 2.5, 2.5);
            line({{5, 21}, {9, 14.5}, {9, 8.5}, {9, 14.5}, {13, 21}});
            line({{3.5, 14}, {9, 10}, {14, 11}, {17, 8}});
            return solid({{19, 3.5}, {21.5, 6}, {19, 8.5}, {16.5, 6}});
        case Glyph::camera:
            painter.drawRoundedRect(QRectF(2.5, 7, 13, 11), 2, 2);
            return line({{15.5, 11}, {21.5, 8}, {21.5, 17}, {15.5, 14}});
        case Glyph::eye:
            for (const double y : {3.5, 20.5}) curve({2.5, 12}, {7, y}, {17, y}, {21.5, 12});
            return painter.drawEllipse(QPointF(12, 12), 2.8, 2.8);
        case Glyph::loop:
            painter.drawArc(QRectF(4, 4, 16, 16), 40 * 16, 305 * 16);
            return line({{19, 2.5}, {19, 7.5}, {14, 7.5}});
        case Glyph::erase:
            line({{4, 7}, {20, 7}, {15, 7}, {14, 4}, {10, 4}, {9, 7}});
            return line({{6, 7}, {7, 20}, {17, 20}, {18, 7}});
        case Glyph::redo: painter.setTransform(QTransform(-1, 0, 0, 1, 24, 0), true); [[fallthrough]];
        case Glyph::undo:
            curve({5, 9}, {24, 5}, {22, 21}, {9, 19});
            return line({{9, 4}, {4.5, 9}, {10, 12.5}});
        case Glyph::frame:
            for (int corner = 0; corner < 4; ++corner) {
                line({{4, 9}, {4, 4}, {9, 4}});
                painter.setTransform(QTransform(0, 1, -1, 0, 24, 0), true);
            }
            return;
        case Glyph::play: return solid({{8, 5}, {19, 12}, {8, 19}});
        case Glyph::pause:
            solid({{7, 5}, {9.5, 5}, {9.5, 19}, {7, 19}});
            return solid({{14.5, 5}, {17, 5}, {17, 19}, {14.5, 19}});
        case Glyph::rewind: line({{6, 6}, {6, 18}}); return solid({{18, 6}, {9, 12}, {18, 18}});
    }
}

}  // namespace

QIcon icon_of(Glyph glyph) {
    return painted([&](QPainter& painter) { draw_glyph(painter, glyph); });
}

QIcon dot_icon(const QColor& color) {
    return painted([&](QPainter& painter) {
        painter.setPen(QPen(color.darker(125), 1));
        painter.setBrush(color);
        painter.drawEllipse(QPointF(12, 12), 7, 7);
    });
}

}  // namespace cueline::studio
