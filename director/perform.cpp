#include "director/perform.h"

#include "director/bake/bake.h"
#include "director/bake/keys.h"
#include "director/rollback/rollback.h"
#include "director/script/script.h"
#include "director/staging/stage.h"
#include "director/state/bans.h"
#include "director/state/vetoes.h"
#include "director/timing/cue_report.h"
#include "director/timing/retime.h"
#include "director/traffic/collision_avoidance.h"

namespace cueline::director {

Performance perform(const scene::Scene& scene, Assets& assets, const std::function<void()>& poll) {
    Setup setup = load(scene, assets);
    ShowParts parts(setup);
    auto& [roster, graph, world, schedule, tracks, show] = parts;
    Log log;
    log.add(idle_vetoes(setup));

    Traffic traffic(show);
    Script script(show, roster, log, [&](ActorId actor, double time) {
        std::vector<Undone> undone = roll_back(parts, actor, time);
        for (const Undone& each : undone) traffic.forget(parts.graph.steps[each.step].step.actor, time);
        return undone;
    });

    // The first batch is all that is known from the start. Each later one is what is decided at some moment:
    // a timed direction, a standing order, a duty.
    while (script.next_batch()) {
        while (std::optional<ActionCall> call = script.next_call()) {
            poll();
            script.hear(stage(*std::move(call), show, graph, world));
        }
        if (!graph.has_a_batch()) continue;
        log.add(broken_bans(show));

        // Traffic may hold somebody back, or send them round, and so change the times.
        Advice advice;
        do {
            poll();
            graph.apply(advice.constraints);
            schedule = retime(setup, roster, graph, std::move(schedule));
            tracks = bake(graph, schedule, std::move(tracks));
            advice = traffic.inspect();
        } while (!advice.constraints.empty());
        log.add(schedule.diagnostics);
        log.add(advice.diagnostics);
        graph.commit();
        tracks.commit();
    }

    Performance performance{.steps = show.timed_steps(),
                            .cues = final_cues(show, log),
                            .endings = {world.actors.begin(), world.actors.end()},
                            .outcomes = script.outcomes(),
                            .take = final_take(show, script.duration(), tracks),
                            .diagnostics = setup.tree.diagnostics};
    std::ranges::copy(log.diagnostics(), std::back_inserter(performance.diagnostics));
    performance.stage = std::move(setup.stage);
    performance.clips = std::move(setup.clips);
    performance.tree = std::move(setup.tree);
    shoot(scene, performance);
    lay_keys(scene, tracks, performance);
    return performance;
}

}  // namespace cueline::director
