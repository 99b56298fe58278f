// The ways out of the scene, and into it.
#include "director/staging/generators.h"
#include "director/staging/travel/destinations.h"
#include "director/staging/travel/standing_people.h"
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

/// The middle of those who are in the scene. With nobody there, it is that of the nearest room, or the
/// origin.
Vec3 middle_of_the_company(const Performer& who) {
    Vec3 sum = Vec3::Zero();
    double count = 0;
    for (const ActorId other : scene::ids_between<ActorId>(0, who.stage.actor_count())) {
        const Vec3& place = who.world.actors[other].mark.at;
        const bool comes_in_too = !walled_room_at(who.stage, place) &&
                                  (place - who.now.mark.at).norm() < walk_off &&
                                  who.show.roster[other].presence.enters > 0;
        if (other != who.actor && who.show.is_about(other) && !comes_in_too) sum += place, ++count;
    }
    if (count > 0) return sum / count;
    std::optional<Vec3> nearest;
    for (const scene::Room& room : who.stage.set.rooms) {
        const Vec3 middle = scene::raised(scene::bounds_of(room.outline).center(), room.elevation);
        if (room.walls &&
            (!nearest || (middle - who.now.mark.at).norm() < (*nearest - who.now.mark.at).norm()))
            nearest = middle;
    }
    return nearest.value_or(Vec3::Zero());
}

}  // namespace

/// To where they can be talked to, and stand in nobody's way: not too near to anybody, nor in a doorway.
void enter(Performer& who) {
    constexpr double elbow_room = 1.3;  // metres
    const Vec3 middle = middle_of_the_company(who);
    std::vector<Spot> spots = rings_round(who, middle, {0.8, 1.4, 1.9, 2.5, 3.2}, 2);
    std::erase_if(spots, [&](const Spot& spot) {
        return walled_room_at(who.stage, spot.mark.at) != walled_room_at(who.stage, middle);
    });
    for (Spot& spot : spots) {
        spot.cost += 12 * std::max(0.0, elbow_room - gap_to_people(who, spot.mark.at));
        for (const scene::StagedProp& prop : who.stage.set.props) {
            if (prop.kind->is("opening"))
                spot.cost += 12 * std::max(0.0, off_stage + 0.3 - (prop.start.mark.at - spot.mark.at).norm());
        }
    }
    const std::optional<scene::Mark> mark = best_spot(who, std::move(spots));
    if (!mark) throw grammar::Objection{"I can't find a way in."};
    arrive(who, *mark, "into the scene");
}

void leave(Performer& who) {
    const Vec3& entrance = who.stage[who.actor].mark.at;
    const std::optional<RoomId> room = walled_room_at(who.stage, who.now.mark.at);
    const bool has_come_in =
        (!who.stage[who.actor].is_extra() && (who.show.setup.scene.actors[who.actor].enters ||
                                              who.show.setup.scene.actors[who.actor].offstage)) ||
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
