// The tools that build the set.
#include "app/studio/editing/catalogue_pieces.h"
#include "app/studio/editing/edits.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "director/load/furniture/piece_names.h"
#include "planner/objects/kinds.h"

namespace cueline::studio {
namespace {

constexpr double grid_step = 0.5;  // metres; rooms that snap to it share their walls exactly

class RoomTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr("Drag across the floor to draw a room. Rooms that touch share a wall.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        from_ = to_ = snapped(sight, pointer.pixel);
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        if (const std::optional<Vec3> corner = snapped(sight, pointer.pixel)) to_ = corner;
    }

    void release(const Sight& /*sight*/) override {
        if (from_ && from_->x() != to_->x() && from_->z() != to_->z()) {
            document_.edit(QObject::tr("Add a room"), [&](scene::Scene& scene, const grammar::ParseTree&) {
                add_room(scene, *from_, *to_);
            });
        }
        cancel();
    }

    void cancel() override { from_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (const std::optional<Vec3> corner = snapped(sight, pointer))
            feedback.markers.add_ball(*corner, 3 * radius, view::palette::highlight);
        if (!from_) return feedback;
        feedback.markers.add_tube(
            scene::Curve({*from_, {to_->x(), 0, from_->z()}, *to_, {from_->x(), 0, to_->z()}, *from_}),
            radius, view::palette::pencil);
        feedback.caption =
            QString("%1 × %2 m").arg(std::abs(to_->x() - from_->x())).arg(std::abs(to_->z() - from_->z()));
        return feedback;
    }

private:
    static std::optional<Vec3> snapped(const Sight& sight, const Vec2& pixel) {
        const std::optional<Vec3> floor = sight.camera.ray(pixel).hit_floor();
        return floor ? std::optional<Vec3>((*floor / grid_step).array().round() * grid_step) : std::nullopt;
    }

    std::optional<Vec3> from_;
    std::optional<Vec3> to_;
};

class PropTool : public Tool {
public:
    PropTool(Document& document, Playback& playback, const std::string& kind)
        : Tool(document, playback), kind_(*planner::built_in_kinds().at(kind)) {}

    PropTool(Document& document, Playback& playback, const director::furniture::Piece& piece)
        : Tool(document, playback), kind_(kind_to_place(piece)), piece_(piece) {}

    QString hint() const override {
        return QObject::tr("Click to place a %1, and drag to turn it. Right-click a prop to set its state.")
            .arg(piece_ ? text_of(name_in_a_sentence(*piece_)) : spoken(kind_.name));
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        const std::optional<scene::Mark> mark = place(sight, pointer.pixel);
        if (mark && add(*mark, false) && !goes_on_walls()) place_ = mark->at;
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        const std::optional<Vec3> toward =
            place_ ? sight.camera.ray(pointer.pixel).hit_floor(place_->y()) : std::nullopt;
        if (toward && (*toward - *place_).norm() > 0.2)
            add({*place_, scene::yaw_of(*toward - *place_)}, true);
    }

    void release(const Sight& /*sight*/) override { place_.reset(); }
    void cancel() override { place_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        if (const std::optional<scene::Mark> mark = place_ ? std::nullopt : place(sight, pointer)) {
            add_mark(feedback.markers, *mark, std::max(kind_.size.x() / 2, 0.1),
                     0.8 * view::ink_radius(sight.camera), view::palette::highlight);
        }
        return feedback;
    }

private:
    bool goes_on_walls() const { return kind_.is("hangs") || kind_.is("window"); }

    /// A small thing goes on what is under the pointer, and a switch or a picture on the nearest wall.
    std::optional<scene::Mark> place(const Sight& sight, const Vec2& pixel) const {
        const scene::Set& set = sight.performance.stage.set;
        if (const auto under = pick_prop(sight, pixel);
            under && (kind_.is("portable") || kind_.is("tabletop"))) {
            return scene::Mark{{under->place.x(), set.surface_at(under->place), under->place.z()}};
        }
        const std::optional<Vec3> floor = pick_floor(sight, pixel);
        if (!floor) return std::nullopt;
        scene::Mark mark{*floor};
        double nearest = goes_on_walls() ? 1 : 0;
        for (const scene::Block& wall : set.walls) {
            const Vec3 offset = wall.offset_on_plan(*floor);
            if (offset.isZero() || offset.norm() >= nearest || wall.walkable ||
                std::abs(wall.base.at.y() - floor->y()) > 0.5)
                continue;
            nearest = offset.norm();
            mark = {*floor - offset + offset.normalized() * kind_.size.z() / 2, scene::yaw_of(offset)};
        }
        mark.at.y() += kind_.elevation;
        return mark;
    }

    bool add(const scene::Mark& mark, bool amend) {
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            remember_attachments(scene, tree);
            piece_ ? add_piece(scene, *piece_, mark) : add_prop(scene, kind_.name, mark);
        };
        return document_.edit(QObject::tr("Add a prop"), change, amend);
    }

    scene::Kind kind_;
    std::optional<director::furniture::Piece> piece_;
    std::optional<Vec3> place_;
};

}  // namespace

std::unique_ptr<Tool> make_room_tool(Document& document, Playback& playback) {
    return std::make_unique<RoomTool>(document, playback);
}

std::unique_ptr<Tool> make_prop_tool(Document& document, Playback& playback, const PropChoice& choice) {
    return std::visit([&](const auto& each) { return std::make_unique<PropTool>(document, playback, each); },
                      choice);
}

}  // namespace cueline::studio
