#include "app/render/panel_picture.h"

#include <QPainterPath>

#include "app/view/staging.h"

namespace cueline::render {
namespace {

using director::Happening;
using scene::Vec3;

constexpr double usual_width = 260;  // of a picture, for which the sizes of its marks are given
constexpr double arrow_reach = 2.5;  // seconds of a journey that its arrow shows

double arrow_end(const Happening& journey, double pictured) {
    return std::min(journey.end, pictured + arrow_reach);
}

std::vector<Vec3> outline_of_beat(const director::Performance& performance, const director::Beat& beat) {
    const scene::Stage& stage = performance.stage;
    std::vector<Vec3> outline;
    const auto add = [&](scene::ActorId actor, double time) {
        std::ranges::copy(view::joint_places(performance.take, actor, time), std::back_inserter(outline));
    };
    for (const Happening& each : beat.happenings) {
        add(each.actor, beat.pictured);
        if (each.sort == Happening::Sort::journey) add(each.actor, arrow_end(each, beat.pictured));
        const std::string target =
            each.step != nullptr && each.sort == Happening::Sort::deed ? each.step->target.value_or("") : "";
        if (const auto prop = stage[each.actor].prop ? stage[each.actor].prop : stage.set.find_prop(target)) {
            const scene::Block block = stage[*prop].bounds(performance.take.prop(*prop, beat.pictured));
            for (const double x : {-0.5, 0.5}) {
                for (const double z : {-0.5, 0.5})
                    outline.push_back(block.base.to_world(block.size.cwiseProduct(Vec3(x, 0.5, z))));
            }
        }
        for (const scene::ActorId other : stage.actor_ids()) {
            const Vec3 hips = performance.take.hips(other, beat.pictured);
            const bool is_listening = each.sort == Happening::Sort::line && !stage[other].is_extra() &&
                                      (hips - performance.take.hips(each.actor, beat.pictured)).norm() < 3;
            if (!performance.take.presence(other).at(beat.pictured)) continue;
            if (stage[other].id == target || is_listening) add(other, beat.pictured);
            if (stage[other].leader == each.actor)
                outline.insert(outline.end(), {hips - Vec3::UnitY(), hips + Vec3::UnitY()});
        }
    }
    return outline;
}

class ArrowDrawer {
public:
    /// The painter's origin is at the picture's corner.
    ArrowDrawer(QPainter& painter, const QSizeF& size, const view::Camera& camera)
        : painter_(painter), frame_({}, size), camera_(camera) {}

    void draw_action(const director::Performance& performance, const director::Beat& beat) const {
        for (const scene::PropId prop : beat.moved_props)
            draw({performance.take.prop(prop, beat.start).mark.at,
                  performance.take.prop(prop, beat.end).mark.at},
                 graphite, 1.6);
        for (const Happening& each : beat.happenings) {
            if (each.step == nullptr || beat.pictured < each.start || beat.pictured > each.end) continue;
            const QColor color = color_of(performance.stage[each.actor].color).darker(115);
            const auto motion =
                std::ranges::find(performance.tree.motions, each.step->node, &grammar::Motion::node);
            const bool was_drawn = motion != performance.tree.motions.end() && !each.step->is_inserted();
            if (each.sort == Happening::Sort::journey) {
                std::vector<Vec3> trail =
                    view::trail_of(performance, each.actor, beat.pictured, arrow_end(each, beat.pictured));
                // Where the picture has no floor, the arrow is at the waist.
                const bool shows_feet =
                    camera_.project(scene::Curve(trail).at(0.3)).y() < 0.97 * camera_.size.y();
                for (Vec3& place : trail)
                    place.y() += shows_feet ? 0 : 0.6 * performance.stage[each.actor].height;
                draw(trail, color, 2.6);
            } else if (was_drawn &&
                       (motion->flies ||
                        (!motion->travels && !motion->prop && !motion->is_bare && !each.step->target &&
                         performance.generator_of(*each.step) != scene::Generator::tumble))) {
                draw(motion->curve.points(), color, 1.6);
            }
        }
    }

    /// As boards have them: a frame within the frame for a move in or out, and an arrow at the edge for the
    /// rest.
    void draw_move(const director::CameraMove& move) const {
        const double nearer = move.travel.z() != 0 ? move.travel.z() : move.zoom;
        const QPointF across(sign_of(move.travel.x() + move.turn.x()),
                             -sign_of(move.travel.y() + move.turn.y()));
        if (nearer != 0) {
            painter_.setPen(QPen(camera_red, 0.9, Qt::DashLine));
            painter_.drawRect(QRectF(at({-0.62, -0.62}), at({0.62, 0.62})));
            for (const QPointF& corner : {QPointF(-1, -1), QPointF(1, -1), QPointF(1, 1), QPointF(-1, 1)}) {
                const QPointF outer = at(0.95 * corner);
                const QPointF inner = at(0.65 * corner);
                draw_arrow(painter_, nearer > 0 ? QPolygonF({outer, inner}) : QPolygonF({inner, outer}),
                           camera_red, 2);
            }
        }
        if (!across.isNull()) {
            const QPointF tip = at(0.92 * across);
            draw_arrow(painter_, QPolygonF({tip - 48 * across / QLineF({}, across).length(), tip}),
                       camera_red, 4.2);
        }
        if (move.roll != 0) {
            QPolygonF arc;
            for (int i = -8; i <= 8; ++i) {
                const double angle = 0.07 * i * sign_of(move.roll);
                arc << frame_.center() + 0.4 * frame_.height() * QPointF(std::sin(angle), -std::cos(angle));
            }
            draw_arrow(painter_, arc, camera_red, 2.6);
        }
    }

    void draw_tag(const QString& text) const {
        const QRectF tag(frame_.center().x() - 28, 0, 56, 10);
        painter_.fillRect(tag, camera_red);
        write_line(painter_, tag, text, font_of(6, true), Qt::white, Qt::AlignHCenter);
    }

private:
    static double sign_of(double amount) { return amount > 0 ? 1 : amount < 0 ? -1 : 0; }

    /// From -1 to 1 each way.
    QPointF at(const QPointF& place) const {
        return frame_.center() + QPointF(place.x() * frame_.width(), place.y() * frame_.height()) / 2;
    }

    void draw(const std::vector<Vec3>& places, const QColor& color, double width) const {
        QPolygonF points;
        for (const Vec3& place : scene::Curve(places).samples(0.04)) {
            const scene::Vec2 pixel = camera_.project(place) * frame_.width() / camera_.size.x();
            // An arrow that leaves the picture ends at its edge, where its head can be seen.
            if (frame_.adjusted(3, 3, -3, -3).contains(pixel.x(), pixel.y()))
                points << QPointF(pixel.x(), pixel.y());
            else if (!points.empty())
                break;
        }
        draw_arrow(painter_, points, color, width);
    }

    QPainter& painter_;
    QRectF frame_;
    const view::Camera& camera_;
};

}  // namespace

view::Exposure exposure_of(const Reel& reel, const director::Beat& beat, const Size& size) {
    view::Exposure exposure = reel.crew.at(beat.pictured, size);
    if (beat.cut != nullptr || reel.call.actor) return exposure;
    if (const std::vector<Vec3> outline = outline_of_beat(reel.performance(), beat); !outline.empty())
        exposure.camera.frame(outline, 0.72);
    return exposure;
}

void draw_arrows(QPainter& painter, const QRectF& frame, const director::Performance& performance,
                 const director::Beat& beat, const view::Camera& camera) {
    const double scale = std::max(frame.width(), frame.height()) / usual_width;
    painter.save();
    painter.setClipRect(frame);
    painter.translate(frame.topLeft());
    painter.scale(scale, scale);
    const ArrowDrawer drawer(painter, frame.size() / scale, camera);
    drawer.draw_action(performance, beat);
    if (beat.move) drawer.draw_move(*beat.move);
    if (beat.move || beat.ends_a_move) drawer.draw_tag(beat.move ? "FIRST FRAME" : "LAST FRAME");
    painter.restore();
}

}  // namespace cueline::render
