#include "director/performance.h"

#include <algorithm>

#include "director/blackboard.h"
#include "director/sweep.h"
#include "grammar/parse.h"
#include "motionlib/postures.h"

namespace cueline::director {

Performance perform(const scene::Scene& scene, Assets& assets) {
    Casting casting = cast(scene, assets);
    Performance performance{.stage = std::move(casting.stage), .clips = std::move(casting.clips)};
    performance.tree = grammar::parse(scene, performance.stage);
    performance.tree.diagnostics.insert(performance.tree.diagnostics.begin(), casting.diagnostics.begin(),
                                        casting.diagnostics.end());
    performance.diagnostics = performance.tree.diagnostics;

    Blackboard board{scene, assets, performance, World(performance.stage.set)};
    for (const scene::CastMember& member : performance.stage.cast) {
        const std::shared_ptr<const motionlib::Body>& body = casting.bodies[board.players.size()];
        const std::uint64_t seed = scene.seed * 1009 + board.players.size() + 1;
        board.players.push_back({.body = body,
                                 .base = std::make_shared<motionlib::BaseLayer>(body, member.mark, seed),
                                 .now = {member.mark},
                                 .keys = keys_to(*body, scene::Posture::stand)});
    }
    rehearse(board);
    // Each round of the sweep may hold somebody back, or send them round, and so change the times.
    for (Sweep sweep(board);;) {
        const std::size_t known = performance.diagnostics.size();
        retime(board);
        performance.take = bake(board);
        if (!sweep.give_way()) break;
        performance.diagnostics.resize(known);
    }
    for (const Player& player : board.players) {
        for (const Task& task : player.tasks) {
            if (const auto* work = std::get_if<LapWork>(&task.work))
                performance.steps[task.step].ways.push_back(work->lap.curve);
        }
    }

    for (const Player& player : board.players) performance.endings.push_back(player.now);
    // Steps that start together stay in the order of the cast, whatever the rounding of their times.
    std::ranges::stable_sort(performance.steps, {}, [](const Step& step) {
        return std::pair(std::round(step.start * 1e4), step.actor);
    });
    return performance;
}

}  // namespace cueline::director
