#include "app/studio/cheat_sheet.h"

#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QShortcut>

#include "app/studio/qt_types.h"
#include "app/view/palette.h"
#include "scene/easing.h"

namespace cueline::studio {
namespace {

using scene::pi;

/// In a picture 150 by 84, with a figure standing at its left.
constexpr QPointF feet(30, 74);
constexpr QPointF hips(30, 45);
constexpr QPointF hand(41, 46);
constexpr QPointF head(30, 15);

struct Entry {
    const char* meaning;
    const char* how;
    std::function<QPointF(double)> ink;  ///< from 0 to 1
    enum Extra : std::uint8_t { none, tick, chair, box, camera, cue } extra = none;
};

QPointF line(const QPointF& from, const QPointF& to, double u, double bow = 0) {
    return from + u * (to - from) - QPointF(0, 4 * bow * u * (1 - u));
}

std::vector<Entry> entries() {
    const QPointF far(135, 74);
    return {
        {"Walk", "from the feet, along the floor", [=](double u) { return line(feet, far, u, 5); }},
        {"Run", "a tick across the path; two sprint", [=](double u) { return line(feet, far, u); },
         Entry::tick},
        {"Sneak", "a path with a fine wiggle",
         [=](double u) {
             return line(feet, far, u) + QPointF(0, 3.5 * std::sin(12 * pi * std::min(u, 0.917)));
         }},
        {"Jump", "an arch, with Shift held", [](double u) { return line(feet, {115, 74}, u, 42); }},
        {"Flip", "an arch with a loop",
         [](double u) {
             const double round = 2 * pi * scene::ease(u, 0.3, 0.7);
             return line(feet, {125, 74}, u, 38) + QPointF(20 * std::sin(round), 12 * (std::cos(round) - 1));
         }},
        {"Turn", "a loop round the body",
         [](double u) { return hips + QPointF(-24 * std::sin(5.7 * u), 4 + 8 * std::cos(5.7 * u)); }},
        {"Sit, open, climb", "a path that ends on a prop", [](double u) { return line(feet, {112, 70}, u); },
         Entry::chair},
        {"Reach, take, switch", "from a hand, to a place or a prop",
         [](double u) { return line(hand, {106, 62}, u, 18); }, Entry::box},
        {"Wave", "a zigzag from a hand",
         [](double u) { return line(hand, {62, 8}, u) + QPointF(6 * std::asin(std::sin(5 * pi * u)), 0); }},
        {"Look", "from the head, to something",
         [](double u) { return line(head + QPointF(6, 0), {112, 54}, u); }, Entry::box},
        {"Nod, shake", "a small zigzag from the head",
         [](double u) {
             return line(head + QPointF(6, 0), {70, 15}, u) +
                    QPointF(0, 4.5 * std::asin(std::sin(4 * pi * u)));
         }},
        {"Happy, sad", "a small cup or cap on the face",
         [](double u) { return line(head + QPointF(-9, 1), head + QPointF(9, 1), u, -7); }},
        {"Crouch, sit, stand", "down or up from the hips",
         [](double u) { return line(hips, {48, 68}, u, 5); }},
        {"Move a prop", "from the prop, to its new place",
         [](double u) { return line({108, 70}, {56, 76}, u, -3); }, Entry::box},
        {"Move a camera", "a curve from it; to an actor, follow",
         [](double u) { return line({122, 30}, {70, 62}, u, -14); }, Entry::camera},
        {"Cue", "cue pen: the two points are at once",
         [](double u) { return line({88, 74}, {128, 50}, u, 22); }, Entry::cue},
    };
}

void draw_ink(QPainter& painter, const std::function<QPointF(double)>& ink, const QPen& pen) {
    QPainterPath path(ink(0));
    for (int i = 1; i <= 120; ++i) path.lineTo(ink(i / 120.0));
    painter.strokePath(path, pen);
    const QPointF back = QLineF(QPointF(), ink(0.95) - ink(1)).unitVector().p2();
    const QPointF aside(-4 * back.y(), 4 * back.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawEllipse(ink(0), 2.6, 2.6);
    painter.drawPolygon(QPolygonF({ink(1) - 5 * back, ink(1) + 4 * back + aside, ink(1) + 4 * back - aside}));
}

QPixmap picture_of(const Entry& entry, double pixel_ratio) {
    QPixmap picture(QSize(150, 84) * pixel_ratio);
    picture.setDevicePixelRatio(pixel_ratio);
    picture.fill(color_of(view::palette::paper));
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(0x9a, 0x9c, 0xa2), 2.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawEllipse(head, 5.5, 5.5);
    painter.drawPolyline(QPolygonF({{24, 74}, hips, {30, 21}, hips, {36, 74}}));
    painter.drawPolyline(QPolygonF({{19, 46}, {23, 27}, {37, 27}, hand}));
    if (entry.extra == Entry::chair)
        painter.drawPolyline(QPolygonF({{116, 76}, {116, 58}, {134, 58}, {134, 36}, {134, 76}}));
    if (entry.extra == Entry::box) painter.drawRect(QRectF(113, 56, 20, 20));
    if (entry.extra == Entry::camera)
        painter.drawPolyline(QPolygonF({{122, 22},
                                        {110, 15},
                                        {110, 29},
                                        {122, 22},
                                        {122, 15},
                                        {138, 15},
                                        {138, 29},
                                        {122, 29},
                                        {122, 22}}));
    const QPen pen(QColor(0xe0, 0x6a, 0x3c), 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (entry.extra == Entry::tick)
        painter.strokePath(
            [] {
                QPainterPath tick({72, 81});
                tick.lineTo(80, 66);
                return tick;
            }(),
            pen);
    if (entry.extra == Entry::cue) {
        draw_ink(painter, [](double u) { return line(feet, {84, 74}, u); }, pen);
        draw_ink(
            painter, [](double u) { return line({128, 50}, {138, 72}, u); },
            QPen(QColor(0x3a, 0x86, 0xc8), 2.2));
    }
    draw_ink(painter, entry.ink,
             entry.extra == Entry::cue ? QPen(color_of(view::palette::cue), 1.8, Qt::DashLine) : pen);
    return picture;
}

}  // namespace

void show_cheat_sheet(QWidget& window) {
    constexpr int columns = 5;
    auto* sheet = window.findChild<QDialog*>("cheat sheet");
    if (sheet == nullptr) {
        sheet = new QDialog(&window);
        sheet->setObjectName("cheat sheet");
        sheet->setWindowTitle(QObject::tr("Strokes"));
        new QShortcut(Qt::Key_F1, sheet, [sheet] { sheet->hide(); });
        auto* grid = new QGridLayout(sheet);
        grid->setSizeConstraint(QLayout::SetFixedSize);
        grid->setHorizontalSpacing(14);
        int place = 0;
        for (const Entry& entry : entries()) {
            auto* picture = new QLabel;
            picture->setPixmap(picture_of(entry, window.devicePixelRatioF()));
            auto* words = new QLabel(
                QString("<b>%1</b><br>%2").arg(QObject::tr(entry.meaning), QObject::tr(entry.how)));
            words->setWordWrap(true);
            words->setFixedSize(150, 4 * words->fontMetrics().lineSpacing());
            words->setAlignment(Qt::AlignTop);
            grid->addWidget(picture, 2 * (place / columns), place % columns);
            grid->addWidget(words, 2 * (place / columns) + 1, place % columns);
            ++place;
        }
        grid->addWidget(
            new QLabel(QObject::tr(
                "Draw on a ghost to go on from there. Click a stroke's label for its other readings.")),
            grid->rowCount(), 0, 1, columns);
    }
    sheet->show();
    sheet->raise();
}

}  // namespace cueline::studio
