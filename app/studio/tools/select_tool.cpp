#include "app/studio/editing/crowd_edits.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/framing.h"
#include "app/studio/editing/group_move.h"
#include "app/studio/editing/placement.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/editing/selecting.h"
#include "app/studio/tools/dragging_tool.h"
#include "app/studio/tools/selection_marks.h"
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
        if (document_.selected_actors().size() > 1)
            return QObject::tr(
                "Drag one to move them all. With the motion pen, draw a path from one of the yellow rings, "
                "and they all go.");
        if (has_several()) return QObject::tr("Drag one to move them all. Ctrl+D duplicates them.");
        if (find_actor(document_.scene(), document_.selection()))
            return QObject::tr(
                "Drag the actor to move them, or the ring to turn them. Shift-click others to send them "
                "along one path.");
        if (find_stroke(document_.scene(), document_.selection()))
            return QObject::tr(
                "Drag a handle to bend the curve; with Shift, up and down. What is drawn on it follows.");
        if (find_room(document_.scene(), document_.selection()))
            return QObject::tr("Drag a corner to resize the room, or the foot of a wall to move it.");
        if (find_entry(document_.scene().crowds, document_.selection()))
            return QObject::tr(
                "Drag the crowd to move it. Draw from inside it with the motion pen to send it off.");
        if (selected_camera(document_.scene()))
            return QObject::tr(
                "Drag the camera, or the point that it looks at; with Shift, up and down. Draw from it with "
                "the motion pen to move it.");
        return QObject::tr(
            "Click anything to select it, or drag a box round several. Drag an actor or a prop to move it, "
            "or its ring to turn it.");
    }

    Feedback feedback(const Sight& sight, const Vec2& pointer) const override {
        Feedback feedback;
        if (const std::optional<Eigen::AlignedBox2d> marked = box()) {
            add_selection_box(feedback.markers, sight.camera, *marked);
            add_selection_marks(feedback.markers, sight, entries_in_box(sight, *marked));
            return feedback;
        }
        if (has_several()) return feedback;
        const double radius = view::ink_radius(sight.camera);
        if (const std::optional<Ring> ring = turning_ring(sight)) {
            add_mark(feedback.markers, ring->mark, ring->radius, radius,
                     ring->is_at(sight, pointer) ? view::palette::highlight : ring->color);
        } else if (find_room(sight.scene, document_.selection())) {
            add_selection_marks(feedback.markers, sight, {document_.selection()});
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
        if (has_several()) return result;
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

    bool has_several() const { return document_.all_selected().size() > 1; }

    /// Several things are not turned as one, and so have none.
    std::optional<Ring> turning_ring(const Sight& sight) const {
        return has_several() ? std::nullopt : ring_of(sight, document_.selection());
    }

    /// Of the selected actor or prop.
    Document::Change moving_to(const scene::Mark& mark) const {
        return [mark, id = document_.selection(), before = pressed_on()](Scene& scene, const ParseTree&) {
            put_on_mark(scene, *before.performance, id, mark);
        };
    }

    void grab(const Sight& sight, const Vec2& pixel) override {
        for (const Handle& handle : handles(sight)) {
            if (!is_near(sight, handle.place, pixel)) continue;
            if (is_adding()) on_click([this, id = document_.selection()] { document_.select_also(id); });
            return start_slide(QObject::tr("Drag a handle"), handle.place, handle.slide,
                               [move = handle.move](const Vec3& shift) -> Document::Change {
                                   return
                                       [=](Scene& scene, const ParseTree& tree) { move(scene, tree, shift); };
                               });
        }
        if (const auto ring = turning_ring(sight); ring && !is_adding() && ring->is_at(sight, pixel)) {
            return start_turn(QObject::tr("Turn"), ring->mark, [this, at = ring->mark.at](double facing) {
                return moving_to({at, scene::radians(std::round(scene::degrees(facing)))});
            });
        }
        const EntryPick pick =
            pick_entry(sight, pixel, document_.all_selected(), is_adding() || has_several());
        if (is_adding()) return grab_also(sight, pick);
        const bool is_one_of_several = has_several() && document_.is_selected(pick.id);
        if (pick.held && is_one_of_several) {
            on_click([this, id = pick.id] { document_.select(id); });
            return hold_selection(sight, *pick.held);
        }
        document_.select(pick.id);
        pick.held ? hold(sight, pick.id, *pick.held) : start_selecting({});
    }

    /// Shift also lifts a camera, so it is only on release that a click changes the selection.
    void grab_also(const Sight& sight, const EntryPick& pick) {
        const std::vector<std::string> selected = document_.all_selected();
        on_click([this, selected, id = pick.id] {
            document_.select_several(selected);
            document_.select_also(id);
        });
        if (!find_entry(sight.scene.cameras, pick.id)) return start_selecting(selected);
        document_.select(pick.id);
        hold(sight, pick.id, *pick.held);
    }

    /// What is in the box joins `ids`.
    void start_selecting(const std::vector<std::string>& ids) {
        start_box([this, ids](const Sight& sight, const Eigen::AlignedBox2d& box) {
            std::vector<std::string> all = ids;
            for (const std::string& id : entries_in_box(sight, box)) {
                if (std::ranges::count(ids, id) == 0) all.push_back(id);
            }
            document_.select_several(std::move(all));
        });
    }

    /// The entry slides so that `held` stays under the pointer. A stroke has handles instead.
    void hold(const Sight& sight, const std::string& id, const Vec3& held) {
        if (const auto mark = starting_mark(sight.scene, sight.performance, id)) {
            start_slide(QObject::tr("Move"), held, Slide::floor, [this, mark](const Vec3& shift) {
                return moving_to({mark->at + shift, mark->facing});
            });
        } else if (const auto crowd = find_entry(sight.scene.crowds, id)) {
            start_slide(
                QObject::tr("Move a crowd"), held, Slide::floor, [=](const Vec3& shift) -> Document::Change {
                    return
                        [=](Scene& scene, const ParseTree& tree) { move_crowd(scene, tree, *crowd, shift); };
                });
        } else if (const auto camera = find_entry(sight.scene.cameras, id)) {
            start_slide(QObject::tr("Move a camera"), held, Slide::level,
                        [=](const Vec3& shift) -> Document::Change {
                            return [=](Scene& scene, const ParseTree& tree) {
                                move_camera(scene, tree, *camera, held + shift);
                            };
                        });
        } else if (find_room(sight.scene, id)) {
            hold_selection(sight, held);
        }
    }

    /// With a room in it, it goes by half metres, so that walls that are shared stay so.
    void hold_selection(const Sight& sight, const Vec3& held) {
        const std::vector<std::string> ids = document_.all_selected();
        const bool has_a_room = std::ranges::any_of(
            sight.scene.rooms, [&](const scene::Room& room) { return document_.is_selected(room.id); });
        start_slide(QObject::tr("Move"), held, Slide::floor,
                    [ids, step = has_a_room ? 0.5 : 0.01,
                     before = pressed_on()](const Vec3& shift) -> Document::Change {
                        const Vec3 snapped = (scene::level(shift) / step).array().round() * step;
                        return [=](Scene& scene, const ParseTree&) {
                            move_together(scene, *before.performance, ids, snapped);
                        };
                    });
    }
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Document& document, Playback& playback) {
    return std::make_unique<SelectTool>(document, playback);
}

}  // namespace cueline::studio
