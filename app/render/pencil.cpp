#include "app/render/pencil.h"

#include <QPainterPath>

namespace cueline::render {

void write_line(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
                const QColor& color, Qt::Alignment side) {
    painter.setFont(font);
    painter.setPen(color);
    painter.drawText(box,
                     int(side | Qt::AlignAbsolute | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                     QFontMetricsF(font).elidedText(text.simplified(), Qt::ElideRight, box.width()));
}

void draw_arrow(QPainter& painter, const QPolygonF& points, const QColor& color, double width,
                Qt::PenStyle style) {
    QPainterPath whole;
    whole.addPolygon(points);
    const double head = 3.4 * width;
    if (whole.length() < 2.5 * head) return;
    const QPointF tip = points.back();
    const QPointF along = tip - whole.pointAtPercent(whole.percentAtLength(whole.length() - head));
    const QPointF back = along * head / std::max(QLineF({}, along).length(), 1e-6);
    const QPointF aside(-0.55 * back.y(), 0.55 * back.x());
    QPolygonF shaft = points;
    while (shaft.size() > 1 && QLineF(shaft.back(), tip).length() < head) shaft.pop_back();
    shaft << tip - 0.9 * back;
    for (const bool edge : {true, false}) {
        const QColor ink = edge ? QColor(Qt::white) : color;
        painter.setPen(
            QPen(ink, width + (edge ? 1.2 : 0), edge ? Qt::SolidLine : style, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(shaft);
        painter.setPen(QPen(ink, edge ? 1.4 : 0.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(ink);
        painter.drawPolygon(QPolygonF({tip, tip - back + aside, tip - back - aside}));
    }
    painter.setBrush(Qt::NoBrush);
}

}  // namespace cueline::render
