#include "director/acting/bans.h"

#include <algorithm>

#include <fmt/format.h>

#include "director/acting/situation.h"
#include "scene/polygon.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Command;
using grammar::Relation;
using Sort = Entity::Sort;

constexpr double wide_berth = 0.7;  // metres from what is to be kept away from
constexpr double foot_room = 0.08;  // beyond the walking room, as feet swing wide on a bend
constexpr double forecourt = 1.4;   // how far "in front of" goes

bool is_about_a_place(const Command& ban) {
    return ban.action == "go" && ban.goal;
}

bool covers(const Blackboard& board, const Command& ban, Entity entity, const Vec3& place) {
    if (entity.is(Sort::room))
        return scene::encloses(board.world.set().rooms[entity.number].outline, place) ==
               (ban.relation != Relation::out);
    if (entity.is(Sort::actor))
        return (board.players[entity.number].now.mark.at - place).norm() < Situation::nearness;
    const scene::StagedProp& prop = board.world.set().props[entity.number];
    const scene::PropPose& pose = board.world.props()[entity.number];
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

bool forbids(const Command& ban, std::string_view action, std::optional<std::size_t> prop) {
    if (is_about_a_place(ban)) {
        const bool is_to_keep_off = ban.relation == Relation::on || ban.relation == Relation::in;
        return is_to_keep_off && action == "climb_on" && prop &&
               std::ranges::count(ban.goal->candidates, prop_entity(*prop)) > 0;
    }
    const std::string_view banned = ban.gait ? *ban.gait : ban.action;
    const bool is_that =
        banned == action || (banned == "touch" && prop) || (banned == "run" && action == "sprint");
    return is_that &&
           (!ban.object || (prop && std::ranges::count(ban.object->candidates, prop_entity(*prop)) > 0));
}

}  // namespace

std::optional<std::string> objection_to(const Blackboard& board, std::size_t actor, std::string_view action,
                                        std::optional<std::size_t> prop) {
    const Player& player = board.players[actor];
    const auto trait = player.character.cannot.find(action);
    const bool is_banned =
        std::ranges::any_of(player.bans, [&](const Command& ban) { return forbids(ban, action, prop); });
    if (!is_banned && trait == player.character.cannot.end()) return std::nullopt;
    const std::string deed =
        scene::spoken(action) + (prop ? " " + Situation(board).name_of(prop_entity(*prop)) : "");
    return is_banned ? fmt::format("I have been told not to {}.", deed)
                     : fmt::format("I can't {}, as I am \"{}\".", deed, trait->second);
}

World::Fences fences_for(const Blackboard& board, std::size_t actor) {
    World::Fences fences;
    const Player& player = board.players[actor];
    for (const Command& ban : player.bans) {
        if (!is_about_a_place(ban) || ban.stands) continue;
        for (const Entity entity : Situation(board).matching(*ban.goal, actor)) {
            if (entity.is(Sort::actor) || covers(board, ban, entity, player.now.mark.at)) continue;
            const bool keeps_away =
                entity.is(Sort::prop) && ban.relation != Relation::in && ban.relation != Relation::on;
            fences.emplace_back(entity, keeps_away ? wide_berth : foot_room);
        }
    }
    std::ranges::sort(fences);
    return fences;
}

const planner::Ground& ground_for(const Blackboard& board, std::size_t actor, World::Doors doors) {
    return board.world.ground(doors, fences_for(board, actor));
}

bool may_stand(const Blackboard& board, std::size_t actor, const Vec3& place) {
    return std::ranges::none_of(board.players[actor].bans, [&](const Command& ban) {
        return is_about_a_place(ban) &&
               std::ranges::any_of(Situation(board).matching(*ban.goal, actor),
                                   [&](Entity each) { return covers(board, ban, each, place); });
    });
}

bool is_alike(const Command& one, const Command& other) {
    const auto overlap = [](const std::optional<grammar::Referent>& a,
                            const std::optional<grammar::Referent>& b) {
        return !a || !b || std::ranges::find_first_of(a->candidates, b->candidates) != a->candidates.end();
    };
    if (is_about_a_place(one) || is_about_a_place(other))
        return one.action == other.action && overlap(one.goal, other.goal);
    const bool touches = (one.action == "touch" && other.object) || (other.action == "touch" && one.object);
    return (touches || one.gait.value_or(one.action) == other.gait.value_or(other.action)) &&
           overlap(one.object, other.object);
}

void warn_of_broken_bans(Blackboard& board) {
    for (std::size_t actor = 0; actor < board.players.size(); ++actor) {
        const Player& player = board.players[actor];
        for (const Task& task : player.bans.empty() ? std::span<const Task>() : player.unsettled()) {
            const StepRecord& record = board.records[task.step];
            if (record.is_inserted || board.improvisation(record.serves) != nullptr) continue;
            const auto* work = std::get_if<LapWork>(&task.work);
            const auto is_broken = [&](const Command& ban) {
                const auto trespasses = [&](const Vec3& place) {
                    return std::ranges::any_of(ban.goal->candidates,
                                               [&](Entity each) { return covers(board, ban, each, place); });
                };
                if (work == nullptr || !is_about_a_place(ban))
                    return forbids(ban, board.performance.steps[task.step].action, task.prop);
                return ban.stands ? !task.flows && trespasses(work->lap.curve.back())
                                  : std::ranges::any_of(work->lap.curve.samples(0.1), trespasses);
            };
            const auto broken = std::ranges::find_if(player.bans, is_broken);
            if (broken == player.bans.end()) continue;
            const std::string& id = board.pins(record.serves).id;
            const std::optional<grammar::Referent>& about = broken->goal ? broken->goal : broken->object;
            const std::string message = fmt::format(
                "stroke \"{}\" breaks {}'s ban on {}, and is kept", id,
                board.performance.stage.cast[actor].name,
                about ? about->words : "\"" + scene::spoken(broken->gait.value_or(broken->action)) + "\"");
            if (std::ranges::count(board.performance.diagnostics, message, &scene::Diagnostic::message) == 0)
                board.performance.diagnostics.push_back({.about = {id}, .message = message});
        }
    }
}

}  // namespace cueline::director
