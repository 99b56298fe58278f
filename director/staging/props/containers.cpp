#include "director/staging/props/containers.h"

#include "director/staging/planning/goal_planning.h"

namespace cueline::director {

bool open_up(Performer& who, PropId container, const std::string& because) {
    const scene::Kind& kind = *who.stage[container].kind;
    if (!kind.hinge()) return true;
    const std::string& state = kind.parts[*kind.hinge()].state;
    return who.world.pose(container).is(state) || bring_about(who, container, state, because);
}

void move_contents(WorldState& world, PropId container, const scene::PropPose& end, Task& task) {
    const scene::StagedProp& holder = world.set().props[container];
    if (!holder.kind->is_a_container()) return;
    const scene::Mark floor = holder.inside(world.pose(container));
    for (const PropId prop : world.records.ids()) {
        if (world.container_of(prop) != container) continue;
        const scene::PropPose before = world.pose(prop);
        const auto carried =
            [holder, before,
             local = scene::Mark{floor.to_local(before.mark.at), before.mark.facing - floor.facing}](
                const scene::PropPose& its) {
                scene::PropPose pose = before;
                pose.mark = holder.inside(its) * local;
                return pose;
            };
        task.contents.emplace_back(
            prop, [carried, change = task.change](const motionlib::Clock& clock) -> PropTrack::value_type {
                const PropTrack::value_type its = change(clock);
                return {its.first, [=](double time) { return carried(its.second(time)); }};
            });
        world.put(prop, carried(end));
    }
}

}  // namespace cueline::director
