#include "director/state/situation.h"

#include <fmt/format.h>

#include "scene/polygon.h"

namespace cueline::director {

using Pick = grammar::Referent::Pick;

Vec3 place_at(const Tracks& tracks, ActorId actor, double time) {
    const motionlib::Controls pose = tracks.actors[actor].base->arriving(time);
    return {pose.pelvis.x(), std::min(pose.legs[0].sole.y(), pose.legs[1].sole.y()), pose.pelvis.z()};
}

bool Situation::sees_it_now(Entity entity) const {
    if (view_ != View::after_duties) return view_ == View::now;
    std::optional<TaskId> last;
    if (const auto prop = entity.prop()) last = show_.world.records[*prop].last_use;
    if (const auto actor = entity.actor(); actor && !show_.graph.lanes[*actor].tasks.empty())
        last = show_.graph.lanes[*actor].tasks.back().id;
    return last && show_.schedule[*last].end > show_.now() + same_time &&
           show_.graph.call_of_task(*last).origin.kind != Origin::Kind::duty;
}

Vec3 Situation::place_of(Entity entity) const {
    if (const auto room = entity.room())
        return scene::raised(scene::bounds_of(show_.stage()[*room].outline).center(),
                             show_.stage()[*room].elevation);
    if (const auto prop = entity.prop()) {
        const std::optional<ActorId> holder = holder_of(entity);
        return holder ? place_of(entity_of(*holder)) : pose_of(*prop).mark.at;
    }
    const ActorId actor = *entity.actor();
    return sees_it_now(entity) ? place_at(show_.tracks, actor, show_.now())
                               : show_.world.actors[actor].mark.at;
}

scene::PropPose Situation::pose_of(PropId prop) const {
    return sees_it_now(entity_of(prop)) ? show_.prop_at(prop, show_.now()) : show_.world.pose(prop);
}

std::optional<ActorId> Situation::holder_of(Entity entity) const {
    const std::optional<PropId> prop = entity.prop();
    if (!prop || !show_.world.records[*prop].last_use) return std::nullopt;
    if (!sees_it_now(entity)) return show_.world.records[*prop].held_by;
    std::optional<ActorId> holder;
    double latest = -1;
    for (const ActorId actor : show_.stage().actor_ids()) {
        for (const Task& task : show_.graph.lanes[actor].tasks) {
            if (task.prop != prop || !task.fastening) continue;
            const double middle = (show_.schedule[task].start + show_.schedule[task].end) / 2;
            if (middle > show_.now() || middle < latest) continue;
            latest = middle;
            holder = task.fastening->mount ? std::optional(actor) : std::nullopt;
        }
    }
    return holder;
}

bool Situation::is_present(Entity entity) const {
    // What is carried out of the scene is gone with whoever carries it.
    const std::optional<ActorId> actor = entity.prop() ? holder_of(entity) : entity.actor();
    return !actor ||
           (view_ == View::now ? show_.roster[*actor].presence.at(show_.now()) : show_.is_about(*actor));
}

std::vector<Entity> Situation::everything() const {
    std::vector<Entity> all;
    for (const ActorId actor : scene::ids_between<ActorId>(0, show_.stage().actor_count()))
        all.push_back(entity_of(actor));
    for (const PropId prop : show_.stage().prop_ids()) all.push_back(entity_of(prop));
    std::erase_if(all, [&](Entity each) { return !is_present(each); });
    return all;
}

std::optional<RoomId> Situation::room_of(Entity entity) const {
    const scene::Stage& stage = show_.stage();
    const Vec3 place = place_of(entity);
    const auto rank = [&](RoomId room) {
        return std::pair(-stage[room].elevation, scene::bounds_of(stage[room].outline).volume());
    };
    std::optional<RoomId> best;
    for (const RoomId room : stage.room_ids()) {
        if (scene::encloses(stage[room].outline, place) && place.y() > stage[room].elevation - 0.3 &&
            (!best || rank(room) < rank(*best)))
            best = room;
    }
    return best;
}

double Situation::gap(Entity entity, Entity other) const {
    const Vec3 place = place_of(entity);
    if (const auto room = other.room())
        return scene::bounds_of(show_.stage()[*room].outline)
            .exteriorDistance(scene::Vec2(place.x(), place.z()));
    if (other.actor() || holder_of(other)) return scene::level(place_of(other) - place).norm();
    return show_.stage()[*other.prop()].bounds(pose_of(*other.prop())).offset_on_plan(place).norm();
}

bool Situation::is_in(Entity entity, Entity where) const {
    if (entity == where || !is_present(entity) || where.actor()) return false;
    if (where.room()) {
        const scene::Room& room = show_.stage()[*where.room()];
        const Vec3 place = place_of(entity);
        return scene::encloses(room.outline, place) && place.y() > room.elevation - 0.3 &&
               place.y() < room.elevation + scene::wall_height - 0.1;
    }
    if (holder_of(entity)) return false;
    if (const auto actor = entity.actor(); actor && !sees_it_now(entity) && show_.world.actors[*actor].perch)
        return show_.world.actors[*actor].perch->prop == where.prop();
    return gap(entity, where) < 0.02 && place_of(entity).y() > place_of(where).y() - 0.1;
}

bool Situation::has(Entity entity, const grammar::Quality& quality) const {
    if (!entity.prop()) return false;
    const scene::PropPose pose = pose_of(*entity.prop());
    return pose.state.contains(quality.key) && pose.is(quality.key) == quality.truth;
}

const Step* Situation::step_of(ActorId actor) const {
    for (const Task& task : std::views::reverse(show_.graph.lanes[actor].tasks)) {
        const Slot& slot = show_.schedule[task];
        if (slot.start <= show_.now() && show_.now() < slot.end) return &show_.graph.step_of(task);
    }
    return nullptr;
}

std::vector<Entity> Situation::matching(const grammar::Referent& referent, ActorId actor) const {
    constexpr double as_near = 0.5;  // metres, as are the chairs round a table
    const Entity self = entity_of(actor);
    const std::vector<Entity> landmarks = referent.by ? matching(*referent.by, actor) : std::vector<Entity>();
    std::vector<Entity> found = referent.candidates;
    std::erase_if(found, [&](Entity each) {
        return !is_present(each) || (referent.is_elsewhere && is_in(self, each)) ||
               (referent.pick == Pick::held && holder_of(each) != actor) ||
               !std::ranges::all_of(referent.qualities,
                                    [&](const grammar::Quality& quality) { return has(each, quality); });
    });
    if (referent.by && !found.empty()) {
        // What is in or on the landmark; failing that, whatever is nearest to it.
        const auto distance = [&](Entity each) {
            double least = HUGE_VAL;
            for (const Entity mark : landmarks)
                least = std::min(least, is_in(each, mark) ? 0
                                        : mark.room()     ? HUGE_VAL
                                                          : 0.01 + gap(each, mark));
            return least;
        };
        const double least = distance(std::ranges::min(found, {}, distance));
        const double farthest = least == 0                     ? 0
                                : referent.pick == Pick::every ? nearness
                                : referent.pick == Pick::any   ? least + as_near
                                                               : least;
        std::erase_if(found, [&](Entity each) { return least == HUGE_VAL || distance(each) > farthest; });
    }
    std::ranges::stable_sort(found, {}, [&](Entity each) { return gap(self, each); });
    return found;
}

Entity Situation::resolve(const grammar::Referent& referent, ActorId actor) const {
    std::vector<Entity> found = matching(referent, actor);
    if (found.empty()) {
        throw grammar::Objection{referent.pick == Pick::held
                                     ? "I am not holding anything."
                                     : fmt::format("I don't see \"{}\" anywhere now.", referent.words)};
    }
    if (referent.pick == Pick::farthest) return found.back();

    // What somebody else has is the last resort.
    std::ranges::stable_partition(found, [&](Entity each) {
        return !each.prop() || show_.world.records[*each.prop()].taken_by().value_or(actor) == actor;
    });
    if (referent.pick != Pick::the || found.size() == 1) return found[0];
    const auto is_at_hand = [&](Entity each) {
        return each.prop() ? holder_of(each) == actor : is_in(entity_of(actor), each);
    };
    if (std::ranges::count_if(found, is_at_hand) == 1) return *std::ranges::find_if(found, is_at_hand);
    throw grammar::Objection{grammar::which_of(show_.stage(), found)};
}

bool Situation::is_deed(const Step& step, std::string_view action,
                        const std::optional<grammar::Referent>& object) const {
    const scene::ActionLibrary& actions = *show_.stage().actions;
    const std::optional<ActionId> asked = actions.find(action);
    const bool is_that = actions.is_a(step.what, action) || (asked && actions[*asked].played_as == step.what);
    return is_that && (!object || !step.target || std::ranges::any_of(object->candidates, [&](Entity each) {
               return step.target == id_of(show_.stage(), each);
           }));
}

bool Situation::is_doing(ActorId actor, const grammar::Condition& condition) const {
    const scene::Stage& stage = show_.stage();
    const Step* last_posture = nullptr;
    ActionId mood = show_.setup.actors[actor].mood.value_or(stage.actions->serving(scene::Need::composure));
    for (const Task& task : show_.graph.lanes[actor].tasks) {
        const Step& step = show_.graph.step_of(task);
        if (show_.schedule[task].start > show_.now()) continue;
        if (stage[step.what].effects.posture) last_posture = &step;
        if (stage[step.what].mood) mood = step.what;
        if (show_.now() < show_.schedule[task].end && is_deed(step, condition.action, condition.object))
            return true;
    }
    // A mood or a posture goes on after the step that leads to it.
    const std::optional<ActionId> asked = stage.actions->find(condition.action);
    if (asked == mood) return true;
    const std::optional<PostureId> posture = asked ? stage[*asked].effects.posture : std::nullopt;
    return posture && (last_posture != nullptr ? is_deed(*last_posture, condition.action, condition.object)
                                               : posture == scene::standing);
}

bool Situation::holds(const grammar::Condition& condition, Entity subject, ActorId actor) const {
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
                return subject.actor() &&
                       of_the_object([&](Entity each) { return holder_of(each) == subject.actor(); });
            case does: return subject.actor() && is_doing(*subject.actor(), condition);
            default: return true;
        }
    };
    return is_so() != condition.negated;
}

}  // namespace cueline::director
