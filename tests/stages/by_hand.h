// What earlier stages would have made, for testing one stage without them.
#pragma once

#include "director/state/show.h"
#include "motionlib/generators/travel.h"
#include "tests/support/test.h"

namespace cueline::test {

using namespace director;

inline constexpr ActorId ada(0);
inline constexpr ActorId bob(1);

inline scene::Scene two_people() {
    return {.actors = {{.id = "ada"}, {.id = "bob", .at = {0, 0, 3}, .facing = 180}}};
}

struct ShowByHand {
    explicit ShowByHand(scene::Scene given = two_people()) : scene(std::move(given)) {}

    ActionId action(std::string_view name) const { return setup.actions().find(name).value(); }

    TaskId add(ActorId actor, std::string_view name, Task task) {
        TaskGraph& graph = parts.graph;
        const CallId call = graph.add_call({.action = action(name), .asked = action(name), .actor = actor});
        task.step = graph.steps.add(
            {.step = {.actor = actor, .what = action(name), .action = std::string(name), .source = "d1"},
             .serves = call,
             .before = std::make_shared<const Checkpoint>(
                 Checkpoint{parts.world.actors[actor], parts.world.moves(), parts.world.records})});
        task.id = task.rank = graph.new_task_id(task.step);
        return graph.lanes[actor].tasks.emplace_back(std::move(task)).id;
    }

    TaskId wait(ActorId actor, double seconds) {
        return add(actor, "wait", {.skill = motionlib::idle(seconds)});
    }

    TaskId walk(ActorId actor, const Vec3& to) {
        const scene::Mark from = setup.stage[actor].mark;
        return add(actor, "walk",
                   {.work = LapWork{{scene::Curve({from.at, to})}, from, from.facing},
                    .to = 1,
                    .ends = {{to, from.facing}}});
    }

    const scene::Scene scene;
    const Setup setup = load(scene, Assets::in_process());
    ShowParts parts{setup};
};

}  // namespace cueline::test
