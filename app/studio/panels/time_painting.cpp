#include "app/studio/panels/time_painting.h"

#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

namespace palette = view::palette;

constexpr scene::Color white{0xff, 0xff, 0xff};
const QColor rule(0xe8, 0xe6, 0xe2);
const QColor quiet(0x77, 0x79, 0x7f);
const QColor margin(0xf6, 0xf5, 0xf3);

/// 1, 2 or 5 times a power of ten, and far enough apart to be labelled.
double seconds_between_marks(const TimeLayout& layout) {
    const double least = 56 / layout.pixels_a_second;
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double each : {1, 2, 5}) {
        if (each * decade >= least) return each * decade;
    }
    return 10 * decade;
}

template <class Visit>
void each_mark(const TimeLayout& layout, double width, Visit visit) {
    const double gap = seconds_between_marks(layout);
    for (double i = std::max(0.0, std::ceil(layout.time_at(TimeLayout::header) / gap));
         layout.x_of(i * gap) < width; ++i)
        visit(i * gap, std::round(layout.x_of(i * gap)) + 0.5);
}

/// What was drawn is solid, what was told is pale, what is said is a white bubble, and what was inserted is
/// dashed, as it is in the view. A mood is a band of its own colour.
void paint_block(QPainter& painter, const Block& block, QRectF box, scene::Color color, bool selected) {
    using enum Block::Kind;
    color = block.problem.empty() ? block.color.value_or(color) : palette::conflict;
    const bool is_solid = block.kind == drawn || block.kind == shot || !block.problem.empty();
    const scene::Color dark = blend(color, palette::pencil, 0.45);
    box.adjust(0.5, 0.5, box.width() > 4 ? -1 : 0, -0.5);
    painter.setBrush(color_of(is_solid ? blend(color, palette::pencil, 0.08)
                                       : blend(color, white,
                                               block.kind == told       ? 0.6
                                               : block.kind == mood     ? 0.75
                                               : block.kind == inserted ? 0.88
                                                                        : 1)));
    painter.setPen(
        selected ? QPen(color_of(palette::pencil), 1.8, block.kind == inserted ? Qt::DashLine : Qt::SolidLine)
        : is_solid || block.kind == told || block.kind == mood
            ? QPen(Qt::NoPen)
            : QPen(color_of(color), 1.1, block.kind == inserted ? Qt::DashLine : Qt::SolidLine));
    if (box.width() < 14 && !selected && !is_solid) {
        // Too small to be told apart, and outlines would only be noise.
        painter.setPen(Qt::NoPen);
        painter.setBrush(color_of(blend(color, white, block.kind == inserted ? 0.75 : 0.5)));
    }
    const double radius = block.kind == spoken ? box.height() / 2 : block.kind == mood ? 0 : 3.5;
    painter.drawRoundedRect(box, radius, radius);

    box.setLeft(std::max(box.left(), TimeLayout::header));
    box.adjust(6, 0, -3, 0);
    if (box.width() < 14) return;
    const QString label = block.kind == spoken ? "“" + text_of(block.label).simplified() + "”"
                                               : (block.kind == inserted ? "+ " : "") + text_of(block.label);
    // What does not fit fades out, since an ellipsis would take most of a short block.
    QColor ink = color_of(is_solid ? white : dark);
    QLinearGradient fade(box.right() - 14, 0, box.right(), 0);
    fade.setColorAt(0, ink);
    if (painter.fontMetrics().horizontalAdvance(label) > box.width()) ink.setAlpha(0);
    fade.setColorAt(1, ink);
    painter.setPen(QPen(fade, 1));
    painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine, label);
}

/// A notch in the top of its block, which leaves the label whole.
void paint_moment(QPainter& painter, const TimeLayout& layout, const MomentMark& moment) {
    const QRectF box = layout.box_of(layout.lanes.blocks[moment.block]);
    if (box.width() < 14) return;
    painter.setPen(QPen(color_of(palette::pencil), 0.8));
    painter.setBrush(Qt::white);
    const QPointF at = layout.place_of(moment);
    painter.drawPolygon(QPolygonF({at + QPointF(-3.5, -1.5), at + QPointF(3.5, -1.5), at + QPointF(0, 4.5)}));
}

void paint_absence(QPainter& painter, const QRectF& all, const TimeLayout& layout, const Absence& absence) {
    const QRectF box = layout.box_of(absence) & all;
    painter.fillRect(box, margin);
    painter.fillRect(box, QBrush(QColor(0xd4, 0xd2, 0xcd), Qt::BDiagPattern));
    const bool is_before = absence.passage == Passage::entrance;
    const QString word = absence.time == HUGE_VAL ? QObject::tr("never enters")
                         : is_before              ? QObject::tr("enters")
                                                  : QObject::tr("leaves");
    const QRectF room(box.left() + 12, layout.top_of(absence.lane) + TimeLayout::padding, box.width() - 24,
                      TimeLayout::row);
    if (painter.fontMetrics().horizontalAdvance(word) < room.width()) {
        const int flags = Qt::AlignVCenter | (is_before ? Qt::AlignRight : Qt::AlignLeft);
        painter.fillRect(painter.boundingRect(room, flags, word).adjusted(-3, 0, 3, 0), margin);
        painter.setPen(quiet);
        painter.drawText(room, flags, word);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(quiet);
    if (absence.can_move) painter.drawRoundedRect(layout.grip_of(absence).adjusted(0.5, 0, -0.5, 0), 2, 2);
}

}  // namespace

void paint_cue(QPainter& painter, const QPointF& from, const QPointF& to, bool is_after, const QPen& pen) {
    const QPainterPath path = arc_between(from, to);
    painter.strokePath(path, QPen(QColor(255, 255, 255, 200), pen.widthF() + 2));
    painter.strokePath(path, pen);
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(pen.color());
    painter.drawEllipse(from, 3.4, 3.4);
    if (!is_after) painter.drawEllipse(to, 3.4, 3.4);
    // "Together" has a dot at each end, with its head short of the second.
    const QPointF back = QLineF(QPointF(), path.pointAtPercent(0.85) - to).unitVector().p2();
    const QPointF tip = to + (is_after ? -2 : 2.5) * back;
    const QPointF aside(-4.5 * back.y(), 4.5 * back.x());
    painter.drawPolygon(QPolygonF({tip, tip + 8.5 * back + aside, tip + 8.5 * back - aside}));
}

void paint_lanes(QPainter& painter, const QSizeF& size, const TimeLayout& layout,
                 const std::vector<std::string>& selection) {
    const auto is_selected = [&](const std::string& id) { return std::ranges::count(selection, id) > 0; };
    const QRectF all(QPointF(), size);
    painter.fillRect(all, Qt::white);
    painter.setPen(rule);
    each_mark(layout, size.width(),
              [&](double, double x) { painter.drawLine(QPointF(x, 0), QPointF(x, size.height())); });
    for (std::size_t lane = 1; lane < layout.tops.size(); ++lane)
        painter.drawLine(QPointF(0, layout.top_of(lane) + 0.5),
                         QPointF(size.width(), layout.top_of(lane) + 0.5));
    const bool has_shots =
        !layout.lanes.blocks.empty() && layout.lanes.blocks.front().kind == Block::Kind::shot;
    const double first_cut = has_shots ? layout.x_of(layout.lanes.blocks.front().start) : size.width();
    painter.setPen(QColor(0xa8, 0xa8, 0xac));
    if (first_cut > layout.x_of(0) + 6) {
        painter.drawText(
            QRectF(QPointF(layout.x_of(0) + 6, layout.top_of(0)), QPointF(first_cut, layout.top_of(1))),
            Qt::AlignVCenter,
            has_shots ? QObject::tr("framed automatically")
                      : QObject::tr("No camera yet. Renders frame the action by themselves."));
    }
    for (const Absence& absence : layout.lanes.absences) paint_absence(painter, all, layout, absence);
    for (const Block& block : layout.lanes.blocks) {
        if (const QRectF box = layout.box_of(block); box.intersects(all))
            paint_block(painter, block, box, layout.lanes.lanes[block.lane].color,
                        block.can_move && is_selected(block.id));
    }
    for (const MomentMark& moment : layout.lanes.moments) paint_moment(painter, layout, moment);
    for (const CueArrow& cue : layout.lanes.cues) {
        paint_cue(painter, layout.place_of(cue.ends[0]), layout.place_of(cue.ends[1]), cue.is_after,
                  QPen(color_of(cue.problem.empty() ? palette::cue : palette::conflict),
                       is_selected(cue.id) ? 3 : 1.5));
    }
    for (const KeyMark& key : layout.lanes.keys) {
        const QPointF at = layout.place_of(key);
        painter.setPen(QPen(color_of(palette::pencil), is_selected(key.id) ? 2.2 : 1));
        painter.setBrush(color_of(palette::highlight));
        painter.drawPolygon(QPolygonF(
            {at + QPointF(5.5, 0), at + QPointF(0, 5.5), at - QPointF(5.5, 0), at - QPointF(0, 5.5)}));
    }
}

void paint_frame(QPainter& painter, const QSizeF& size, const TimeLayout& layout,
                 const std::vector<std::string>& selection, const Playback& playback) {
    painter.fillRect(QRectF(QPointF(layout.x_of(playback.duration()), 0),
                            QPointF(std::max(size.width(), layout.x_of(playback.duration())), size.height())),
                     QColor(0, 0, 0, 10));
    painter.fillRect(QRectF(0, 0, size.width(), TimeLayout::ruler), margin);
    if (const std::optional<Playback::Range>& loop = playback.loop()) {
        const QRectF band(QPointF(layout.x_of(loop->from), 0),
                          QPointF(layout.x_of(std::min(loop->to, playback.duration())), size.height()));
        painter.fillRect(band, QColor(0xff, 0xc4, 0x1f, 22));
        painter.fillRect(band.adjusted(0, 0, 0, TimeLayout::ruler - size.height()),
                         QColor(0xff, 0xc4, 0x1f, 110));
    }
    painter.setPen(quiet);
    each_mark(layout, size.width(), [&](double time, double x) {
        painter.drawLine(QPointF(x, TimeLayout::ruler - 6), QPointF(x, TimeLayout::ruler));
        painter.drawText(QRectF(x + 4, 0, 60, TimeLayout::ruler), Qt::AlignVCenter,
                         QObject::tr("%1 s").arg(time));
    });
    const double x = layout.x_of(playback.time());
    painter.setPen(QPen(color_of(palette::pencil), 1.4));
    painter.setBrush(color_of(palette::pencil));
    painter.drawLine(QPointF(x, 8), QPointF(x, size.height()));
    painter.drawPolygon(QPolygonF({{x - 4, 3}, {x + 4, 3}, {x, 10}}));

    painter.fillRect(QRectF(0, 0, TimeLayout::header, size.height()), margin);
    painter.setClipRect(QRectF(0, TimeLayout::ruler, TimeLayout::header, size.height()));
    for (std::size_t i = 0; i < layout.lanes.lanes.size(); ++i) {
        const Lane& lane = layout.lanes.lanes[i];
        const QRectF box(0, layout.top_of(i), TimeLayout::header, TimeLayout::row + 2 * TimeLayout::padding);
        if (box.bottom() < 0 || box.top() > size.height()) continue;
        if (std::ranges::count(selection, lane.id) > 0) painter.fillRect(box, QColor(0xdd, 0xe6, 0xf4));
        painter.setPen(Qt::NoPen);
        painter.setBrush(color_of(lane.color));
        painter.drawEllipse(QPointF(14, box.center().y()), 4.5, 4.5);
        painter.setPen(color_of(palette::pencil));
        painter.drawText(box.adjusted(25, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text_of(lane.name), Qt::ElideRight, 64));
    }
    painter.setClipping(false);
}

void paint_tag(QPainter& painter, const QSizeF& size, const QPointF& at, const QString& text) {
    QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, painter.fontMetrics().height() + 4);
    box.moveTopLeft({std::min(at.x() + 12, size.width() - box.width() - 2), std::max(at.y() - 30, 1.0)});
    painter.setPen(Qt::NoPen);
    painter.setBrush(color_of(palette::pencil));
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

}  // namespace cueline::studio
