#include "director/perform.h"

#include "director/acting/acting.h"
#include "director/bake/bake.h"
#include "director/bake/keys.h"
#include "director/board/panel_times.h"
#include "director/result/crowd_summary.h"
#include "director/rollback/rollback.h"
#include "director/script/script.h"
#include "director/staging/entrances.h"
#include "director/staging/stage.h"
#include "director/state/bans.h"
#include "director/state/vetoes.h"
#include "director/timing/cue_report.h"
#include "director/timing/retime.h"
#include "director/traffic/traffic.h"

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
        for (const Undone& each : undone) traffic.disturb(parts.graph.steps[each.step].step.actor);
        return undone;
    });
    Entrances entrances(show, parts.world, log, [&](ActorId actor, const scene::Mark& mark) {
        parts.tracks.actors[actor].base->start_on(mark);
        traffic.disturb(actor);
    });

    // The first batch is all that is known from the start. Each later one is what is decided at some moment:
    // a timed direction, a standing order, a duty.
    while (script.next_batch()) {
        entrances.bring_on_all_who_are_due();
        while (std::optional<ActionCall> call = script.next_call()) {
            poll();
            entrances.bring_on(call->actor);
            script.hear(stage(*std::move(call), show, graph, world));
        }
        if (!graph.has_a_batch() && !traffic.is_disturbed()) continue;
        log.add(broken_bans(show));

        // Giving way may take time, and so change the times of all that follows.
        Advice advice;
        do {
            poll();
            for (const Delay& delay : advice.delays) schedule.apply(delay);
            schedule = retime(setup, roster, graph, std::move(schedule));
            advice = traffic.inspect();
        } while (advice.is_unsettled);
        log.add(schedule.diagnostics);

        for (const Passing& passing : advice.passings) schedule.apply(passing);
        tracks = bake(graph, schedule, std::move(tracks));
        for (const Passing& passing : advice.passings) {
            if (graph.is_committed(passing.laps.front()))
                bake_again(graph, schedule, passing.actor, roster.now, tracks);
        }
        graph.commit();
        tracks.commit();
        graph.drop_checkpoints([&](StepId step) { return parts.schedule[step].end < parts.roster.now - 1; });
        for (const auto& [actor, time] : advice.turned_back) script.turn_back(actor, time);
    }

    log.add(traffic.collisions());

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
    sum_up_crowds(setup.crowds, std::move(setup.drawn), performance);
    shoot(scene, performance);
    lay_keys(scene, tracks, performance);
    time_panels(scene, performance);
    act(show, tracks, performance);
    return performance;
}

}  // namespace cueline::director
