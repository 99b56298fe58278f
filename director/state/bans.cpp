#include "director/state/bans.h"

#include <fmt/format.h>

#include "director/state/situation.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Command;
using grammar::Relation;

constexpr double wide_berth = 0.7;  // metres from what is to be kept away from
constexpr double foot_room = 0.08;  // beyond the walking room, as feet swing wide on a bend
constexpr double forecourt = 1.4;   // how far "in front of" goes

/// Null for a verb of a prop.
const scene::Action* action_of(const scene::Stage& stage, const Command& command) {
    return command.uses ? nullptr : &stage[stage.actions->find(command.action).value()];
}

bool is_about_a_place(const scene::Stage& stage, const Command& ban) {
    return ban.goal && !ban.uses && action_of(stage, ban)->motion.generator == scene::Generator::go;
}

bool is_about_any_use(const scene::Stage& stage, const Command& ban) {
    return !ban.uses && action_of(stage, ban)->stands_for_any_use();
}

bool is_among(const grammar::Referent& referent, Entity entity) {
    return std::ranges::count(referent.candidates, entity) > 0;
}

bool covers_place(const Show& show, const Command& ban, Entity entity, const Vec3& place) {
    if (const auto room = entity.room())
        return scene::encloses(show.stage()[*room].outline, place) == (ban.relation != Relation::out);
    if (const auto actor = entity.actor())
        return (show.world.actors[*actor].mark.at - place).norm() < Situation::nearness;
    const scene::StagedProp& prop = show.stage()[*entity.prop()];
    const scene::PropPose& pose = show.world.pose(*entity.prop());
    const Vec3 local = pose.mark.to_local(place);
    if (ban.relation != Relation::in_front && ban.relation != Relation::behind) {
        return prop.bounds(pose).offset_on_plan(place).norm() <=
               (ban.relation == Relation::in || ban.relation == Relation::on ? 0 : wide_berth);
    }
    const double out = prop.kind->is("opening")             ? std::abs(local.z())
                       : ban.relation == Relation::in_front ? local.z()
                                                            : -local.z();
    return std::abs(local.x()) < prop.size.x() / 2 + 0.35 && out >= 0 && out < prop.size.z() / 2 + forecourt;
}

bool forbids(const scene::Stage& stage, const Command& ban, const Deed& deed) {
    if (is_about_a_place(stage, ban)) {
        const bool is_to_keep_off = ban.relation == Relation::on || ban.relation == Relation::in;
        return is_to_keep_off && stage[deed.action].serves == scene::Need::climbing_up && deed.prop &&
               is_among(*ban.goal, grammar::entity_of(*deed.prop));
    }
    const bool is_that = stage.actions->is_a(deed.action, ban.gait.value_or(ban.action)) ||
                         (deed.prop && is_about_any_use(stage, ban));
    const std::optional<Entity> thing = deed.prop ? std::optional(grammar::entity_of(*deed.prop)) : deed.goal;
    // What is left open, the ban is taken to cover: "never wave to Bob" is broken by a wave to nobody in
    // particular.
    return is_that && (!ban.object || (thing && is_among(*ban.object, *thing))) &&
           (!ban.goal || !deed.goal || is_among(*ban.goal, *deed.goal)) &&
           (!ban.bearing || ban.bearing == deed.bearing);
}

}  // namespace

std::optional<std::string> objection_to(const Show& show, ActorId actor, const Deed& deed) {
    const scene::Stage& stage = show.stage();
    const std::string* trait = show.setup.actors[actor].character.ruled_out_by(*stage.actions, deed.action);
    const bool is_banned = std::ranges::any_of(show.roster[actor].bans,
                                               [&](const Command& ban) { return forbids(stage, ban, deed); });
    if (!is_banned && trait == nullptr) return std::nullopt;
    const std::string words =
        scene::spoken(stage[deed.action].name) +
        (deed.prop ? " " + grammar::name_of(stage, grammar::entity_of(*deed.prop)) : "");
    return is_banned ? fmt::format("I have been told not to {}.", words)
                     : fmt::format("I can't {}, as I am \"{}\".", words, *trait);
}

WorldState::Fences fences_for(const Show& show, ActorId actor) {
    WorldState::Fences fences;
    for (const Command& ban : show.roster[actor].bans) {
        if (!is_about_a_place(show.stage(), ban) || ban.stands) continue;
        for (const Entity entity : Situation(show).matching(*ban.goal, actor)) {
            if (entity.actor() || covers_place(show, ban, entity, show.world.actors[actor].mark.at)) continue;
            const bool keeps_away =
                entity.prop() && ban.relation != Relation::in && ban.relation != Relation::on;
            fences.emplace_back(entity, keeps_away ? wide_berth : foot_room);
        }
    }
    std::ranges::sort(fences);
    return fences;
}

bool may_stand(const Show& show, ActorId actor, const Vec3& place) {
    return std::ranges::none_of(show.roster[actor].bans, [&](const Command& ban) {
        return is_about_a_place(show.stage(), ban) &&
               std::ranges::any_of(Situation(show).matching(*ban.goal, actor),
                                   [&](Entity each) { return covers_place(show, ban, each, place); });
    });
}

bool is_alike(const scene::Stage& stage, const Command& one, const Command& other) {
    const auto overlap = [](const std::optional<grammar::Referent>& a,
                            const std::optional<grammar::Referent>& b) {
        return !a || !b || std::ranges::find_first_of(a->candidates, b->candidates) != a->candidates.end();
    };
    if (is_about_a_place(stage, one) || is_about_a_place(stage, other))
        return one.action == other.action && overlap(one.goal, other.goal);
    const bool touches =
        (is_about_any_use(stage, one) && other.object) || (is_about_any_use(stage, other) && one.object);
    return (touches || one.gait.value_or(one.action) == other.gait.value_or(other.action)) &&
           overlap(one.object, other.object);
}

scene::Diagnostics broken_bans(const Show& show) {
    const scene::Stage& stage = show.stage();
    scene::Diagnostics diagnostics;
    for (const ActorId actor : stage.actor_ids()) {
        const std::vector<Command>& bans = show.roster[actor].bans;
        for (const Task& task : bans.empty() ? std::span<const Task>() : show.graph.lanes[actor].batch()) {
            const ActionCall& call = show.graph.call_of(task.step);
            if (show.graph.step_of(task).is_inserted() || call.drawn == nullptr) continue;
            const auto is_broken = [&](const Command& ban) {
                const auto trespasses = [&](const Vec3& place) {
                    return std::ranges::any_of(ban.goal->candidates, [&](Entity each) {
                        return covers_place(show, ban, each, place);
                    });
                };
                if (task.lap() == nullptr || !is_about_a_place(stage, ban))
                    return forbids(
                        stage, ban,
                        {show.graph.step_of(task).what, task.prop ? task.prop : call.prop, call.goal});
                const scene::Curve& way = task.lap()->lap.curve;
                return ban.stands ? !task.flows && trespasses(way.back())
                                  : std::ranges::any_of(way.samples(0.1), trespasses);
            };
            const auto broken = std::ranges::find_if(bans, is_broken);
            if (broken == bans.end()) continue;
            const std::optional<grammar::Referent>& about =
                is_about_a_place(stage, *broken) ? broken->goal : broken->object;
            diagnostics.push_back(scene::warning(
                scene::Code::ban_broken, {call.origin.id},
                fmt::format("stroke \"{}\" breaks {}'s ban on {}, and is kept", call.origin.id,
                            stage[actor].name,
                            about ? about->words
                                  : "\"" + scene::spoken(broken->gait.value_or(broken->action)) + "\"")));
        }
    }
    return diagnostics;
}

}  // namespace cueline::director
