#include "director/staging/props/supports.h"

#include <fmt/format.h>

#include "director/staging/planning/goal_planning.h"
#include "director/staging/travel/standing_places.h"
#include "grammar/english/referents.h"

namespace cueline::director {

namespace {

/// A tree or a signpost is leant on at its stem.
scene::Block body_of(const Show& show, PropId id) {
    scene::Block body = show.world.bounds(id);
    std::vector<scene::Block> solids;
    if (show.stage()[id].kind->is("stem")) show.stage()[id].add_solids(show.world.pose(id), false, solids);
    if (!solids.empty()) body.size.x() = body.size.z() = solids.front().size.x();
    return body;
}

}  // namespace

scene::Block support_for(const Show& show, const ActionCall& call) {
    if (call.goal && !call.goal->prop())
        throw grammar::Objection{
            fmt::format("I can't lean on {}.", grammar::name_of(show.stage(), *call.goal))};
    if (call.goal) return body_of(show, *call.goal->prop());
    const Vec3 waist = show.world.actors[call.actor].mark.at + Vec3::UnitY();
    std::vector<scene::Block> walls = show.world.set().walls;
    std::erase_if(walls, [](const scene::Block& wall) {
        return wall.size.y() < scene::wall_height || wall.size.z() < 0.8;
    });
    if (walls.empty()) throw grammar::Objection{"There is no wall here."};
    return std::ranges::min(walls, {}, [&](const scene::Block& wall) { return wall.distance(waist); });
}

bool go_to_support(Performer& who) {
    const scene::Action::Support& role = *who.action().support;
    const scene::Block block = support_for(who.show, who.call);
    const std::string name = who.call.goal ? who.name_of(*who.call.goal) : "the wall";
    const double height = (block.top() - who.world.set().floor_at(block.base.at)) / who.body.stature;
    if (height < role.lowest || height > role.highest ||
        (who.call.goal && who.stage[*who.call.goal->prop()].kind->is("portable")))
        throw grammar::Objection{fmt::format("I can't {} {}: it is too {}.", who.action().words.verb_toward(),
                                             name, height > role.highest ? "high" : "low")};

    const Vec3 local = block.base.to_local(who.now.mark.at);
    std::vector<Spot> spots;
    for (int side = 0; side < 4; ++side) {
        const Vec3 out = scene::ahead(side * scene::pi / 2);
        const Vec3 along = scene::ahead((side + 1) * scene::pi / 2);
        const double room = along.cwiseAbs().dot(block.size) / 2 - 0.3;
        for (const double shift : {0.0, 0.5, -0.5, 1.0, -1.0}) {
            if (room < -0.1 && block.size.x() != block.size.z()) break;
            const Vec3 place =
                out * (out.cwiseAbs().dot(block.size) / 2 + std::max(role.apart * who.body.stature, 0.3)) +
                along * std::clamp(along.dot(local) + shift, -std::max(room, 0.0), std::max(room, 0.0));
            spots.push_back(
                {block.base * scene::Mark{place, scene::yaw_of(role.is_behind ? out : Vec3(-out))}});
        }
    }
    const std::optional<scene::Mark> mark = best_spot(who, std::move(spots));
    if (!mark) who.fail(fmt::format("there is nowhere to stand by {}", name));
    return mark && go_to(who, *mark, fmt::format("{} needs {}", who.source(), name));
}

Vec3 edge_of_support(const Performer& who) {
    const scene::Block block = support_for(who.show, who.call);
    const Vec3 edge = who.now.mark.at - block.offset_on_plan(who.now.mark.at);
    return {edge.x(), block.top(), edge.z()};
}

}  // namespace cueline::director
