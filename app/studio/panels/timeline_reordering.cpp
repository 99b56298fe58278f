// The drags that rearrange a scene: a beat past another, and time in or out on the ruler.
#include "app/studio/editing/reordering.h"
#include "app/studio/menus/time_menu.h"
#include "app/studio/panels/time_painting.h"
#include "app/studio/panels/timeline.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {

std::optional<std::size_t> Timeline::landing_of(const Drag& drag) const {
    if (!drag.row || !drag.snaps ||
        layout_.lane_at(drag.to.y()).value_or(drag.block->lane) != drag.block->lane || is_a_tie(drag))
        return std::nullopt;
    return landing_place(*drag.row, layout_.time_at(drag.to.x()),
                         (drag.to.x() - drag.from.x()) / layout_.pixels_a_second);
}

void Timeline::paint_landing(QPainter& painter, const Drag& drag, std::size_t place) const {
    const BeatRow& row = *drag.row;
    const std::vector<Beat> beats = in_new_order(row, place);
    const std::size_t first = std::min(row.held, place);
    const std::size_t last = std::max(row.held, place);
    const std::size_t lane = drag.block->lane;
    const auto box_of = [&](const Beat& beat) {
        return layout_.box_of(
            Block{.lane = lane, .row = drag.block->row, .start = beat.start, .end = beat.end});
    };
    painter.setClipRect(QRectF(QPointF(TimeLayout::header, TimeLayout::ruler), viewport()->size()));
    painter.fillRect(QRectF(QPointF(box_of(beats[first]).left(), layout_.top_of(lane) + 1),
                            QPointF(box_of(beats[last]).right(), layout_.top_of(lane + 1))),
                     QColor(255, 255, 255, 225));
    for (std::size_t i = first; i <= last; ++i) {
        const QRectF box = box_of(beats[i]).adjusted(0.5, 0.5, -1, -0.5);
        painter.setPen(QPen(color_of(view::palette::pencil), 1.2, i == place ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(i == place ? QColor(255, 218, 112) : QColor(Qt::white));
        painter.drawRoundedRect(box, 3.5, 3.5);
        painter.drawText(box.adjusted(6, 0, -3, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         text_of(beats[i].label));
    }
    painter.setClipping(false);
    const QString passed =
        painter.fontMetrics().elidedText(text_of(row.beats[place].label), Qt::ElideRight, 200);
    paint_tag(painter, viewport()->size(), drag.to,
              (place > row.held ? tr("after %1") : tr("before %1")).arg(passed));
}

void Timeline::carry_out_landing(const Drag& drag, std::size_t place) {
    const Document::State before = shown_;
    Reordered result;
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        result = move_beat(scene, *before.performance, *drag.row, place, rehearsal_with(document_.assets()));
    };
    if (!document_.edit(tr("Reorder"), change)) return;
    document_.select(result.id);
    if (!result.note.empty()) Q_EMIT document_.noted(text_of(result.note));
}

std::pair<double, double> Timeline::time_change_of(const Drag& drag) const {
    constexpr double pull = 6;  // pixels
    double time = std::max(0.0, layout_.time_at(drag.from.x()));
    double nearest = pull;
    const auto offer = [&](double edge) {
        const double gap = std::abs(layout_.x_of(edge) - drag.from.x());
        if (gap < nearest) nearest = gap, time = edge;
    };
    offer(playback_.time());
    for (const Block& block : layout_.lanes.blocks) offer(block.start);
    const double tenths = std::round(10 * (drag.to.x() - drag.from.x()) / layout_.pixels_a_second);
    return {time, std::max(tenths / 10, -time)};
}

void Timeline::paint_time_change(QPainter& painter, const Drag& drag) const {
    const auto [time, seconds] = time_change_of(drag);
    const QRectF band =
        QRectF(QPointF(layout_.x_of(time), 0), QPointF(layout_.x_of(time + seconds), viewport()->height()))
            .normalized();
    QColor color = color_of(seconds < 0 ? view::palette::conflict : view::palette::highlight);
    color.setAlpha(70);
    painter.fillRect(band, color);
    painter.setPen(QPen(color_of(view::palette::pencil), 1.2, Qt::DashLine));
    painter.drawLines(
        {QLineF(band.topLeft(), band.bottomLeft()), QLineF(band.topRight(), band.bottomRight())});
    paint_tag(painter, viewport()->size(), drag.to,
              (seconds < 0 ? tr("remove %1 s") : tr("insert %1 s")).arg(std::abs(seconds), 0, 'f', 1));
}

void Timeline::carry_out_time_change(const Drag& drag) {
    const auto [time, seconds] = time_change_of(drag);
    if (seconds != 0) change_time(document_, std::min(time, time + seconds), seconds);
}

}  // namespace cueline::studio
