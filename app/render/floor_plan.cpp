#include "app/render/floor_plan.h"

#include <QPainterPath>

#include "app/render/pencil.h"
#include "app/view/staging.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::render {
namespace {

using scene::Vec3;

/// How far to bring a camera in, straight toward the middle of the action, so that it does not make the plan
/// small.
Vec3 way_in(const Eigen::AlignedBox3d& action, const Vec3& eye) {
    const Vec3 outward = scene::level(eye - action.center());
    const Vec3 room = (0.6 * action.sizes()).array() + 1.5;
    const double beyond = outward.cwiseAbs().cwiseQuotient(room).maxCoeff();
    const Vec3 way = beyond > 1 ? Vec3(outward / beyond - outward) : Vec3::Zero();
    return way.norm() > 1 ? way : Vec3::Zero();
}

/// Of a camera that was found for a frame, only where it starts.
scene::Curve move_of(const director::Performance& performance, std::size_t camera) {
    const director::StagedCamera& staged = performance.film.cameras[camera];
    return staged.framed ? scene::Curve({view::resting_viewpoint(performance, camera).eye}) : staged.move;
}

/// Those that are cut to, or all of them if there are no cuts.
std::vector<std::size_t> cameras_in_use(const director::Film& film) {
    std::vector<std::size_t> cameras;
    for (std::size_t camera = 0; camera < film.cameras.size(); ++camera) {
        if (film.cuts.empty() || std::ranges::count(film.cuts, camera, &director::Cut::camera) > 0)
            cameras.push_back(camera);
    }
    return cameras;
}

class FloorPlan {
public:
    FloorPlan(QPainter& painter, const QRectF& box, const director::Performance& performance, double from,
              double to)
        : painter_(painter),
          box_(box),
          performance_(performance),
          set_(performance.stage.set),
          from_(from),
          to_(to),
          cameras_(cameras_in_use(performance.film)) {
        Eigen::AlignedBox3d bounds(Vec3::Zero());
        const std::vector<Vec3> places = view::outline_of_action(performance, from, to);
        if (!places.empty()) bounds.setEmpty();
        for (const Vec3& place : places) bounds.extend(place);
        const Eigen::AlignedBox3d action = bounds;
        for (const std::size_t camera : cameras_) {
            const scene::Curve move = move_of(performance, camera);
            const Vec3& shift = shifts_[camera] =
                way_in(action, move.at(move.nearest(action.center()).share));
            for (const Vec3& place : move.points()) bounds.extend(place + shift);
        }
        middle_ = bounds.center();
        scale_ = std::min(box.width() / (bounds.sizes().x() + 2), box.height() / (bounds.sizes().z() + 2));
    }

    void draw() {
        painter_.setClipRect(box_);
        draw_level();
        draw_rooms();
        draw_props();
        painter_.setClipping(false);
        const std::size_t billed = performance_.stage.billed().size();
        for (std::size_t extra = billed; extra < performance_.stage.cast.size(); ++extra) draw_extra(extra);
        for (std::size_t actor = 0; actor < billed; ++actor) draw_actor(actor);
        for (const std::size_t camera : cameras_) draw_camera(camera);
        // What matters most has the first pick of places.
        for (auto name = names_.rbegin(); name != names_.rend(); ++name) draw_name(*name);
        draw_scale();
    }

private:
    struct Name {
        QPointF at;
        QString text;
        QColor color;
        bool is_bold = false;
        bool is_of_shots = false;
    };

    QPointF on_page(const Vec3& place) const {
        return box_.center() + scale_ * QPointF(place.x() - middle_.x(), place.z() - middle_.z());
    }

    void draw_block(const scene::Block& block) const {
        QPolygonF corners;
        for (const auto& [x, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
            corners << on_page(block.base.to_world({x * block.size.x() / 2, 0, z * block.size.z() / 2}));
        painter_.drawPolygon(corners);
    }

    /// A level's walls are where its triangles cross the height of a waist, on the floor that the cast starts
    /// on.
    void draw_level() const {
        const double waist =
            1 + (performance_.stage.cast.empty() ? 0 : performance_.stage.cast[0].mark.at.y());
        painter_.setPen(QPen(graphite, 1));
        for (const scene::StagedProp& prop : set_.props) {
            for (std::size_t i = 0; prop.is_terrain() && i < prop.model->fixed.size(); ++i) {
                const scene::Mesh& mesh = prop.model->fixed[i];
                for (const auto& corners : mesh.triangles) {
                    QPolygonF crossings;
                    for (int k = 0; k < 3; ++k) {
                        const Vec3 a = prop.start.mark.to_world(mesh.positions[corners[k]].cast<double>());
                        const Vec3 b =
                            prop.start.mark.to_world(mesh.positions[corners[(k + 1) % 3]].cast<double>());
                        if ((a.y() < waist) != (b.y() < waist))
                            crossings << on_page(a + (b - a) * (waist - a.y()) / (b.y() - a.y()));
                    }
                    if (crossings.size() == 2) painter_.drawPolyline(crossings);
                }
            }
        }
    }

    void draw_rooms() {
        painter_.setPen(Qt::NoPen);
        for (const scene::Room& room : set_.rooms) {
            QPolygonF outline;
            for (const scene::Vec2& corner : room.outline) outline << on_page(scene::raised(corner));
            painter_.setBrush(room.walls                               ? QColor(0xf5, 0xf2, 0xec)
                              : room.ground == scene::Ground::road     ? QColor(0xdc, 0xdd, 0xe0)
                              : room.ground == scene::Ground::pavement ? QColor(0xee, 0xed, 0xe9)
                                                                       : QColor(0xe4, 0xee, 0xd9));
            painter_.drawPolygon(outline);
            const QRectF bounds = outline.boundingRect() & box_;
            names_.push_back({{bounds.center().x(), bounds.bottom() - 24},
                              QString::fromStdString(room.name.value_or(room.id)).toUpper(),
                              faint});
        }
        painter_.setBrush(graphite);
        for (const scene::Block& wall : set_.walls) {
            if (wall.size.y() == scene::wall_height) draw_block(wall);
        }
    }

    /// What is used, and the furniture. A dressed set has too much else.
    bool is_worth_naming(scene::PropId id) const {
        const scene::StagedProp& prop = performance_.stage[id];
        const bool is_furniture = !prop.kind->is("backdrop") && std::min(prop.size.x(), prop.size.z()) > 0.4;
        return is_furniture || !performance_.take.is_still(id) ||
               std::ranges::count(performance_.steps, prop.id, &director::Step::target) > 0;
    }

    void draw_props() {
        for (std::size_t number = 0; number < set_.props.size(); ++number) {
            const scene::StagedProp& prop = set_.props[number];
            if (prop.kind->is("level") || prop.kind->pieces.empty()) continue;
            const scene::Block start = prop.bounds(performance_.take.prop(number, from_));
            const scene::Block end = prop.bounds(performance_.take.prop(number, to_));
            painter_.setPen(QPen(faint, 0.5));
            painter_.setBrush(color_of(blend(prop.color, {255, 255, 255}, 0.55)));
            draw_block(start);
            if (is_worth_naming(scene::PropId(number)))
                names_.push_back({on_page(start.base.at), text_of(scene::spoken(prop.name)), faint});
            if ((end.base.at - start.base.at).norm() < 0.1) continue;
            painter_.setPen(QPen(faint, 0.5, Qt::DashLine));
            painter_.setBrush(Qt::NoBrush);
            draw_block(end);
        }
    }

    /// Only a crowd's leader has a name and an arrow.
    void draw_extra(std::size_t extra) {
        const double radius = std::clamp(0.14 * scale_, 1.0, 5.0);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(color_of(performance_.stage.cast[extra].color));
        painter_.drawEllipse(on_page(performance_.take.hips(scene::ActorId(extra), from_)), radius, radius);
    }

    void draw_actor(std::size_t actor) {
        const scene::CastMember& member = performance_.stage.cast[actor];
        const auto [from, to] = performance_.take.presence(actor).within({from_, to_});
        if (from > to) return;
        QPolygonF path;
        for (const Vec3& place : view::trail_of(performance_, actor, from, to)) path << on_page(place);
        draw_arrow(painter_, path, color_of(member.color), 1.8);

        ik::Pose pose;
        performance_.take.sample(actor, from, pose);
        const Vec3 facing = scene::level(pose.rotations[0] * Vec3::UnitZ()).normalized();
        const double radius = std::clamp(0.17 * scale_, 3.0, 8.0);
        painter_.setPen(QPen(color_of(member.color), 2, Qt::SolidLine, Qt::RoundCap));
        painter_.drawLine(path.front(), path.front() + 1.6 * radius * QPointF(facing.x(), facing.z()));
        painter_.setPen(QPen(Qt::white, 0.8));
        painter_.setBrush(color_of(member.color));
        painter_.drawEllipse(path.front(), radius, radius);
        names_.push_back({path.front(), text_of(member.name), color_of(member.color).darker(130), true});
    }

    void draw_camera(std::size_t number) {
        const director::StagedCamera& camera = performance_.film.cameras[number];
        const director::Viewpoint view = view::resting_viewpoint(performance_, number);
        const Vec3& shift = shifts_[number];
        QPolygonF move;
        const scene::Curve way = move_of(performance_, number);
        for (const Vec3& place : way.points()) move << on_page(place + shift);
        draw_arrow(painter_, move, graphite, 1.1, Qt::DashLine);

        const scene::Mark lens{view.eye + shift, scene::yaw_of(view.target - view.eye)};
        const double reach = 26 / scale_ / std::hypot(1, view.spread);
        const QPolygonF wedge({on_page(lens.to_world({reach * view.spread, 0, reach})), on_page(lens.at),
                               on_page(lens.to_world({-reach * view.spread, 0, reach}))});
        taken_.push_back(wedge.boundingRect());
        QStringList shots;
        for (const director::Cut& cut : performance_.film.cuts) {
            if (cut.camera == number) shots << QString::number(&cut - performance_.film.cuts.data() + 1);
        }
        painter_.setPen(QPen(graphite, 0.6));
        painter_.drawPolyline(wedge);
        painter_.setBrush(graphite);
        draw_block({{lens.to_world({0, 0, -4 / scale_}), lens.facing}, Vec3(7, 0, 9) / scale_});
        if (camera.framed) return name_shot(on_page(lens.at), shots.join(", "));
        names_.push_back(
            {on_page(lens.at),
             (shots.empty() ? "" : shots.join(", ") + ": ") +
                 QString("%1, %2 mm").arg(text_of(camera.name), QString::number(camera.entry.lens, 'g', 4)) +
                 (shift.isZero() ? "" : QString(", %1 m further out").arg(shift.norm(), 0, 'f', 1)),
             graphite, true});
    }

    /// Coverage comes back to the same places, so those shots share a label.
    void name_shot(const QPointF& at, const QString& number) {
        const auto near = std::ranges::find_if(
            names_, [&](const Name& name) { return name.is_of_shots && QLineF(name.at, at).length() < 14; });
        if (near != names_.end()) return void(near->text += ", " + number);
        names_.push_back({at, number, graphite, true, true});
    }

    /// On whichever side is free. A plain name that finds none is left out.
    void draw_name(const Name& name) {
        if (!box_.contains(name.at)) return;
        painter_.setFont(font_of(name.is_bold ? 8 : 7, name.is_bold));
        QRectF box = painter_.boundingRect(QRectF(), Qt::TextSingleLine, name.text).adjusted(-1, 0, 1, 0);
        const double aside = box.width() / 2 + 11;
        for (const QPointF& offset :
             {QPointF(0, name.is_bold ? 16 : 8), QPointF(0, -16), QPointF(aside, 0), QPointF(-aside, 0)}) {
            box.moveCenter(name.at + offset);
            const bool is_free =
                std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(box); });
            if (!is_free && !(name.is_bold && offset.x() < 0)) continue;
            painter_.fillRect(box, QColor(255, 255, 255, name.is_bold ? 215 : 130));
            painter_.setPen(name.color);
            painter_.drawText(taken_.emplace_back(box), Qt::AlignCenter | Qt::TextSingleLine, name.text);
            return;
        }
    }

    void draw_scale() const {
        const double metres = std::pow(10, std::floor(std::log10(150 / scale_)));
        const QPointF start = box_.bottomLeft();
        const QPointF end = start + QPointF(metres * scale_, 0);
        painter_.setPen(QPen(graphite, 0.8));
        painter_.drawPolyline(QPolygonF({start - QPointF(0, 3), start, end, end - QPointF(0, 3)}));
        painter_.setFont(font_of(7));
        painter_.drawText(end + QPointF(5, 0), QString("%1 m").arg(metres));
    }

    QPainter& painter_;
    QRectF box_;
    const director::Performance& performance_;
    const scene::Set& set_;
    double from_;
    double to_;
    std::vector<std::size_t> cameras_;
    Vec3 middle_;
    double scale_ = 1;                    ///< points to a metre
    std::map<std::size_t, Vec3> shifts_;  ///< of each camera
    std::vector<Name> names_;
    std::vector<QRectF> taken_;
};

}  // namespace

void draw_floor_plan(QPainter& painter, const QRectF& box, const director::Performance& performance,
                     double from, double to) {
    FloorPlan(painter, box, performance, from, to).draw();
}

QString names_on_the_plan(const director::Performance& performance) {
    std::string names;
    for (const scene::CastMember& member : performance.stage.billed()) names += member.name;
    for (const scene::StagedProp& prop : performance.stage.set.props) names += prop.name;
    for (const scene::Room& room : performance.stage.set.rooms) names += room.name.value_or(room.id);
    for (const director::StagedCamera& camera : performance.film.cameras) names += camera.name;
    return text_of(names);
}

}  // namespace cueline::render
