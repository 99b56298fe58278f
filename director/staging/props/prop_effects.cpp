#include "director/staging/props/prop_effects.h"

#include <fmt/format.h>

#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/prop_tasks.h"
#include "director/staging/travel/standing_places.h"
#include "grammar/english/referents.h"
#include "motionlib/body/rig.h"
#include "motionlib/playback/key_player.h"

namespace cueline::director {
namespace {

using motionlib::Side;
using scene::Action;

constexpr double fastening_time = 0.3;  // seconds in which a prop goes to a socket, or to the floor

/// Throws grammar::Objection if the prop is not one that the action's effects can be had on.
void check_effects(const Performer& who) {
    const Action::Effects& effects = who.action().effects;
    const PropId prop = *who.call.prop;
    const scene::Kind& kind = *who.stage[prop].kind;
    const bool knows_the_state = std::ranges::all_of(effects.state, [&](const auto& each) {
        return kind.state.contains(each.first) && kind.state.at(each.first).index() == each.second.index();
    });
    if (!knows_the_state || (effects.attach && !kind.is("portable")))
        throw grammar::Objection{fmt::format("I can't {} {}.", who.action().words.verb_toward(),
                                             who.name_of(grammar::entity_of(prop)))};
    if (effects.attach && who.world.records[prop].taken_by().value_or(who.actor) != who.actor)
        throw grammar::Objection{fmt::format("Somebody else has {}.", who.name_of(grammar::entity_of(prop)))};
    if (effects.attach == scene::Socket::hand && !who.now.hand_holding(prop) && who.now.has_full_hands())
        throw grammar::Objection{"My hands are full."};
}

/// To the nearest of its kind's places, or as near as what stands there allows, as a sink does at a window.
/// One who is seated within reach stays so.
bool go_to_its_place(Performer& who, const std::string& because) {
    constexpr double step_back = 0.08;  // metres
    const PropId id = *who.call.prop;
    const scene::StagedProp& prop = who.stage[id];
    const scene::PropPose& pose = who.world.pose(id);
    if (who.stage[who.now.posture].on_seat && who.action().actor.postures.empty() &&
        is_within_reach(who, prop.grip(pose, who.now.mark.at)))
        return true;
    // What hangs on a wall is also looked at from across the furniture.
    const int most_steps_back = prop.kind->is("hangs") && who.action().effects.state.empty() ? 30 : 8;
    std::vector<Spot> spots;
    for (const scene::Kind::Place& place : prop.kind->places) {
        scene::Mark mark = who.world.set().place(id, pose, place);
        for (int i = 0; i < most_steps_back && !is_vacant(who, mark.at); ++i)
            mark.at -= step_back * scene::ahead(mark.facing);
        spots.push_back({mark});
    }
    const std::optional<scene::Mark> mark = best_spot(who, std::move(spots));
    return mark ? go_to(who, *mark, because) : go_within_reach(who, id, because);
}

}  // namespace

double natural_time_of_effects(const Action::Effects& effects, const motionlib::Skill& skill) {
    return effects.at ? motionlib::natural_time_of(*effects.at, skill) : skill.natural_time_at(0.5);
}

void apply_effects(Performer& who, Side side, Task& task) {
    const Action::Effects& effects = who.action().effects;
    const PropId prop = *who.call.prop;
    const double at = natural_time_of_effects(effects, task.skill);
    const bool is_in_hand = who.now.hand_holding(prop).has_value();
    if (effects.attach == scene::Socket::hand && !is_in_hand) {
        take_in_hand(who, side, prop, who.stage[prop].grip(who.world.pose(prop), who.now.mark.at), task);
        task.fastening = {task.fastening->mount, at, fastening_time / 2};
    } else if (effects.attach && effects.attach != scene::Socket::hand) {
        if (is_in_hand) let_go_of(who, prop, task);
        const Mount mount{
            *effects.attach, side, false, {motionlib::sided(side, Vec3(effects.offset * who.body.stature))}};
        who.world.records[prop].held_by = who.actor;
        who.world.records[prop].worn = mount;
        task.fastening = {mount, at, fastening_time};
    }

    scene::PropPose pose = who.world.pose(prop);
    for (const auto& [key, value] : effects.state) pose.state[key] = value;
    if (effects.lets_go) {
        Vec3 place = who.now.mark.to_world(
            {outward(side) * 0.2 * who.body.stature, 0.8 * who.body.stature, 0.35 * who.body.arm_scale});
        place.y() = who.world.set().surface_at(place, &who.world.poses());
        pose.mark = {place, who.now.mark.facing + who.world.records[prop].grip.facing};
        let_go_of(who, prop, task);
        task.fastening = {std::nullopt, at, fastening_time};
    }
    if (effects.lets_go || !effects.state.empty())
        task.change = becoming(put_in_pose(who.world, prop, pose), at);
}

std::optional<Side> get_to_the_prop(Performer& who) {
    const PropId prop = *who.call.prop;
    const std::string because =
        fmt::format("{} needs {}", who.source(), who.name_of(grammar::entity_of(prop)));
    check_effects(who);
    if (who.action().prop->is_held)
        return fetch(who, prop, because) ? who.now.hand_holding(prop) : std::nullopt;
    if (const std::optional<Side> side = who.now.hand_holding(prop)) return side;
    if (!(who.call.uses_verb ? go_to_its_place(who, because) : go_within_reach(who, prop, because)))
        return std::nullopt;
    return free_hand(who, who.stage[prop].grip(who.world.pose(prop), who.now.mark.at));
}

}  // namespace cueline::director
