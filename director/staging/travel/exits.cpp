// The way out of the scene.
#include "director/staging/generators.h"
#include "director/staging/travel/destinations.h"
#include "grammar/english/referents.h"
#include "scene/polygon.h"

namespace cueline::director {
namespace {

// Metres.
constexpr double off_stage = 1.5;  // beyond a door
constexpr double walk_off = 4;     // on open ground

std::optional<RoomId> walled_room_at(const scene::Stage& stage, const Vec3& place) {
    for (const RoomId id : stage.room_ids()) {
        const scene::Room& room = stage[id];
        if (room.walls && scene::encloses(room.outline, place) &&
            std::abs(place.y() - room.elevation) < scene::wall_height / 2)
            return id;
    }
    return std::nullopt;
}

/// Beyond a door: out of doors if that can be, and otherwise in another room.
std::optional<scene::Mark> place_beyond_a_door(const Performer& who, std::optional<RoomId> room) {
    std::vector<Spot> spots;
    for (const PropId door : who.stage.prop_ids()) {
        if (!who.stage[door].kind->is("opening") || (who.call.goal && who.call.goal->prop() != door))
            continue;
        for (const double out : {off_stage, -off_stage}) {
            for (const double aside : {0.0, 0.7, -0.7}) {
                const scene::Mark& mark = who.world.pose(door).mark;
                const Vec3 place = mark.to_world({aside, 0, out});
                const std::optional<RoomId> there = walled_room_at(who.stage, place);
                if (there != room)
                    spots.push_back(
                        {{place, scene::yaw_of(place - mark.at)}, 2 * std::abs(aside) + (there ? 1000 : 0)});
            }
        }
    }
    return best_spot(who, std::move(spots));
}

/// Away from the others; or straight on, for one who is alone.
std::optional<scene::Mark> place_away(const Performer& who) {
    std::vector<Spot> spots = rings_round(who, who.now.mark.at, {walk_off, walk_off / 2}, -10);
    for (Spot& spot : spots) {
        spot.mark = arriving_at(who, spot.mark.at);
        double nearest = HUGE_VAL;
        for (const ActorId other : who.stage.actor_ids()) {
            if (other != who.actor && who.show.is_about(other))
                nearest = std::min(nearest, (who.world.actors[other].mark.at - spot.mark.at).norm());
        }
        spot.cost +=
            0.3 * std::abs(who.now.mark.turn_toward(spot.mark.at)) - (nearest < HUGE_VAL ? nearest : 0);
    }
    return best_spot(who, std::move(spots));
}

}  // namespace

void leave(Performer& who) {
    const Vec3& entrance = who.stage[who.actor].mark.at;
    const std::optional<RoomId> room = walled_room_at(who.stage, who.now.mark.at);
    const bool has_come_in =
        (!who.stage[who.actor].is_extra() && who.show.setup.scene.actors[who.actor].enters) ||
        (entrance - who.now.mark.at).norm() > off_stage;
    const bool goes_back = !who.call.goal && has_come_in && !walled_room_at(who.stage, entrance);
    std::optional<scene::Mark> mark = goes_back               ? place_near(who, entrance)
                                      : room || who.call.goal ? place_beyond_a_door(who, room)
                                                              : place_away(who);
    if (!mark && who.call.goal)
        throw grammar::Objection{"I can't get out by " + who.name_of(*who.call.goal) + "."};
    if (!mark) {
        who.warn(scene::Code::done_otherwise,
                 "finds no way out, so " + who.name() + " vanishes where they started");
        mark = place_near(who, entrance);
    }
    if (!mark) who.stand_by();
    who.work.result.exits = !mark || arrive(who, *mark, "out of the scene");
}

}  // namespace cueline::director
