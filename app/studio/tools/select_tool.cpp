#include "app/studio/editing/edits.h"
#include "app/studio/tools/tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

constexpr double ring_reach = 12;  // pixels

/// An actor or a prop, as something to move and turn.
struct Handle {
    std::string id;
    scene::Mark mark;
    double ring = 0;  ///< metres
    scene::Color color;
};

std::optional<Handle> handle_of(const Sight& sight, const std::string& id) {
    const scene::Stage& stage = sight.performance.stage;
    if (const auto actor = find_actor(sight.scene, id)) {
        return Handle{id, stage.cast[*actor].mark, 0.55 * stage.cast[*actor].scale(),
                      stage.cast[*actor].color};
    }
    if (const auto number = find_prop(sight.scene, id)) {
        const scene::StagedProp& prop = stage.set.props[*number];
        return Handle{id, prop.start.mark, scene::level(prop.size).norm() / 2 + 0.2, view::palette::pencil};
    }
    return std::nullopt;
}

class SelectTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override {
        return QObject::tr(
            "Click anything to select it. Drag an actor or a prop to move it, or its ring to turn it.");
    }

    void press(const Sight& sight, const PenSample& pointer) override {
        playback_.pause();
        if (is_on_ring(sight, pointer.pixel)) return grab(sight, pointer.pixel, std::nullopt);
        if (const std::optional<CurvePick> stroke = pick_stroke(sight, pointer.pixel))
            return document_.select(sight.scene.strokes[stroke->stroke].id);

        // What is grabbed slides in the level plane of that point, so it stays under the pointer.
        if (const std::optional<ShownFigure> body = pick_body(sight, pointer.pixel)) {
            document_.select(sight.scene.actors[body->actor].id);
            return grab(
                sight, pointer.pixel,
                sight.camera.at_depth(pointer.pixel, sight.camera.depth(body->place_of(scene::Part::hips)))
                    .y());
        }
        if (const std::optional<PropPick> prop = pick_prop(sight, pointer.pixel)) {
            document_.select(sight.scene.props[prop->prop].id);
            return grab(sight, pointer.pixel, prop->place.y());
        }
        const std::optional<Vec3> floor = pick_floor(sight, pointer.pixel);
        const auto& rooms = sight.scene.rooms;
        const auto room = std::find_if(rooms.rbegin(), rooms.rend(), [&](const auto& each) {
            return floor && scene::encloses(each.outline, *floor);
        });
        const std::optional<std::size_t> level = pick_level(sight, pointer.pixel);
        document_.select(room != rooms.rend() ? room->id : level ? sight.scene.props[*level].id : "");
    }

    void drag(const Sight& sight, const PenSample& pointer) override {
        if (!drag_ || (!drag_->begun && (pointer.pixel - drag_->pixel).norm() < click_radius)) return;
        const std::optional<Vec3> place = place_under(sight, pointer.pixel);
        if (!place) return;
        scene::Mark mark = drag_->handle.mark;
        if (drag_->turning) {
            mark.facing += scene::yaw_of(*place - mark.at) - scene::yaw_of(drag_->place - mark.at);
        } else {
            mark.at += scene::level(*place - drag_->place);
        }
        const auto move = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
            if (const auto actor = find_actor(scene, drag_->handle.id)) move_actor(scene, tree, *actor, mark);
            if (const auto prop = find_prop(scene, drag_->handle.id)) move_prop(scene, tree, *prop, mark);
        };
        drag_->begun |=
            document_.edit(drag_->turning ? QObject::tr("Turn") : QObject::tr("Move"), move, drag_->begun);
    }

    void release(const Sight& /*sight*/) override { drag_.reset(); }
    void cancel() override { drag_.reset(); }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (const std::optional<Handle> handle = handle_of(sight, document_.selection())) {
            const bool live = drag_ ? drag_->turning : is_on_ring(sight, pointer);
            add_mark(feedback.markers, handle->mark, handle->ring, radius,
                     live ? view::palette::highlight : handle->color);
        } else if (const auto room = find_room(sight.scene, document_.selection())) {
            std::vector<Vec3> corners;
            for (const Vec2& corner : sight.scene.rooms[*room].outline)
                corners.push_back(scene::raised(corner, sight.scene.rooms[*room].elevation + 0.16));
            corners.push_back(corners.front());
            feedback.markers.add_tube(scene::Curve(corners), radius, view::palette::highlight);
        }
        return feedback;
    }

private:
    struct Drag {
        Handle handle;
        bool turning = false;
        Vec2 pixel;
        Vec3 place;
        bool begun = false;
    };

    /// By a point at that height, or else by the ring.
    void grab(const Sight& sight, const Vec2& pixel, std::optional<double> height) {
        const Handle handle = *handle_of(sight, document_.selection());
        drag_ = {handle,
                 !height,
                 pixel,
                 {handle.mark.at.x(), height.value_or(handle.mark.at.y()), handle.mark.at.z()}};
        drag_->place = place_under(sight, pixel).value_or(drag_->place);
    }

    std::optional<Vec3> place_under(const Sight& sight, const Vec2& pixel) const {
        const bool level_view = std::abs(sight.camera.pitch) < scene::radians(8);
        return sight.camera.ray(pixel).hit(
            drag_->place, level_view && !drag_->turning ? sight.camera.forward() : Vec3::UnitY());
    }

    bool is_on_ring(const Sight& sight, const Vec2& pixel) const {
        const std::optional<Handle> handle = handle_of(sight, document_.selection());
        const std::optional<Vec3> floor =
            handle ? sight.camera.ray(pixel).hit_floor(handle->mark.at.y()) : std::nullopt;
        if (!floor) return false;
        const Vec3 on_ring = handle->mark.at + (*floor - handle->mark.at).normalized() * handle->ring;
        return (sight.camera.project(on_ring) - pixel).norm() < ring_reach;
    }

    std::optional<Drag> drag_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Document& document, Playback& playback) {
    return std::make_unique<SelectTool>(document, playback);
}

}  // namespace cueline::studio
