#include "director/staging/signs.h"

#include "director/state/situation.h"

namespace cueline::director {
namespace {

using scene::Generator;

constexpr double within_a_step = 2;  // metres to one who is meant, when the action could be done to the air
constexpr double short_drive = 8;
constexpr double short_carry = 3;

/// Of those that `rank` gives a value for, the one with the least; and of equals, the nearest.
template <class Rank>
std::optional<Entity> likeliest(const Situation& world, ActorId actor, Rank rank) {
    std::optional<Entity> best;
    std::pair<int, double> least;
    for (const Entity each : world.everything()) {
        const std::optional<int> order = each.actor() == actor ? std::nullopt : rank(each);
        if (!order) continue;
        const std::pair score(*order, world.gap(entity_of(actor), each));
        if (!best || score < least) best = each, least = score;
    }
    return best;
}

/// Whether its top is between those heights, for an actor of the standard height.
bool is_as_high_as(const Show& show, const ActionCall& call, PropId prop, double lowest, double highest) {
    const scene::StagedProp& staged = show.stage()[prop];
    const double height = staged.size.y() / show.stage()[call.actor].scale();
    return !staged.kind->is("portable") && !staged.is_terrain() && !staged.kind->pieces.empty() &&
           height >= lowest && height <= highest;
}

void choose_prop(const Show& show, const Situation& world, ActionCall& call) {
    const scene::Action& action = show.stage()[call.action];
    const Generator generator = action.motion.generator;
    const bool comes_from_another = action.effects.takes_over || action.answers;
    const auto rank = [&](Entity each) -> std::optional<int> {
        if (!each.prop() || !action.prop->fits(*show.stage()[*each.prop()].kind)) return std::nullopt;
        if (generator == Generator::vault && !is_as_high_as(show, call, *each.prop(), 0.4, 1.35))
            return std::nullopt;
        const std::optional<ActorId> holder = show.world.records[*each.prop()].held_by;
        if (comes_from_another) {
            if (holder && holder != call.actor) return call.partner().value_or(*holder) == *holder ? 0 : 1;
            return action.answers ? std::optional(2) : std::nullopt;
        }
        if (holder == call.actor || each.prop() == show.world.vehicle_of(call.actor)) return 0;
        const bool is_portable = show.stage()[*each.prop()].kind->is("portable");
        const bool is_awkward = is_portable ? generator == Generator::push : action.prop->is_held;
        return (holder ? 3 : 1) + (is_awkward ? 1 : 0);
    };
    if (const std::optional<Entity> prop = likeliest(world, call.actor, rank)) {
        call.prop = prop->prop();
    } else {
        throw grammar::Objection{comes_from_another ? "nobody else has anything in hand"
                                                    : "there is nothing here to " + action.prop->verb};
    }
}

std::optional<Entity> goal_for(const Show& show, const Situation& world, const ActionCall& call) {
    const scene::Action& action = show.stage()[call.action];
    const auto nearest = [&](auto suits) {
        return likeliest(world, call.actor, [&](Entity each) {
            return suits(each) ? std::optional(each.actor() ? 0 : 1) : std::nullopt;
        });
    };
    if (action.motion.generator == Generator::go) return nearest([](Entity) { return true; });
    if (action.motion.generator == Generator::look || action.motion.generator == Generator::point)
        return nearest([](Entity each) { return each.actor().has_value(); });
    if (action.support) {
        // With none, it is a wall.
        return nearest([&](Entity each) {
            return each.prop() &&
                   is_as_high_as(show, call, *each.prop(), action.support->lowest, action.support->highest) &&
                   (show.world.set().walls.empty() || !action.instead.if_low ||
                    world.is_near(entity_of(call.actor), each));
        });
    }
    if (!action.partner || !action.partner->is_optional || action.answers) return std::nullopt;
    return nearest([&](Entity each) {
        return each.actor() &&
               (action.effects.caught || world.gap(entity_of(call.actor), each) < within_a_step);
    });
}

}  // namespace

bool is_signed(const Setup& setup, const ActionCall& call) {
    return call.drawn != nullptr && setup.tree.readings[call.drawn->stroke].overhead.has_value();
}

void choose_for_sign(const Show& show, ActionCall& call) {
    const Situation world(show);
    const scene::Action& action = show.stage()[call.action];
    const Generator generator = action.motion.generator;
    if (action.prop && !call.prop && generator != Generator::alight) choose_prop(show, world, call);
    if (!call.goal) call.goal = goal_for(show, world, call);
    if (call.goal) call.aim = world.place_of(*call.goal);
    if (generator == Generator::gait) call.manner.gait = call.action;
    if (generator == Generator::drive) call.manner.metres = short_drive;
    if (action.partner && action.partner->is_carried) call.manner.metres = short_carry;
    if (generator == Generator::look && !call.goal) call.manner.bearing = grammar::Bearing::around;
}

bool follows_a_curve(const scene::Action& action) {
    switch (action.motion.generator) {
        case Generator::gait:
        case Generator::jump:
        case Generator::follow:
        case Generator::push:
        case Generator::vault:
        case Generator::drive: return true;
        default: return action.motion.walks;
    }
}

}  // namespace cueline::director
