// All that is lit in one picture, and all that lights it. The set and the cast fill it in, and the painter
// draws it.
#pragma once

#include "app/view/lighting.h"
#include "app/view/paint/model.h"
#include "director/film/lights.h"

namespace cueline::view {

/// A model in its place.
struct Item {
    enum class Sort : std::uint8_t {
        thing,
        person,
        building,  ///< its shadow is the shell's to cast
        shell,     ///< all walls and ceilings, which keep light out whether or not they are seen
        floor,
        ground,
    };

    Item(const Model& model, Sort sort, const Eigen::Affine3d& place = Eigen::Affine3d::Identity())
        : model(&model), sort(sort), place(place), bounds(model.bounds().transformed(place)) {}

    const Model* model;
    Sort sort;
    Eigen::Affine3d place;
    Eigen::AlignedBox3d bounds;       ///< in the world
    std::optional<std::size_t> room;  ///< whose shadows fall on it
    Lighting lighting;
    bool moves = false;
    bool glows = true;  ///< or else it is switched off
    bool has_grid = false;
    bool is_in_a_wall = false;  ///< so its shadow falls on both sides

    bool casts_a_shadow() const { return sort == Sort::thing || sort == Sort::person || sort == Sort::shell; }
};

struct Tableau {
    struct Room {
        Eigen::AlignedBox3d bounds;
        Lighting lighting;
    };

    std::vector<Item> items;
    std::vector<Room> rooms;
    std::vector<director::Lamp> lamps;
    scene::TimeOfDay hour = scene::TimeOfDay::day;
    double slice = HUGE_VAL;         ///< metres above which all but people are cut away
    double shadow_slice = HUGE_VAL;  ///< and above which they cast no shadow
    std::uint64_t stills = 0;        ///< changes whenever the items that do not move do
};

}  // namespace cueline::view
