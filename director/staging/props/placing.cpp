// The generators that take a prop up, and decide where it is to go.
#include <fmt/format.h>

#include "director/staging/generators.h"
#include "director/staging/planning/goal_planning.h"
#include "director/staging/props/containers.h"
#include "director/staging/props/prop_tasks.h"
#include "director/state/situation.h"

namespace cueline::director {
namespace {

/// A model's top may be round, or have a basin in it. One that is level nowhere keeps all its places.
void keep_those_on_the_model(const scene::StagedProp& prop, const scene::PropPose& pose,
                             std::vector<Vec3>& places) {
    constexpr double slack = 0.025;  // metres
    const scene::Terrain model(prop.model->fixed);
    const auto is_borne = [&](const Vec3& place) {
        return std::ranges::all_of(std::array{0.0, 0.5, 1.0, 1.5}, [&](double way) {
            const Vec3 local = pose.mark.to_local(place) + 0.05 * scene::ahead(way * scene::pi);
            const std::optional<double> top = model.floor_under(local + 0.25 * Vec3::UnitY());
            return top && std::abs(*top - local.y()) < slack;
        });
    };
    if (std::ranges::any_of(places, is_borne)) std::erase_if(places, std::not_fn(is_borne));
}

/// A bare place on top of the surface, as near as may be to `wanted`.
Vec3 room_on(const Performer& who, PropId surface, const Vec3& wanted) {
    constexpr double margin = 0.1;  // metres from the edge
    constexpr double apart = 0.17;
    const scene::StagedProp& prop = who.stage[surface];
    const scene::PropPose& pose = who.world.pose(surface);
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
    if (prop.model) keep_those_on_the_model(prop, pose, places);
    for (const PropId other : who.stage.prop_ids()) {
        if (other == who.call.prop || !who.stage[other].kind->is("portable") ||
            who.world.records[other].held_by == who.actor)
            continue;
        std::erase_if(places, [&](const Vec3& place) {
            return (who.world.pose(other).mark.at - place).norm() < apart;
        });
    }
    if (places.empty())
        throw grammar::Objection{fmt::format("There is no room on {}.", who.name_of(entity_of(surface)))};
    return std::ranges::min(places, {}, [&](const Vec3& place) { return (place - wanted).norm(); });
}

bool is_only_a_place(const Performer& who, Entity entity) {
    return entity.room() || (entity.prop() && who.stage[*entity.prop()].kind->pieces.empty());
}

/// On the floor by it, on the side that `from` is; or in the middle of a room or a mark.
Vec3 floor_by(const Performer& who, Entity goal, const Vec3& from, double gap) {
    Vec3 middle = Situation(who.show).place_of(goal);
    if (is_only_a_place(who, goal)) return middle;
    const scene::Block bounds =
        goal.prop() ? who.world.bounds(*goal.prop()) : scene::Block{{middle}, {0.5, 0, 0.5}};
    const Vec3 out = bounds.offset_on_plan(from);
    return from - out + gap * out.normalized();
}

/// At arm's length: on the table, if that is where a table is.
Vec3 place_in_front(const Performer& who) {
    const Vec3 reach = 0.45 * who.body.arm_scale * scene::ahead(who.now.mark.facing);
    const Vec3 place = who.under_the_hips() + reach;
    for (const PropId prop : who.stage.prop_ids()) {
        if (who.stage[prop].kind->is("surface") &&
            who.world.bounds(prop).offset_on_plan(place).norm() < 0.1 &&
            std::abs(who.world.pose(prop).mark.at.y() - place.y()) < 0.3)
            return room_on(who, prop, place);
    }
    return who.now.mark.at + reach;
}

std::string reason_to_fetch(const Performer& who) {
    return fmt::format("{} moves {}", who.source(), who.name_of(entity_of(*who.call.prop)));
}

void put_inside(Performer& who, PropId container) {
    const PropId prop = *who.call.prop;
    const scene::StagedProp& holder = who.stage[container];
    const Vec3& size = who.stage[prop].size;
    if (size.y() > holder.size.y() - holder.kind->inside->on(holder.size).y() ||
        scene::level(size).maxCoeff() > holder.size.z())
        throw grammar::Objection{fmt::format("The {} does not fit in {}.", who.stage[prop].name,
                                             who.name_of(entity_of(container)))};
    if (!fetch(who, prop, reason_to_fetch(who)) || !open_up(who, container, reason_to_fetch(who)))
        return who.stand_by();

    // Things go in a row, from the middle outward.
    const auto others = std::ranges::count(who.stage.prop_ids(), container,
                                           [&](PropId each) { return who.world.container_of(each); });
    const double aside =
        std::min(0.13 * std::ceil(double(others) / 2), 0.35 * holder.size.x()) * (others % 2 == 0 ? 1 : -1);
    if (!put_down_at(who, holder.inside(who.world.pose(container)).to_world({aside, 0, 0}))) who.stand_by();
}

scene::Curve course_as_told(Performer& who) {
    const ActionCall& call = who.call;
    const Vec3 from = who.world.pose(*call.prop).mark.at;
    const Vec3 way = who.way_of(call.manner.bearing.value_or(grammar::Bearing::forward));
    const double gap = 0.15 + scene::level(who.stage[*call.prop].size).norm() / 2;
    const scene::Mark to =
        call.destination.value_or(scene::Mark{call.goal ? floor_by(who, *call.goal, from, gap)
                                                        : Vec3(from + call.manner.metres.value_or(1) * way)});
    who.work.result.destination = to;
    return scene::Curve({from, to.at});
}

}  // namespace

void handle(Performer& who) {
    const PropId prop = *who.call.prop;
    const std::string because = fmt::format("{} needs {}", who.source(), who.name_of(entity_of(prop)));
    if (!who.now.hand_holding(prop) && !go_within_reach(who, prop, because)) return who.stand_by();
    work_on(who, who.world.pose(prop).state);
}

void pick_up(Performer& who) {
    if (who.call.planned) return grasp(who);
    if (who.now.hand_holding(*who.call.prop) || !fetch(who, *who.call.prop, {})) who.stand_by();
}

void put_down(Performer& who) {
    const ActionCall& call = who.call;
    const std::optional<Entity>& goal = call.goal;
    const std::optional<PropId> surface =
        goal && goal->prop() && who.stage[*goal->prop()].kind->is("surface") ? goal->prop() : std::nullopt;
    if (goal && goal->prop() && who.stage[*goal->prop()].kind->is_a_container() &&
        (call.manner.relation == grammar::Relation::in || call.drawn != nullptr))
        return put_inside(who, *goal->prop());
    if (goal && !surface && call.manner.relation == grammar::Relation::on && !is_only_a_place(who, *goal))
        throw grammar::Objection{fmt::format("I can't put things on {}.", who.name_of(*goal))};
    if (surface) room_on(who, *surface, who.now.mark.at);  // or else there is no point in fetching it
    if (!fetch(who, *call.prop, reason_to_fetch(who))) return who.stand_by();

    const std::optional<Entity>& by = call.reference;
    const Vec3 wanted = !by           ? who.under_the_hips()
                        : by->actor() ? who.as(*by->actor()).under_the_hips()
                                      : Situation(who.show).place_of(*by);
    const Vec3 place = call.drawn != nullptr && !call.drawn->is_bare ? call.drawn->curve.back()
                       : surface                                     ? room_on(who, *surface, wanted)
                       : goal                                        ? floor_by(who, *goal, wanted, 0.2)
                                                                     : place_in_front(who);
    if (!put_down_at(who, place)) who.stand_by();
}

void push(Performer& who) {
    const ActionCall& call = who.call;
    if (call.planned) return push_along(who, *call.planned->course);
    const scene::Curve course = call.drawn != nullptr ? call.drawn->curve : course_as_told(who);
    const std::string because = fmt::format("{} moves the {}", who.source(), who.stage[*call.prop].name);
    if (!who.stage[*call.prop].kind->is("portable")) return shove(who, course, because);
    if (!fetch(who, *call.prop, because) || !put_down_at(who, course.back())) who.stand_by();
}

}  // namespace cueline::director
