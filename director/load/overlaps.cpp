#include "director/load/overlaps.h"

#include <fmt/format.h>

#include "scene/polygon.h"

namespace cueline::director {
namespace {

using FloorTriangle = std::array<Vec3, 3>;

// Metres.
constexpr double shared_wall = 0.051;  // by which rooms that only touch may overlap: half a wall
constexpr double same_storey = 0.5;
constexpr double underfoot = 0.1;       // what is lower is stood on, like a rug
constexpr double core_of_trunk = 0.05;  // from its axis; one who leans on a thing is not in it

/// Whether `other` lies beyond an edge of `one`, but for the width of a shared wall.
bool is_beyond_an_edge(const FloorTriangle& one, const FloorTriangle& other) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 inward = Vec3::UnitY().cross(one[(i + 1) % 3] - one[i]).normalized();
        const auto is_beyond = [&](const Vec3& corner) { return inward.dot(corner - one[i]) < shared_wall; };
        if (std::ranges::all_of(other, is_beyond)) return true;
    }
    return false;
}

/// By separating axes, a pair of triangles at a time.
bool share_floor(const std::vector<FloorTriangle>& one, const std::vector<FloorTriangle>& other) {
    return std::ranges::any_of(one, [&](const FloorTriangle& a) {
        return std::ranges::any_of(other, [&](const FloorTriangle& b) {
            return !is_beyond_an_edge(a, b) && !is_beyond_an_edge(b, a);
        });
    });
}

/// Each room is named once, with the first that it overlaps.
void report_overlapping_rooms(const std::vector<scene::Room>& rooms, scene::Diagnostics& diagnostics) {
    std::vector<scene::PlanBox> bounds;
    for (const scene::Room& room : rooms) bounds.push_back(scene::bounds_of(room.outline));
    std::vector<std::vector<FloorTriangle>> floors(rooms.size());
    const auto floor_of = [&](std::size_t room) -> const auto& {
        if (floors[room].empty()) floors[room] = scene::triangles_of(rooms[room].outline);
        return floors[room];
    };
    for (std::size_t later = 0; later < rooms.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const scene::Room& one = rooms[later];
            const scene::Room& other = rooms[earlier];
            if (!one.walls || !other.walls || std::abs(one.elevation - other.elevation) > same_storey ||
                bounds[later].intersection(bounds[earlier]).sizes().minCoeff() < shared_wall ||
                !share_floor(floor_of(later), floor_of(earlier)))
                continue;
            diagnostics.push_back(scene::warning(
                scene::Code::rooms_overlap, {one.id, other.id},
                fmt::format(
                    "rooms \"{}\" and \"{}\" overlap, so the walls of one stand in the other; move or "
                    "resize one, or take its walls away",
                    one.name.value_or(one.id), other.name.value_or(other.id))));
            break;
        }
    }
}

std::optional<PropId> furniture_round(const Setup& setup, ActorId actor) {
    const scene::Stage& stage = setup.stage;
    const scene::CastMember& member = stage[actor];
    if (stage[member.posture].on_seat) return std::nullopt;
    const Vec3& feet = member.mark.at;
    const double head = feet.y() + member.place_of(scene::Part::head, member.posture).y();
    const auto holds_the_trunk = [&](const scene::Block& block) {
        return block.top() > feet.y() + underfoot && block.base.at.y() < head &&
               block.offset_on_plan(feet).norm() < core_of_trunk;
    };
    for (const std::size_t number : stage.set.prop_index.all_in(scene::box_round(feet, core_of_trunk))) {
        const scene::StagedProp& prop = stage.set.props[number];
        const bool may_be_gone =
            setup.scene.actors[actor].enters && (prop.kind->is("pushable") || prop.kind->is("vehicle"));
        if (!prop.kind->is_loose() || !prop.holder.empty() || may_be_gone ||
            setup.actors[actor].perch == PropId(number))
            continue;
        std::vector<scene::Block> blocks;
        prop.add_solids(prop.start, true, blocks);
        if (!prop.kind->seats.empty()) blocks.push_back(prop.bounds(prop.start));  // a cabin is hollow
        if (std::ranges::any_of(blocks, holds_the_trunk)) return PropId(number);
    }
    return std::nullopt;
}

}  // namespace

void report_overlaps(const Setup& setup, scene::Diagnostics& diagnostics) {
    report_overlapping_rooms(setup.scene.rooms, diagnostics);
    for (const ActorId actor : scene::ids_between<ActorId>(0, setup.scene.actors.size())) {
        const std::optional<PropId> found = furniture_round(setup, actor);
        if (!found) continue;
        const scene::StagedProp& prop = setup.stage[*found];
        const bool can_be_on = prop.kind->is("seat") || prop.kind->is("surface") || !prop.kind->seats.empty();
        diagnostics.push_back(
            scene::warning(scene::Code::actor_in_furniture, {setup.stage[actor].id, prop.id},
                           fmt::format("{} starts inside \"{}\"; move one of them{}", setup.stage[actor].name,
                                       prop.name, can_be_on ? ", or have the actor start on it" : "")));
    }
}

}  // namespace cueline::director
