#include "director/performance.h"

#include <algorithm>

#include "director/acting/stage_manager.h"
#include "director/keying.h"
#include "director/vetoes.h"
#include "grammar/parse.h"
#include "motionlib/postures.h"

namespace cueline::director {

Performance perform(const scene::Scene& scene, Assets& assets, const std::function<void()>& poll) {
    Casting casting = cast(scene, assets);
    Performance performance{.stage = std::move(casting.stage), .clips = std::move(casting.clips)};
    performance.tree = grammar::parse(scene, performance.stage);
    performance.tree.diagnostics.insert(performance.tree.diagnostics.begin(), casting.diagnostics.begin(),
                                        casting.diagnostics.end());
    performance.diagnostics = performance.tree.diagnostics;

    warn_of_idle_vetoes(scene, performance);

    Blackboard board{scene, assets, poll, performance, World(performance.stage.set)};
    board.changes.resize(performance.stage.set.props.size());
    for (const scene::CastMember& member : performance.stage.cast) {
        const std::size_t actor = board.players.size();
        Player& player = board.players.emplace_back();
        player.now = {member.mark};
        player.body = casting.bodies[actor];
        player.keys = keys_to(*player.body, scene::Posture::stand);
        player.base =
            std::make_shared<motionlib::BaseLayer>(player.body, member.mark, scene.seed * 1009 + actor + 1);
        player.character = character_of(scene.actors[actor].traits);
    }
    performance.cues.resize(performance.tree.cues.size());
    performance.take = final_take(board, run_the_show(board, casting.roles));

    for (const Player& player : board.players) {
        performance.endings.push_back(player.now);
        for (const Task& task : player.tasks) {
            if (const auto* work = std::get_if<LapWork>(&task.work))
                performance.steps[task.step].ways.push_back(work->lap.curve);
        }
    }
    std::vector<Step> kept;
    for (std::size_t step = 0; step < board.records.size(); ++step) {
        if (!board.records[step].is_dropped) kept.push_back(std::move(performance.steps[step]));
    }
    performance.steps = std::move(kept);
    // Steps that start together stay in the order of the cast, whatever the rounding of their times.
    std::ranges::stable_sort(performance.steps, {}, [](const Step& step) {
        return std::pair(std::round(step.start * 1e4), step.actor);
    });
    shoot(scene, performance);
    lay_keys(board);
    return performance;
}

}  // namespace cueline::director
