#include "director/staging/roles.h"

#include <fmt/format.h>

#include "director/staging/props/supports.h"
#include "director/staging/signs.h"
#include "director/state/bans.h"
#include "director/state/limb_claims.h"
#include "director/state/situation.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Objection;
using scene::Generator;

bool is_a_long_arch(const scene::Curve& ink, double scale) {
    const double length = scene::level(ink.back() - ink.front()).norm();
    return length > 1.5 * scale && ink.at(0.5).y() > (ink.front().y() + ink.back().y()) / 2 + 0.12 * length;
}

/// A reach from a full hand to a surface puts the thing there, one to another's hand gives it to them, and a
/// long arch throws it.
void suit_to_full_hand(const Show& show, ActionCall& call) {
    const scene::Stage& stage = show.stage();
    const std::optional<motionlib::Side> side = drawn_hand(call);
    const std::optional<PropId> held = side ? show.world.actors[call.actor].holding[*side] : std::nullopt;
    if (!held || call.stroke->as || call.prop == held || call.goal == entity_of(*held)) return;
    const Vec3& end = call.drawn->curve.back();
    const std::optional<PropId> container =
        call.uses_verb && stage[*call.prop].kind->is_a_container() ? call.prop : std::nullopt;
    if (container) {
        call.action = stage.actions->serving(scene::Need::putting_down);
        call.uses_verb = false;
        call.prop = held;
        call.goal = entity_of(*container);
        return;
    }
    const bool ends_on_a_surface = call.uses_verb && stage[*call.prop].kind->is("surface");
    std::optional<ActionId> other = ends_on_a_surface ? stage.actions->serving(scene::Need::putting_down)
                                                      : stage[call.action].instead.with_full_hand;
    if (other && is_a_long_arch(call.drawn->curve, stage[call.actor].scale())) {
        other = stage.actions->serving(scene::Need::throwing);
    } else if (other &&
               (call.layer == Layer::riding ||
                stage[*other].partner.has_value() != call.partner().has_value() ||
                (!call.partner() && end.y() - stage.set.surface_at(end, &show.world.poses()) > 0.3))) {
        return;
    }
    if (!other) return;
    call.action = *other;
    call.uses_verb = false;
    call.prop = held;
    if (!call.partner()) call.goal.reset();
}

/// To pick up what somebody else holds is to take it from them, and to lean on something low is done with
/// the hands.
void suit_to_things(const Show& show, ActionCall& call) {
    const scene::Stage& stage = show.stage();
    const std::optional<ActorId> holder = call.prop ? show.world.records[*call.prop].held_by : std::nullopt;
    const bool is_anothers =
        holder && holder != call.actor && show.world.actors[*holder].hand_holding(*call.prop);
    if (is_anothers && call.origin.kind != Origin::Kind::duty &&
        stage[call.action].serves == scene::Need::picking_up) {
        call.action = stage.actions->serving(scene::Need::taking);
        call.uses_verb = false;
    }
    const scene::Action& action = stage[call.action];
    if (is_anothers && action.effects.takes_over && !call.goal) call.goal = entity_of(*holder);
    if (action.support && action.instead.if_low &&
        support_for(show, call).size.y() < action.support->lowest * stage[call.actor].scale())
        call.action = *action.instead.if_low;
}

/// One who is at the wheel turns the vehicle, and not themselves.
void suit_to_driver(const Show& show, ActionCall& call) {
    constexpr double round_a_corner = 8;  // metres
    const scene::Stage& stage = show.stage();
    if (stage[call.action].motion.generator != Generator::turn || !show.world.vehicle_of(call.actor) ||
        show.world.actors[call.actor].perch->seat != 0 ||
        (call.manner.bearing != grammar::Bearing::left && call.manner.bearing != grammar::Bearing::right))
        return;
    for (const ActionId action : stage.actions->ids()) {
        if (stage[action].motion.generator != Generator::drive) continue;
        call.action = action;
        call.manner.metres = round_a_corner;
        return;
    }
}

/// None if there are several, and so it is not clear which is meant.
std::optional<PropId> only_prop_for(const scene::Stage& stage, const scene::Action& action) {
    std::vector<PropId> fitting;
    std::ranges::copy_if(stage.prop_ids(), std::back_inserter(fitting),
                         [&](PropId prop) { return action.prop->fits(*stage[prop].kind); });
    return fitting.size() == 1 ? std::optional(fitting[0]) : std::nullopt;
}

void fill_prop(const Show& show, const scene::Action& action, ActionCall& call) {
    const scene::Stage& stage = show.stage();
    const auto& holding = show.world.actors[call.actor].holding;
    if (action.effects.takes_over && !call.prop && call.partner()) {
        const auto& theirs = show.world.actors[*call.partner()].holding;
        call.prop = std::max(theirs[0], theirs[1]);
        if (!call.prop) throw Objection{stage[*call.partner()].name + " is holding nothing"};
    }
    if (action.motion.generator == Generator::drive && !call.prop) {
        call.prop = show.world.vehicle_of(call.actor);
        if (!call.prop) call.prop = only_prop_for(stage, action);
        if (!call.prop) throw Objection{fmt::format("What am I to {}?", action.words.verb)};
    }
    if (const auto side = drawn_hand(call); side && !call.prop) call.prop = holding[*side];
    for (const std::optional<PropId>& held : holding) {
        if (!call.prop && held && action.prop && !action.keys.empty() &&
            action.prop->fits(*stage[*held].kind))
            call.prop = held;
    }
    if (!call.prop) call.prop = std::max(holding[0], holding[1]);
    if (!call.prop && action.prop && !action.keys.empty()) call.prop = only_prop_for(stage, action);
    if (!call.prop)
        throw Objection{call.drawn != nullptr ? stage[call.actor].name + " is holding nothing"
                                              : "I am not holding anything."};
    const scene::Kind& kind = *stage[*call.prop].kind;
    if (call.uses_verb ? kind.use(action.name) == nullptr : !action.prop->fits(kind)) {
        throw Objection{fmt::format("I can't {} {}.",
                                    call.uses_verb ? scene::spoken(action.name) : action.prop->verb,
                                    grammar::name_of(stage, entity_of(*call.prop)))};
    }
}

/// With none named, it is whoever is nearest.
void fill_partner(const Show& show, const scene::Action& action, ActionCall& call) {
    const Situation world(show);
    if (!call.goal) {
        grammar::Referent anyone{.pick = grammar::Referent::Pick::any, .words = "anyone"};
        for (const ActorId other : scene::ids_between<ActorId>(0, show.stage().actor_count())) {
            if (other != call.actor) anyone.candidates.push_back(entity_of(other));
        }
        call.goal = world.resolve(anyone, call.actor);
        call.aim = world.place_of(*call.goal);
    }
    if (!call.partner() || call.partner() == call.actor)
        throw Objection{fmt::format("I can't {} {}. That takes another person.", action.words.verb_toward(),
                                    world.name_of(*call.goal))};
    if (!world.is_present(*call.goal) && call.drawn != nullptr)
        throw Objection{world.name_of(*call.goal) + " is not in the scene"};
}

/// These use up the time that they are given, and are not stretched to it.
bool fills_its_time(Generator generator) {
    return generator == Generator::wait || generator == Generator::speak || generator == Generator::wander ||
           generator == Generator::mood;
}

}  // namespace

void fill_roles(const Show& show, ActionCall& call) {
    if (is_signed(show.setup, call)) {
        choose_for_sign(show, call);
    } else {
        call.drawn != nullptr ? suit_to_full_hand(show, call) : suit_to_driver(show, call);
    }
    suit_to_things(show, call);
    const scene::Action& action = show.stage()[call.action];
    if (action.answers || action.motion.generator == Generator::alight) return;
    const bool is_a_path = call.drawn != nullptr && call.drawn->travels && !action.motion.walks;
    const bool is_an_errand = call.drawn != nullptr && call.drawn->errand;
    if (is_an_errand && show.stage()[call.actor].prop) throw Objection{"there is no actor to do it"};
    if ((call.uses_verb || action.prop) && !is_an_errand && !is_a_path && !call.manner.is_mimed)
        fill_prop(show, action, call);
    const bool is_done_alone = action.partner && action.partner->is_optional && !call.partner();
    if (action.partner && !is_done_alone && !call.uses_verb && !is_a_path) fill_partner(show, action, call);
    const bool needs_an_arm = (limbs_of(action.actor, scene::Part::right_hand) & scene::both_arms).any();
    if (needs_an_arm && !action.prop && show.world.actors[call.actor].holds_one_in_both())
        throw Objection{"My hands are full."};
    if (call.drawn == nullptr && fills_its_time(action.motion.generator)) {
        if (!call.manner.seconds) call.manner.seconds = call.manner.duration;
        call.manner.duration.reset();
    }
}

void check_bans(const Show& show, const ActionCall& call) {
    if (call.drawn != nullptr || !call.because.empty()) return;
    for (const ActionId action : {call.asked, call.action}) {
        if (const auto why =
                objection_to(show, call.actor, {action, call.prop, call.goal, call.manner.bearing}))
            throw Objection{*why};
    }
    const std::optional<scene::Action::Partner>& role = show.stage()[call.action].partner;
    if (role && role->step && call.partner() &&
        objection_to(show, *call.partner(), {*role->step, call.prop, entity_of(call.actor)}))
        throw Objection{fmt::format("{} won't {}.", show.stage()[*call.partner()].name,
                                    show.stage()[*role->step].words.verb)};
}

}  // namespace cueline::director
