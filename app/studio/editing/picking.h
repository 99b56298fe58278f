// What is under the pointer.
#pragma once

#include "app/view/camera.h"
#include "director/perform.h"

namespace cueline::studio {

using scene::Vec2;
using scene::Vec3;

/// All that the user sees at one moment.
struct Sight {
    const scene::Scene& scene;
    const director::Performance& performance;
    view::Camera camera;
    double time = 0;
    double slice = HUGE_VAL;  ///< metres above which the set is cut away
};

/// A body in the view: a figure at rest, or an actor caught in mid-path or in acting on their own.
struct ShownFigure {
    std::size_t actor = 0;
    scene::Anchor anchor;
    scene::Mark mark;
    scene::PartPlaces places;  ///< world
    double scale = 1;
    bool passing = false;
    std::optional<scene::Takeover> when;

    const Vec3& place_of(scene::Part part) const { return places[scene::index(part)]; }
};

ShownFigure at_rest(const Sight& sight, const grammar::Figure& figure);

/// Later figures come first, so that they win a tie.
std::vector<ShownFigure> shown_figures(const Sight& sight);

struct PartPick {
    ShownFigure figure;
    scene::Part part = scene::Part::feet;

    const Vec3& place() const { return figure.place_of(part); }
};

/// The part that a stroke starting here would be drawn on. Either foot counts as the feet.
std::optional<PartPick> pick_part(const Sight& sight, const Vec2& pixel);

/// The body whose outline holds the pixel, ghost or actor.
std::optional<ShownFigure> pick_body(const Sight& sight, const Vec2& pixel);

struct PropPick {
    std::size_t prop = 0;
    Vec3 place;  ///< on its surface
};

/// The nearest prop under the pixel, where it is at the start or else at the playhead. A small one has a
/// margin round it.
std::optional<PropPick> pick_prop(const Sight& sight, const Vec2& pixel, bool at_the_playhead = false);

/// Where the ghost stands that waits at the end of a vehicle's route.
std::optional<scene::Mark> pick_ghost_of_a_vehicle(const Sight& sight, const Vec2& pixel);

/// Into Scene::cameras.
std::optional<std::size_t> pick_camera(const Sight& sight, const Vec2& pixel);

/// Where something that is dragged from `origin` comes to be: in the plane through it that faces the eye.
Vec3 dragged_to(const view::Camera& camera, const Vec3& origin, const Vec2& pixel);

/// The floor, raised floor or stair under the pixel, through any wall.
std::optional<Vec3> pick_floor(const Sight& sight, const Vec2& pixel);

/// The imported level that is seen there.
std::optional<std::size_t> pick_level(const Sight& sight, const Vec2& pixel);

/// The floor there or, if somebody or something is on it, a little to one side.
Vec3 free_floor_near(const Sight& sight, const Vec2& pixel);

struct CurvePick {
    std::size_t stroke = 0;
    double share = 0;
    Vec3 place;
};

/// The nearest place on a stroke as it appears on the screen, and how many pixels away that is.
std::pair<CurvePick, double> nearest_on_screen(const Sight& sight, std::size_t stroke, const Vec2& pixel);

/// Any stroke, read or not.
std::optional<CurvePick> pick_stroke(const Sight& sight, const Vec2& pixel);

/// Where a cue would take hold of a motion. Ends attract it, and `favourite` (0 or 1) most.
std::optional<CurvePick> pick_cue_end(const Sight& sight, const Vec2& pixel, double favourite);

}  // namespace cueline::studio
