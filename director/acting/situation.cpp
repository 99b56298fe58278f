#include "director/acting/situation.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "scene/polygon.h"

namespace cueline::director {
namespace {

using Sort = Entity::Sort;
using Pick = grammar::Referent::Pick;

Eigen::AlignedBox2d bounds_of(const scene::Room& room) {
    Eigen::AlignedBox2d bounds;
    for (const scene::Vec2& corner : room.outline) bounds.extend(corner);
    return bounds;
}

}  // namespace

Vec3 Situation::place_of(Entity entity) const {
    if (entity.is(Sort::room)) {
        const scene::Room& room = board.world.set().rooms[entity.number];
        return scene::raised(bounds_of(room).center(), room.elevation);
    }
    if (entity.is(Sort::prop)) {
        const std::optional<std::size_t> holder = holder_of(entity.number);
        return holder ? place_of(actor_entity(*holder)) : pose_of(entity.number).mark.at;
    }
    const Player& player = board.players[entity.number];
    if (!time_) return player.now.mark.at;
    const motionlib::Controls pose = player.base->arriving(*time_);
    return {pose.pelvis.x(), std::min(pose.legs[0].sole.y(), pose.legs[1].sole.y()), pose.pelvis.z()};
}

std::optional<std::size_t> Situation::holder_of(std::size_t prop) const {
    if (!board.world.set().props[prop].kind->is("portable")) return std::nullopt;
    if (!time_) return board.world.records[prop].taken_by;
    std::optional<std::size_t> holder;
    double latest = -1;
    for (std::size_t actor = 0; actor < board.players.size(); ++actor) {
        for (const Task& task : board.players[actor].tasks) {
            const double middle = (task.start + task.end) / 2;
            if (task.prop != prop || (!task.takes && !task.leaves) || middle > *time_ || middle < latest)
                continue;
            latest = middle;
            holder = task.takes ? std::optional(actor) : std::nullopt;
        }
    }
    return holder;
}

bool Situation::is_present(Entity entity) const {
    return !entity.is(Sort::actor) ||
           (time_ ? board.players[entity.number].presence.at(*time_) : board.is_about(entity.number));
}

std::vector<Entity> Situation::everything() const {
    std::vector<Entity> all;
    for (std::size_t i = 0; i < board.players.size(); ++i) {
        if (is_present(actor_entity(i))) all.push_back(actor_entity(i));
    }
    for (std::size_t i = 0; i < board.changes.size(); ++i) all.push_back(prop_entity(i));
    return all;
}

std::optional<std::size_t> Situation::room_of(Entity entity) const {
    const std::vector<scene::Room>& rooms = board.world.set().rooms;
    const Vec3 place = place_of(entity);
    const auto rank = [&](std::size_t room) {
        return std::pair(-rooms[room].elevation, bounds_of(rooms[room]).volume());
    };
    std::optional<std::size_t> best;
    for (std::size_t room = 0; room < rooms.size(); ++room) {
        if (scene::encloses(rooms[room].outline, place) && place.y() > rooms[room].elevation - 0.3 &&
            (!best || rank(room) < rank(*best)))
            best = room;
    }
    return best;
}

double Situation::gap(Entity entity, Entity other) const {
    const Vec3 place = place_of(entity);
    if (other.is(Sort::room))
        return bounds_of(board.world.set().rooms[other.number])
            .exteriorDistance(scene::Vec2(place.x(), place.z()));
    if (other.is(Sort::actor) || holder_of(other.number)) return scene::level(place_of(other) - place).norm();
    return board.world.set().props[other.number].bounds(pose_of(other.number)).offset_on_plan(place).norm();
}

bool Situation::is_in(Entity entity, Entity where) const {
    if (entity == where || !is_present(entity) || where.is(Sort::actor)) return false;
    if (where.is(Sort::room)) {
        const scene::Room& room = board.world.set().rooms[where.number];
        const Vec3 place = place_of(entity);
        return scene::encloses(room.outline, place) && place.y() > room.elevation - 0.3 &&
               place.y() < room.elevation + scene::wall_height - 0.1;
    }
    if (entity.is(Sort::prop) && holder_of(entity.number)) return false;
    if (const auto& perch = board.players[entity.is(Sort::actor) ? entity.number : 0].perch;
        !time_ && entity.is(Sort::actor) && perch)
        return perch->prop == where.number;
    return gap(entity, where) < 0.02 && place_of(entity).y() > place_of(where).y() - 0.1;
}

bool Situation::has(Entity entity, const grammar::Quality& quality) const {
    if (!entity.is(Sort::prop)) return false;
    const scene::PropPose pose = pose_of(entity.number);
    return pose.state.contains(quality.key) && pose.is(quality.key) == quality.truth;
}

const Step* Situation::step_of(std::size_t actor) const {
    for (const Task& task : std::views::reverse(board.players[actor].tasks)) {
        if (time_ && task.start <= *time_ && *time_ < task.end) return &board.performance.steps[task.step];
    }
    return nullptr;
}

std::vector<Entity> Situation::matching(const grammar::Referent& referent, std::size_t actor) const {
    const Entity self = actor_entity(actor);
    const std::vector<Entity> landmarks = referent.by ? matching(*referent.by, actor) : std::vector<Entity>();
    std::vector<Entity> found = referent.candidates;
    std::erase_if(found, [&](Entity each) {
        return !is_present(each) || (referent.is_elsewhere && is_in(self, each)) ||
               (referent.pick == Pick::held && holder_of(each.number) != actor) ||
               !std::ranges::all_of(referent.qualities,
                                    [&](const grammar::Quality& quality) { return has(each, quality); });
    });
    if (referent.by && !found.empty()) {
        // What is in or on the landmark; failing that, whatever is nearest to it.
        const auto distance = [&](Entity each) {
            double least = HUGE_VAL;
            for (const Entity mark : landmarks)
                least = std::min(least, is_in(each, mark)     ? 0
                                        : mark.is(Sort::room) ? HUGE_VAL
                                                              : 0.01 + gap(each, mark));
            return least;
        };
        const double least = distance(std::ranges::min(found, {}, distance));
        std::erase_if(found, [&](Entity each) {
            return least == HUGE_VAL ||
                   distance(each) > (referent.pick == Pick::every && least > 0 ? nearness : least);
        });
    }
    std::ranges::stable_sort(found, {}, [&](Entity each) { return gap(self, each); });
    return found;
}

Entity Situation::resolve(const grammar::Referent& referent, std::size_t actor) const {
    std::vector<Entity> found = matching(referent, actor);
    if (found.empty()) {
        throw grammar::Objection{referent.pick == Pick::held
                                     ? "I am not holding anything."
                                     : fmt::format("I don't see \"{}\" anywhere now.", referent.words)};
    }
    if (referent.pick == Pick::farthest) return found.back();
    // What somebody else has is the last resort.
    std::ranges::stable_partition(found, [&](Entity each) {
        return !each.is(Sort::prop) || board.world.records[each.number].taken_by.value_or(actor) == actor;
    });
    if (referent.pick != Pick::the || found.size() == 1) return found[0];
    const auto is_at_hand = [&](Entity each) {
        return each.is(Sort::prop) ? holder_of(each.number) == actor : is_in(actor_entity(actor), each);
    };
    if (std::ranges::count_if(found, is_at_hand) == 1) return *std::ranges::find_if(found, is_at_hand);
    throw grammar::Objection{grammar::which_of(board.performance.stage, found)};
}

bool Situation::is_deed(const Step& step, std::string_view action,
                        const std::optional<grammar::Referent>& object) const {
    const bool travels = scene::named<motionlib::Gait>(step.action).has_value();
    const bool is_that = step.action == action || (travels && (action == "go" || action == "move")) ||
                         (action == "put" && step.action == "release") ||
                         (action == "sip" && step.action == "drink");
    const scene::Stage& stage = board.performance.stage;
    return is_that && (!object || !step.target || std::ranges::any_of(object->candidates, [&](Entity each) {
               return step.target == (each.is(Sort::actor)  ? stage.cast[each.number].id
                                      : each.is(Sort::prop) ? stage.set.props[each.number].id
                                                            : stage.set.rooms[each.number].id);
           }));
}

bool Situation::is_doing(std::size_t actor, const grammar::Condition& condition) const {
    const std::optional<scene::Posture> posture = scene::named<scene::Posture>(condition.action);
    const Step* last_posture = nullptr;
    for (const Task& task : board.players[actor].tasks) {
        const Step& step = board.performance.steps[task.step];
        if (time_ && task.start > *time_) continue;
        if (scene::named<scene::Posture>(step.action)) last_posture = &step;
        if (time_ && *time_ < task.end && is_deed(step, condition.action, condition.object)) return true;
    }
    // A posture goes on after the step that leads to it.
    return posture && (last_posture != nullptr ? is_deed(*last_posture, condition.action, condition.object)
                                               : posture == scene::Posture::stand);
}

bool Situation::holds(const grammar::Condition& condition, Entity subject, std::size_t actor) const {
    using enum grammar::Condition::Test;
    const auto of_the_object = [&](auto test) {
        return condition.object && std::ranges::any_of(matching(*condition.object, actor), test);
    };
    const auto is_so = [&] {
        if (condition.test == departs || !is_present(subject))
            return condition.test == departs && !is_present(subject);
        switch (condition.test) {
            case in:
            case out:
                return of_the_object([&](Entity each) { return is_in(subject, each); }) ==
                       (condition.test == in);
            case near:
                return of_the_object([&](Entity each) { return each != subject && is_near(subject, each); });
            case quality:
                return std::ranges::any_of(condition.qualities,
                                           [&](const grammar::Quality& each) { return has(subject, each); });
            case holds:
                return of_the_object([&](Entity each) {
                    return each.is(Sort::prop) && holder_of(each.number) == subject.number;
                });
            case does: return subject.is(Sort::actor) && is_doing(subject.number, condition);
            default: return true;
        }
    };
    return is_so() != condition.negated;
}

}  // namespace cueline::director
