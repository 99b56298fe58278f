// Commands that are about a prop, or another actor's hand.
#include <fmt/format.h>

#include "director/acting/commands.h"
#include "director/business.h"
#include "director/errands.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

using grammar::Objection;
using Sort = Entity::Sort;

/// The thing that it is about: what is named, or else what is in the actor's hand.
std::size_t object_of(const Assignment& task) {
    const std::optional<Entity> named = task.resolve(task.command.object);
    if (named && !named->is(Sort::prop))
        throw Objection{
            fmt::format("I can't {} {}.", scene::spoken(task.command.action), task.world.name_of(*named))};
    const std::optional<std::size_t> prop =
        named ? named->number : std::max(task.player.now.holding[0], task.player.now.holding[1]);
    if (!prop) throw Objection{"I am not holding anything."};
    return *prop;
}

/// A bare place on top of the surface, as near as may be to `wanted`.
Vec3 room_on(const Assignment& task, std::size_t surface, std::size_t thing, const Vec3& wanted) {
    constexpr double margin = 0.1;  // metres from the edge
    constexpr double apart = 0.17;
    const World& world = task.board.world;
    const scene::StagedProp& prop = world.set().props[surface];
    const scene::PropPose& pose = world.props()[surface];
    const Vec3 half = (prop.size / 2 - Vec3::Constant(margin)).cwiseMax(0);
    const Vec3 nearest = pose.mark.to_local(wanted).cwiseMin(half).cwiseMax(-half);
    std::vector<Vec3> places;
    for (int x = -12; x <= 12; ++x) {
        for (int z = -12; z <= 12; ++z) {
            Vec3 place = pose.mark.to_world((nearest + 0.06 * Vec3(x, 0, z)).cwiseMin(half).cwiseMax(-half));
            place.y() = prop.surface(pose);
            places.push_back(place);
        }
    }
    for (std::size_t other = 0; other < world.props().size(); ++other) {
        if (other == thing || !world.set().props[other].kind->is("portable") ||
            world.records[other].taken_by == task.actor)
            continue;
        std::erase_if(
            places, [&](const Vec3& place) { return (world.props()[other].mark.at - place).norm() < apart; });
    }
    if (places.empty())
        throw Objection{fmt::format("There is no room on {}.", task.world.name_of(prop_entity(surface)))};
    return std::ranges::min(places, {}, [&](const Vec3& place) { return (place - wanted).norm(); });
}

/// On the floor by it, on the side that `from` is; or in the middle of a room or a mark.
Vec3 floor_by(const Assignment& task, Entity goal, const Vec3& from, double gap) {
    const Vec3 middle = task.world.place_of(goal);
    if (goal.is(Sort::room) ||
        (goal.is(Sort::prop) && task.board.world.set().props[goal.number].kind->pieces.empty()))
        return middle;
    const scene::Block bounds =
        goal.is(Sort::prop)
            ? task.board.world.set().props[goal.number].bounds(task.world.pose_of(goal.number))
            : scene::Block{{middle}, {0.5, 0, 0.5}};
    const Vec3 out = bounds.offset_on_plan(from);
    return from - out + gap * out.normalized();
}

void put(const Assignment& task) {
    const std::size_t thing = object_of(task);
    const std::optional<Entity> goal = task.resolve(task.command.goal);
    const std::optional<Entity> by = task.resolve(task.command.from);
    task.check("put", thing);
    const bool is_a_surface =
        goal && goal->is(Sort::prop) && task.board.world.set().props[goal->number].kind->is("surface");
    if (!is_a_surface && goal && task.command.relation == grammar::Relation::on && !goal->is(Sort::room) &&
        (goal->is(Sort::actor) || !task.board.world.set().props[goal->number].kind->pieces.empty()))
        throw Objection{fmt::format("I can't put things on {}.", task.world.name_of(*goal))};
    if (is_a_surface) room_on(task, goal->number, thing, task.player.now.mark.at);
    Performer who = task.start(task.draft("release", prop_entity(thing)));
    if (!fetch(who, thing, fmt::format("{} moves {}", who.source(), task.world.name_of(prop_entity(thing)))))
        return stand_by(who);
    const Vec3 wanted = !by                   ? who.under_the_hips()
                        : by->is(Sort::actor) ? Performer(task.board, by->number, who.serves).under_the_hips()
                                              : task.world.place_of(*by);
    const Vec3 place = is_a_surface ? room_on(task, goal->number, thing, wanted)
                       : goal       ? floor_by(task, *goal, wanted, 0.2)
                                    : who.now.mark.to_world({0, 0, 0.45 * who.body.arm_scale});
    if (!put_down_at(who, thing, place)) stand_by(who);
}

void shove(const Assignment& task) {
    const std::size_t thing = object_of(task);
    const std::optional<Entity> goal = task.resolve(task.command.goal);
    task.check("push", thing);
    const Vec3 from = task.world.pose_of(thing).mark.at;
    const Vec3& size = task.board.world.set().props[thing].size;
    if (!task.charge.destination) {
        task.charge.destination = {goal ? floor_by(task, *goal, from, 0.15 + scene::level(size).norm() / 2)
                                        : from + task.metres(1) * task.way_of(task.command.bearing.value_or(
                                                                      grammar::Bearing::forward))};
    }
    Improvisation draft = task.draft("push", prop_entity(thing));
    draft.motion.errand = true;
    draft.motion.curve = scene::Curve({from, task.charge.destination->at});
    Performer who = task.start(std::move(draft));
    move_prop(who);
}

void use(const Assignment& task) {
    const std::string& verb = task.command.action;
    const std::size_t thing = object_of(task);
    if (task.board.world.set().props[thing].kind->use(verb) == nullptr)
        throw Objection{
            fmt::format("I can't {} {}.", scene::spoken(verb), task.world.name_of(prop_entity(thing)))};
    task.check(verb, thing);
    Improvisation draft = task.draft(verb, prop_entity(thing));
    draft.motion.uses = true;
    Performer who = task.start(std::move(draft));
    use_prop(who);
}

void sip(const Assignment& task) {
    const std::size_t thing = object_of(task);
    task.check("drink", thing);
    Performer who = task.start(task.draft("drink", prop_entity(thing)));
    if (!fetch(who, thing, who.source() + " is for a sip")) return stand_by(who);
    work_on(who, thing, "drink", task.board.world.props()[thing].state,
            [&](scene::Limbs limbs) { return who.drawn_step(limbs); });
}

void meet(const Assignment& task) {
    const bool gives = task.command.action == "give";
    const std::optional<std::size_t> gift = gives ? std::optional(object_of(task)) : std::nullopt;
    grammar::Referent anyone{.pick = grammar::Referent::Pick::any, .words = "anyone"};
    for (std::size_t other = 0; other < task.board.players.size(); ++other) {
        if (other != task.actor) anyone.candidates.push_back(actor_entity(other));
    }
    const Entity other = *task.resolve(task.command.goal.value_or(anyone));
    if (!other.is(Sort::actor) || other.number == task.actor) throw Objection{"That takes another person."};
    task.check(task.command.action, gift);
    Performer fetcher = task.start(task.draft("grasp"));
    if (gift && !fetch(fetcher, *gift,
                       fmt::format("{} is for {}", task.world.name_of(prop_entity(*gift)),
                                   task.world.name_of(other))))
        return stand_by(fetcher);
    const auto& holding = task.player.now.holding;
    Improvisation draft = task.draft(task.command.action, other);
    draft.motion.part = (gives ? holding[motionlib::left] == gift : holding[motionlib::right].has_value())
                            ? scene::Part::left_hand
                            : scene::Part::right_hand;
    Performer who = task.start(std::move(draft));
    meet_hands(who);
}

}  // namespace

bool handle_as_told(const Assignment& task) {
    const std::string& action = task.command.action;
    void (*const handler)(const Assignment&) = task.command.uses                           ? use
                                               : action == "put"                           ? put
                                               : action == "push"                          ? shove
                                               : action == "sip"                           ? sip
                                               : action == "give" || action == "handshake" ? meet
                                                                                           : nullptr;
    if (handler != nullptr) handler(task);
    return handler != nullptr;
}

}  // namespace cueline::director
