#include "director/staging/props/boarding.h"

#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/travel/standing_people.h"
#include "director/staging/travel/standing_places.h"
#include "director/staging/travel/walking.h"
#include "grammar/english/referents.h"
#include "motionlib/generators/riding.h"
#include "motionlib/pose/posture_file.h"

namespace cueline::director {
namespace {

void pass_the_door(Performer& who, StepId step, PropId vehicle, std::size_t seat, bool gets_out) {
    const scene::StagedProp& prop = who.stage[vehicle];
    const scene::PropPose parked = who.world.pose(vehicle);
    const scene::Berth berth = berth_of(prop, seat);
    const motionlib::Side nearer = berth.outward() > 0 ? motionlib::right : motionlib::left;
    auto [skill, door] =
        board(who.body, {parked.mark, berth, prop.kind->parts[berth.door].angle,
                         who.now.holding[nearer] ? opposite(nearer) : nearer, gets_out, who.energy()});
    const scene::Mark entry = parked.mark * berth.entry();
    if (gets_out) {
        who.world.vacate(who.actor);
        who.now.mark = entry;
        who.now.posture = scene::standing;
        who.now.keys = keys_to(who.body, who.stage[scene::standing]);
    } else {
        who.world.occupy(who.actor, {vehicle, entry, seat});
        who.now.mark = parked.mark * motionlib::mark_in(who.body, berth);
        who.now.posture = motionlib::built_in_posture("seated").id;
        who.now.keys = motionlib::keys_in(who.body, berth);
    }
    const auto change = [parked, part = berth.door,
                         door = door](const motionlib::Clock& clock) -> PropTrack::value_type {
        return {clock.start(), [=](double time) {
                    scene::PropPose pose = parked;
                    pose.swings[Eigen::Index(part)] = door(clock(time));
                    return pose;
                }};
    };
    who.step(step).target = prop.id;
    who.start({.skill = std::move(skill), .step = step, .to = 1, .prop = vehicle, .change = change});
}

/// Walks to the door of the best of those seats. Returns which that is.
std::optional<std::size_t> go_to_a_door(Performer& who, PropId vehicle,
                                        const std::map<std::size_t, double>& costs) {
    const std::string name = who.name_of(grammar::entity_of(vehicle));
    const auto entry = [&](std::size_t seat) {
        return entry_of(who.stage[vehicle], seat, who.world.pose(vehicle).mark);
    };
    get_out_first(who);
    who.expect_to_wait_for(vehicle);
    std::vector<Spot> spots;
    for (const auto& [seat, cost] : costs) spots.push_back({entry(seat), cost});
    const std::optional<scene::Mark> best = best_spot(who, std::move(spots));
    if (!best) who.fail(fmt::format("{} cannot get to a door of {}", who.name(), name));
    if (!best || !go_to(who, *best, fmt::format("{} needs a door of {}", who.source(), name)))
        return std::nullopt;
    get_ready_to_walk(who);
    return std::ranges::min(costs | std::views::keys, {},
                            [&](std::size_t seat) { return (entry(seat).at - best->at).norm(); });
}

void get_out(Performer& who, StepId step) {
    const ActorState::Perch perch = *who.now.perch;
    const scene::Mark entry = entry_of(who.stage[perch.prop], perch.seat, who.world.pose(perch.prop).mark);
    ask_for_room(who, scene::Curve({entry.at}));
    if (!who.world.ground().is_clear(entry.at))
        who.warn(scene::Code::collides, fmt::format("has no room for {} to get out", who.name()));
    pass_the_door(who, step, perch.prop, perch.seat, true);
}

}  // namespace

std::vector<std::optional<ActorId>> riders_of(const WorldState& world, PropId vehicle) {
    std::vector<std::optional<ActorId>> riders(world.set().props[vehicle].kind->seats.size());
    for (const ActorId actor : world.actors.ids()) {
        if (world.vehicle_of(actor) == vehicle) riders[world.actors[actor].perch->seat] = actor;
    }
    return riders;
}

void get_in(Performer& who) {
    constexpr double for_a_worse_seat = 20;  // metres of walking
    const PropId vehicle = *who.call.prop;
    if (who.world.vehicle_of(who.actor) == vehicle) return who.stand_by();
    const std::vector<std::optional<ActorId>> riders = riders_of(who.world, vehicle);
    std::map<std::size_t, double> costs;
    for (std::size_t seat = 0; seat < riders.size(); ++seat) {
        // A path leads to the nearest door, once there is a driver.
        const bool is_any_as_good = who.call.drawn != nullptr && riders[0];
        if (!riders[seat]) costs[seat] = is_any_as_good ? 0 : for_a_worse_seat * double(seat);
    }
    if (costs.empty())
        throw grammar::Objection{
            fmt::format("There is no seat left in {}.", who.name_of(grammar::entity_of(vehicle)))};
    const std::optional<std::size_t> seat = go_to_a_door(who, vehicle, costs);
    seat ? pass_the_door(who, who.add_step(scene::all_but_the_head), vehicle, *seat, false) : who.stand_by();
}

bool take_the_wheel(Performer& who, PropId vehicle) {
    const std::string name = who.name_of(grammar::entity_of(vehicle));
    const std::vector<std::optional<ActorId>> riders = riders_of(who.world, vehicle);
    if (riders.empty()) throw grammar::Objection{fmt::format("There is no seat in {}.", name)};
    if (riders[0] == who.actor) return true;
    if (riders[0])
        throw grammar::Objection{fmt::format("{} is at the wheel of {}.", who.stage[*riders[0]].name, name)};
    if (!go_to_a_door(who, vehicle, {{0, 0}})) return false;
    pass_the_door(who,
                  who.insert_step(who.serving(scene::Need::boarding), scene::all_but_the_head,
                                  who.source() + " needs a driver"),
                  vehicle, 0, false);
    return true;
}

void get_out_first(Performer& who) {
    if (!who.world.vehicle_of(who.actor)) return;
    get_out(who, who.insert_step(who.serving(scene::Need::alighting), scene::all_but_the_head,
                                 who.source() + " starts on foot"));
}

void alight(Performer& who) {
    const std::optional<PropId> vehicle = who.world.vehicle_of(who.actor);
    if (!vehicle || who.call.prop.value_or(*vehicle) != vehicle)
        throw grammar::Objection{
            fmt::format("I am not in {}.",
                        who.call.prop ? who.name_of(grammar::entity_of(*who.call.prop)) : "a vehicle")};
    get_out(who, who.add_step_as(who.serving(scene::Need::alighting), scene::all_but_the_head));
}

}  // namespace cueline::director
