#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/framing.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/tools/dragging_tool.h"
#include "app/view/ink_shapes.h"
#include "app/view/palette.h"
#include "app/view/staging.h"
#include "scene/polygon.h"

namespace cueline::studio {
namespace {

using grammar::ParseTree;
using scene::Scene;

constexpr double handle_reach = 10;  // pixels

class SelectTool : public DraggingTool {
public:
    using DraggingTool::DraggingTool;

    QString hint() const override {
        if (find_stroke(document_.scene(), document_.selection()))
            return QObject::tr(
                "Drag a handle to bend the curve; with Shift, up and down. What is drawn on it follows.");
        if (find_room(document_.scene(), document_.selection()))
            return QObject::tr("Drag a corner to resize the room.");
        if (find_entry(document_.scene().crowds, document_.selection()))
            return QObject::tr(
                "Drag the crowd to move it. Draw from inside it with the motion pen to send it off.");
        if (selected_camera(document_.scene()))
            return QObject::tr(
                "Drag the camera, or the point that it looks at; with Shift, up and down. Draw from it with "
                "the motion pen to move it.");
        return QObject::tr(
            "Click anything to select it. Drag an actor or a prop to move it, or its ring to turn it.");
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        const double radius = view::ink_radius(sight.camera);
        if (const std::optional<Ring> ring = ring_of(sight, document_.selection())) {
            add_mark(feedback.markers, ring->mark, ring->radius, radius,
                     ring->is_at(sight, pointer) ? view::palette::highlight : ring->color);
        } else if (const auto room = find_room(sight.scene, document_.selection())) {
            const scene::Room& entry = sight.scene.rooms[*room];
            feedback.markers.add_tube(view::border_of(entry.outline, entry.elevation + 0.16), radius,
                                      view::palette::highlight);
        }
        if (const auto camera = selected_camera(sight.scene)) {
            const director::Viewpoint view = view::resting_viewpoint(sight.performance, *camera);
            if (!sight.camera.is_too_near(view.eye))
                feedback.markers.add_dashes(scene::Curve({view.eye, view.target}), 0.4 * radius,
                                            view::palette::camera);
        }
        for (const Handle& handle : handles(sight))
            add_dot(feedback.markers, sight, handle.place, is_near(sight, handle.place, pointer));
        return feedback;
    }

private:
    /// A point of the selection that can be dragged.
    struct Handle {
        Vec3 place;
        Slide slide = Slide::level;
        std::function<void(Scene&, const ParseTree&, const Vec3& shift)> move;
    };

    static bool is_near(const Sight& sight, const Vec3& place, const Vec2& pixel) {
        return (sight.camera.project(place) - pixel).norm() < handle_reach;
    }

    std::optional<std::size_t> selected_camera(const Scene& scene) const {
        const scene::Shot* shot = entry_called(scene.shots, document_.selection());
        return find_entry(scene.cameras, shot != nullptr ? shot->camera : document_.selection());
    }

    std::vector<Handle> handles(const Sight& sight) const {
        std::vector<Handle> result;
        if (const auto camera = selected_camera(sight.scene);
            camera && sight.performance.film.cameras[*camera].subject.index() == 0) {
            const Vec3 target = view::resting_viewpoint(sight.performance, *camera).target;
            result.push_back(
                {target, Slide::level, [camera, target](Scene& scene, const ParseTree&, const Vec3& shift) {
                     aim_camera(scene, *camera, rounded(target + shift));
                 }});
        }
        if (const auto room = find_room(sight.scene, document_.selection())) {
            const scene::Room& entry = sight.scene.rooms[*room];
            for (std::size_t corner = 0; corner < entry.outline.size(); ++corner) {
                result.push_back({scene::raised(entry.outline[corner], entry.elevation), Slide::floor,
                                  [=](Scene& scene, const ParseTree& tree, const Vec3& shift) {
                                      remember_attachments(scene, tree);
                                      move_corner(scene.rooms[*room], corner, {shift.x(), shift.z()});
                                  }});
            }
        }
        const std::optional<std::size_t> stroke = find_stroke(sight.scene, document_.selection());
        if (!stroke || sight.scene.strokes[*stroke].pen == scene::Pen::cue) return result;
        const grammar::Reading& reading = sight.performance.tree.readings[*stroke];
        const bool is_a_path = ends_of(sight.performance.tree, *stroke).has_value();
        for (const double share : reading.label == "tick" ? std::vector<double>() : handles_of(reading.ink)) {
            const Vec3 place = reading.ink.at(share);
            const bool is_grounded = place.y() - sight.performance.stage.set.surface_at(place) < 0.05;
            result.push_back({place,
                              is_grounded || !reading.actor ? Slide::level
                              : is_a_path                   ? Slide::upright
                                                            : Slide::facing,
                              [this, stroke, share](Scene& scene, const ParseTree& tree, const Vec3& shift) {
                                  move_handle(scene, tree, document_.performance().stage.set, *stroke, share,
                                              shift);
                              }});
        }
        return result;
    }

    static std::optional<Ring> ring_of(const Sight& sight, const std::string& id) {
        const scene::Stage& stage = sight.performance.stage;
        if (const auto actor = find_actor(sight.scene, id))
            return Ring{stage.cast[*actor].mark, 0.55 * stage.cast[*actor].scale(), stage.cast[*actor].color};
        if (const auto prop = find_prop(sight.scene, id))
            return ring_round(stage.set.props[*prop], stage.set.props[*prop].start);
        return std::nullopt;
    }

    /// Of the selected actor or prop.
    Document::Change moving_to(const scene::Mark& mark) const {
        return [this, mark, id = document_.selection()](Scene& scene, const ParseTree& tree) {
            if (const auto actor = find_actor(scene, id)) {
                move_actor(scene, tree, *actor, mark);
                seat_actor(scene.actors[*actor], document_.performance().stage.set);
            }
            if (const auto prop = find_prop(scene, id)) move_prop(scene, tree, *prop, mark);
        };
    }

    /// Selects an actor or a prop, which then slides so that `held` stays under the pointer.
    void hold(const Sight& sight, const std::string& id, const Vec3& held) {
        document_.select(id);
        start_slide(QObject::tr("Move"), held, Slide::floor,
                    [this, mark = ring_of(sight, id)->mark](const Vec3& shift) {
                        return moving_to({mark.at + shift, mark.facing});
                    });
    }

    void hold_crowd(const Sight& sight, const CrowdPick& pick) {
        document_.select(sight.scene.crowds[pick.crowd].id);
        start_slide(QObject::tr("Move a crowd"), pick.place, Slide::floor,
                    [crowd = pick.crowd](const Vec3& shift) -> Document::Change {
                        return [=](Scene& scene, const ParseTree& tree) {
                            move_crowd(scene, tree, crowd, shift);
                        };
                    });
    }

    void grab(const Sight& sight, const Vec2& pixel) override {
        for (const Handle& handle : handles(sight)) {
            if (!is_near(sight, handle.place, pixel)) continue;
            return start_slide(QObject::tr("Drag a handle"), handle.place, handle.slide,
                               [move = handle.move](const Vec3& shift) -> Document::Change {
                                   return
                                       [=](Scene& scene, const ParseTree& tree) { move(scene, tree, shift); };
                               });
        }
        if (const auto ring = ring_of(sight, document_.selection()); ring && ring->is_at(sight, pixel))
            return start_turn(QObject::tr("Turn"), ring->mark,
                              [this, at = ring->mark.at](double facing) { return moving_to({at, facing}); });
        if (const std::optional<std::size_t> camera = pick_camera(sight, pixel)) {
            const Vec3 at = sight.scene.cameras[*camera].at;
            document_.select(sight.scene.cameras[*camera].id);
            return start_slide(QObject::tr("Move a camera"), at, Slide::level,
                               [=](const Vec3& shift) -> Document::Change {
                                   return [=](Scene& scene, const ParseTree& tree) {
                                       move_camera(scene, tree, *camera, at + shift);
                                   };
                               });
        }
        if (const std::optional<CurvePick> stroke = pick_stroke(sight, pixel))
            return document_.select(sight.scene.strokes[stroke->stroke].id);
        if (const std::optional<ShownFigure> body = pick_body(sight, pixel)) {
            const std::string& id = sight.performance.stage.cast[body->actor].id;
            const Vec3 held = dragged_to(sight.camera, body->place_of(scene::Part::hips), pixel);
            const std::optional<std::size_t> crowd = find_entry(sight.scene.crowds, id);
            return crowd ? hold_crowd(sight, {*crowd, held}) : hold(sight, id, held);
        }
        const std::optional<PropPick> prop = pick_prop(sight, pixel);
        if (const std::optional<CrowdPick> extra = pick_extra(sight, pixel);
            extra && (!prop || sight.camera.depth(extra->place) < sight.camera.depth(prop->place)))
            return hold_crowd(sight, *extra);
        if (prop) return hold(sight, sight.scene.props[prop->prop].id, prop->place);
        if (const std::optional<CrowdPick> area = pick_crowd_floor(sight, pixel))
            return hold_crowd(sight, *area);

        const std::optional<Vec3> floor = pick_floor(sight, pixel);
        const auto& rooms = sight.scene.rooms;
        const auto room = std::find_if(rooms.rbegin(), rooms.rend(), [&](const auto& each) {
            return floor && scene::encloses(each.outline, *floor);
        });
        const std::optional<std::size_t> level = pick_level(sight, pixel);
        document_.select(room != rooms.rend() ? room->id : level ? sight.scene.props[*level].id : "");
    }
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Document& document, Playback& playback) {
    return std::make_unique<SelectTool>(document, playback);
}

}  // namespace cueline::studio
