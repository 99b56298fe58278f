#include "director/staging/entrances.h"

#include <fmt/format.h>

#include "director/state/situation.h"

namespace cueline::director {

Entrances::Entrances(const Show& show, WorldState& world, Log& log, Listener listener)
    : show_(show), world_(world), log_(log), listener_(std::move(listener)) {
    std::ranges::copy_if(show.stage().actor_ids(), std::back_inserter(off_stage_),
                         [&](ActorId actor) { return !show.stage()[actor].prop; });
}

void Entrances::bring_on_all_who_are_due() {
    std::vector<ActorId> due;
    std::ranges::copy_if(off_stage_, std::back_inserter(due),
                         [&](ActorId actor) { return show_.roster[actor].presence.enters <= show_.now(); });
    for (const ActorId actor : due) bring_on(actor);
}

std::vector<Vec3> Entrances::places_of_others(ActorId actor) const {
    const double time = std::max(show_.now(), show_.roster[actor].presence.enters);
    std::vector<Vec3> places;
    for (const ActorId other : show_.stage().actor_ids()) {
        if (other == actor || show_.stage()[other].prop || std::ranges::binary_search(off_stage_, other) ||
            show_.roster[other].presence.leaves < time)
            continue;
        const ActorState& them = world_.actors[other];
        const auto [back, front] = extent_of(show_.stage()[other], {them.mark, them.posture});
        places.insert(places.end(), {back, (back + front) / 2, front});
        for (int look = 0; look < 8; ++look)
            places.push_back(place_at(show_.tracks, other, time + 0.25 * look));
    }
    return places;
}

void Entrances::bring_on(ActorId actor) {
    const auto waiting = std::ranges::lower_bound(off_stage_, actor);
    if (waiting == off_stage_.end() || *waiting != actor) return;
    off_stage_.erase(waiting);
    if (world_.actors[actor].perch || world_.actors[actor].posture != scene::standing) return;
    const bool is_late = show_.roster[actor].presence.enters > 0;
    const std::vector<Vec3> others = is_late ? places_of_others(actor) : std::vector<Vec3>();
    const auto gap = [](const std::vector<Vec3>& places, const Vec3& place) {
        double least = HUGE_VAL;
        for (const Vec3& each : places) least = std::min(least, (each - place).norm());
        return least;
    };
    const scene::Mark own = world_.entrances[actor];
    planner::Ground ground = world_.ground();
    const bool is_in_furniture = ground.intrusion(own.at, same_place).y() != 0;
    if (!is_in_furniture && gap(others, own.at) >= PersonalSpace::standing) {
        if (is_late) listener_(actor, own);
        return;
    }

    // The way there may lead out of a prop, but not through a wall.
    const std::vector<Vec3> everybody = places_of_others(actor);
    const auto is_walled_off = [&](const Vec3& place) {
        return std::ranges::any_of(world_.set().walls, [&](const scene::Block& wall) {
            return wall.entry(own.at + Vec3::UnitY(), place - own.at).value_or(2) <= 1;
        });
    };
    for (int ring = 1; ring <= 30; ++ring) {
        for (const double degrees : {90, -90, 135, -135, 180, 45, -45, 0}) {
            Vec3 place = own.to_world(0.1 * ring * scene::ahead(scene::radians(degrees)));
            place.y() = world_.set().floor_at(place);
            if (!ground.intrusion(place, PersonalSpace::from_walls).isZero() ||
                gap(everybody, place) < PersonalSpace::comfortable || is_walled_off(place))
                continue;
            world_.actors[actor].mark = world_.entrances[actor] = {place, own.facing};
            listener_(actor, world_.entrances[actor]);
            const std::string& id = show_.stage()[actor].id;
            if (is_in_furniture)
                log_.add(scene::warning(
                    scene::Code::collides, {id},
                    fmt::format("actor \"{}\" is put inside something, and starts {:.1f} m from there", id,
                                0.1 * ring)));
            return;
        }
    }
}

}  // namespace cueline::director
