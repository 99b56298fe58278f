#include "app/studio/scrubber.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {

Scrubber::Scrubber(const Document& document, Playback& playback) : document_(document), playback_(playback) {
    setMinimumSize(200, 38);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&playback, &Playback::moved, this, [this] { update(); });
    connect(&document, &Document::selection_changed, this, [this] { update(); });
}

QRectF Scrubber::track() const {
    return QRectF(rect()).adjusted(10, 6, -fontMetrics().horizontalAdvance("000.00 / 000.00 s"), -6);
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box = track();
    const auto x_of = [&](double time) {
        return box.left() + box.width() * time / std::max(playback_.duration(), 1e-9);
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 16));
    painter.drawRoundedRect(box, 4, 4);

    const director::Performance& performance = document_.performance();
    const double lane = (box.height() - 4) / double(std::max<std::size_t>(performance.stage.cast.size(), 2));
    for (const director::Step& step : performance.steps) {
        QColor color = color_of(performance.stage.cast[step.actor].color);
        color.setAlphaF(step.source == document_.selection() ? 1 : step.because.empty() ? 0.62F : 0.3F);
        painter.setBrush(color);
        const QRectF bar(QPointF(x_of(step.start), box.top() + 2 + lane * double(step.actor)),
                         QSizeF(x_of(step.end) - x_of(step.start), lane));
        painter.drawRoundedRect(bar.adjusted(1, lane / 10, -1, -lane / 10), 3, 3);
    }

    painter.setPen(QPen(color_of(view::palette::pencil), 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(x_of(playback_.time()), 3), QPointF(x_of(playback_.time()), height() - 3));
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(rect().adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter,
                     tr("%1 / %2 s").arg(playback_.time(), 0, 'f', 2).arg(playback_.duration(), 0, 'f', 2));
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    playback_.seek((event->position().x() - track().left()) / track().width() * playback_.duration());
}

}  // namespace cueline::studio
