#include "app/studio/menus/small_pictures.h"

#include <QPainter>
#include <QPainterPath>

#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {
namespace {

using scene::Vec2;

constexpr QColor sketch_ink(0xe0, 0x6a, 0x3c);
constexpr QColor sketch_grey(0x9a, 0x9c, 0xa2);
constexpr QColor sketch_blue(0x3a, 0x86, 0xc8);

QPen round_pen(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine) {
    return {color, width, style, Qt::RoundCap, Qt::RoundJoin};
}

QPolygonF polygon_of(std::span<const Vec2> points) {
    QPolygonF polygon;
    for (const Vec2& point : points) polygon << QPointF(point.x(), point.y());
    return polygon;
}

template <class Draw>
QImage drawn_on_paper(const QSize& size, double pixel_ratio, Draw draw) {
    QImage picture(size * pixel_ratio, QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixel_ratio);
    picture.fill(color_of(view::palette::paper));
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter);
    painter.end();
    return picture;
}

/// Has `shown`, with y up, fill the middle of `room`. Returns how much of it a pixel then is.
double fit_into(QPainter& painter, const Eigen::AlignedBox2d& shown, const QRectF& room) {
    const double pixel =
        std::max({shown.sizes().x() / room.width(), shown.sizes().y() / room.height(), 1e-12});
    painter.translate(room.center());
    painter.scale(1 / pixel, -1 / pixel);
    painter.translate(-shown.center().x(), -shown.center().y());
    return pixel;
}

void draw_person(QPainter& painter, const Vignette::Person& person) {
    namespace joint = motionlib::joint;
    const QColor color = person.is_the_actor ? QColor(0x4a, 0x56, 0x68) : QColor(0xb4, 0xb6, 0xbb);
    const auto at = [&](int number) { return QPointF(person.joints[number].x(), person.joints[number].y()); };
    const auto draw_limbs = [&](motionlib::Side side, const QColor& shade) {
        for (const auto& [first, last] :
             {std::pair(joint::left_up_leg, joint::left_toe), {joint::left_arm, joint::left_hand_end}}) {
            const QPolygonF limb =
                polygon_of(std::span(person.joints).subspan(on_side(side, first), last - first + 1));
            const double width = first == joint::left_arm ? 0.075 : 0.1;
            // An edge of paper keeps an arm clear of the trunk behind it.
            painter.setPen(round_pen(color_of(view::palette::paper), width + 0.035));
            if (first == joint::left_arm) painter.drawPolyline(limb.mid(1));
            painter.setPen(round_pen(shade, width));
            painter.drawPolyline(limb);
        }
    };
    const motionlib::Side nearer = person.has_the_left_nearer ? motionlib::left : motionlib::right;
    const QColor trunk = color.lighter(person.is_the_actor ? 165 : 112);
    painter.setPen(round_pen(trunk, 0.09));
    painter.setBrush(trunk);
    painter.drawPolygon(QPolygonF(
        {at(joint::left_arm), at(joint::right_arm), at(joint::right_up_leg), at(joint::left_up_leg)}));
    painter.drawLine(at(joint::spine2), at(joint::head));
    painter.drawEllipse((at(joint::head) + at(joint::head_end)) / 2, 0.065, 0.075);
    painter.setPen(round_pen(trunk, 0.19));
    painter.drawPolyline(polygon_of(std::span(person.joints).subspan(joint::hips, joint::spine2 + 1)));
    draw_limbs(opposite(nearer), color.lighter(person.is_the_actor ? 125 : 105));
    draw_limbs(nearer, color);
}

/// On a head of radius 1.
void draw_face(QPainter& painter, const scene::Face& face) {
    using enum scene::Feature;
    const QColor line = color_of(view::palette::pencil);
    painter.setPen(round_pen(sketch_grey, 0.06));
    painter.setBrush(QColor(0xff, int(0xf4 - 40 * face[blush]), int(0xe4 - 40 * face[blush])));
    painter.drawEllipse(QPointF(), 0.92, 1);
    painter.setPen(round_pen(line, 0.07));
    painter.setBrush(line);
    const double lids =
        std::clamp(1 + 0.7 * face[wide] - face[blink] - 0.7 * face[heavy] - 0.4 * face[squint], 0.0, 2.0);
    for (const double side : {-1.0, 1.0}) {
        painter.drawEllipse(QPointF(0.35 * side, 0.12), 0.07, 0.075 * lids);
        const double brow = 0.38 + 0.16 * face[brow_raise];
        const double slant = 0.14 * (face[brow_worry] - face[brow_knit]);
        painter.drawLine(QPointF(0.18 * side, brow + slant), QPointF(0.52 * side, brow - 0.4 * slant));
    }
    const double curl = 0.17 * (face[smile] - face[frown] - 0.4 * face[grimace] - 0.4 * face[snarl]);
    const double opening = 0.4 * face[gape] + 0.2 * std::max({face[grin], face[snarl], face[grimace]});
    const double half_width = 0.34 - 0.17 * face[gape];
    const QPointF left(-half_width, -0.42 + curl / 2);
    const QPointF right(half_width, left.y() + 0.14 * face[smirk]);
    QPainterPath mouth(left);
    mouth.quadTo({0, -0.42 - 1.5 * curl + opening}, right);
    mouth.quadTo({0, -0.42 - 1.5 * curl - opening}, left);
    painter.setBrush(Qt::white);
    painter.drawPath(mouth);
}

/// 1.75 m tall.
void draw_stick_figure(QPainter& painter, double x) {
    painter.drawEllipse(QPointF(x, 1.6), 0.15, 0.15);
    painter.drawPolyline(QPolygonF({{x - 0.14, 0}, {x, 0.9}, {x, 1.44}, {x, 0.9}, {x + 0.14, 0}}));
    painter.drawPolyline(QPolygonF({{x - 0.27, 0.9}, {x - 0.18, 1.33}, {x + 0.18, 1.33}, {x + 0.27, 0.9}}));
}

/// With a dot at its start, and an arrowhead at its end.
void draw_arrow(QPainter& painter, std::span<const Vec2> through, const QPen& pen) {
    std::vector<scene::Vec3> points;
    for (const Vec2& point : through) points.emplace_back(point.x(), point.y(), 0);
    const scene::Curve curve = scene::Curve::fit(points);
    const auto flat = [](const scene::Vec3& point) { return QPointF(point.x(), point.y()); };
    QPolygonF line;
    for (const scene::Vec3& point : curve.points()) line << flat(point);
    painter.setPen(pen);
    painter.drawPolyline(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawEllipse(line.front(), 0.07, 0.07);
    if (curve.length() < 0.5) return;
    const QPointF on = 0.11 * flat(curve.direction(1, 0.1));
    const QPointF aside(-0.9 * on.y(), 0.9 * on.x());
    painter.drawPolygon(QPolygonF({line.back() + on, line.back() - on + aside, line.back() - on - aside}));
}

}  // namespace

QImage picture_of(const Vignette& vignette, double pixel_ratio) {
    return drawn_on_paper(action_picture_size, pixel_ratio, [&](QPainter& painter) {
        const QRectF room = QRectF({}, action_picture_size).adjusted(7, 7, -7, -6);
        if (vignette.face) {
            fit_into(painter, {Vec2(-1.1, -1.1), Vec2(1.1, 1.1)}, room);
            return draw_face(painter, *vignette.face);
        }
        const double pixel = fit_into(painter, vignette.frame, room);
        painter.setPen(Qt::NoPen);
        for (const auto& [facet, color] : vignette.facets) {
            painter.setBrush(color_of(blend(color, view::palette::paper, 0.45)));
            painter.drawPolygon(polygon_of(facet));
        }
        painter.setPen(round_pen(sketch_ink, 1.5 * pixel));
        painter.drawPolyline(polygon_of(vignette.trail));
        for (const Vignette::Person& person : vignette.people) draw_person(painter, person);
    });
}

QImage picture_of(const GuideEntry& entry, double pixel_ratio) {
    return drawn_on_paper(stroke_picture_size, pixel_ratio, [&](QPainter& painter) {
        const double pixel =
            fit_into(painter, {Vec2(-0.9, -0.25), Vec2(2.8, 2)}, QRectF({}, stroke_picture_size));
        painter.setPen(round_pen(sketch_grey, 2.2 * pixel));
        draw_stick_figure(painter, 0);
        if (entry.partner) draw_stick_figure(painter, *entry.partner);
        if (entry.prop) {
            const double half = entry.prop->y() > 0.6 ? 0.1 : 0.24;
            const double base = half < 0.2 ? entry.prop->y() - half : 0;
            painter.drawRect(QRectF(entry.prop->x() - half, base, 2 * half, 2 * half));
        }
        if (entry.camera) {
            const QPolygonF camera({{0.2, 0},
                                    {0, 0.16},
                                    {0, -0.16},
                                    {0.2, 0},
                                    {0.2, 0.16},
                                    {0.6, 0.16},
                                    {0.6, -0.16},
                                    {0.2, -0.16}});
            painter.drawPolygon(camera.translated(entry.camera->x(), entry.camera->y()));
        }
        const std::vector<Vec2>& ink = entry.shown.ink;
        if (ink.empty()) return;
        QPen pen = round_pen(sketch_ink, 2.2 * pixel);
        painter.setPen(pen);
        for (int tick = 0; tick < entry.ticks; ++tick)
            painter.drawLine(QLineF(1, -0.18, 1.18, 0.2).translated(0.22 * tick, 0));
        if (entry.joins_curves) {
            draw_arrow(painter, std::array{Vec2(0, 0), ink.front()}, pen);
            draw_arrow(painter, std::array{ink.back(), Vec2(2.6, 0.1)}, round_pen(sketch_blue, 2.2 * pixel));
            pen = round_pen(color_of(view::palette::cue), 1.8 * pixel, Qt::DashLine);
        }
        draw_arrow(painter, ink, pen);
    });
}

QImage picture_of(std::span<const scene::Doodle> drawings, double pixel_ratio) {
    return drawn_on_paper(stroke_picture_size, pixel_ratio, [&](QPainter& painter) {
        const int count = std::min(int(drawings.size()), 3);
        const double width = double(stroke_picture_size.width()) / count;
        for (int i = 0; i < count; ++i) {
            Eigen::AlignedBox2d box;
            for (const Vec2& point : drawings[i]) box.extend(point);
            Vignette::Line unit;
            for (const Vec2& point : drawings[i])
                unit.emplace_back((point - box.min()) / box.sizes().maxCoeff());
            painter.save();
            const double pixel =
                fit_into(painter, {Vec2::Zero(), Vec2(box.sizes() / box.sizes().maxCoeff())},
                         {i * width + 8, 16, width - 16, stroke_picture_size.height() - 32.0});
            painter.setPen(round_pen(sketch_ink, 2.2 * pixel));
            painter.drawPolyline(polygon_of(unit));
            painter.restore();
        }
    });
}

}  // namespace cueline::studio
