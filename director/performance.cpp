#include "director/performance.h"

#include <algorithm>
#include <map>

#include "director/blackboard.h"
#include "director/sweep.h"
#include "grammar/parse.h"
#include "motionlib/postures.h"
#include "planner/objects/kinds.h"

namespace cueline::director {
namespace {

/// Far apart in hue and lightness, also to the colour-blind, and all clear on a pale floor.
constexpr std::array<scene::Color, 8> palette{{{0xe8, 0x73, 0x4a},
                                               {0x3d, 0x8f, 0xd1},
                                               {0x4c, 0xae, 0x7d},
                                               {0xe3, 0xb0, 0x3b},
                                               {0x9a, 0x72, 0xcf},
                                               {0xdd, 0x6f, 0xa3},
                                               {0x3f, 0xb5, 0xc0},
                                               {0xa0, 0x7c, 0x5b}}};

}  // namespace

scene::Color default_color(std::size_t place) {
    return palette[place % palette.size()];
}

scene::Stage resolve(const scene::Scene& scene, scene::Diagnostics* warnings) {
    scene::Diagnostics unheard;
    scene::Stage stage{.set = planner::stage_set(scene, warnings != nullptr ? *warnings : unheard)};
    std::map<double, scene::CastMember> by_height;
    for (const scene::Actor& actor : scene.actors) {
        const auto [measured, is_new] = by_height.try_emplace(actor.height);
        if (is_new) {
            const motionlib::Body body = motionlib::make_body(actor.height);
            measured->second = {.height = actor.height, .arm_length = body.arm()};
            for (std::size_t posture = 0; posture < scene::count_of<scene::Posture>; ++posture) {
                measured->second.parts[posture] = part_places(body, scene::Posture(posture));
            }
        }
        scene::CastMember member = measured->second;
        member.id = actor.id;
        member.name = actor.name.value_or(actor.id);
        member.color = actor.color.value_or(default_color(stage.cast.size()));
        member.mark = {actor.at, scene::radians(actor.facing)};
        stage.cast.push_back(std::move(member));
    }
    return stage;
}

Performance perform(const scene::Scene& scene) {
    scene::Diagnostics warnings;
    Performance performance{.stage = resolve(scene, &warnings)};
    performance.tree = grammar::parse(scene, performance.stage);
    performance.tree.diagnostics.insert(performance.tree.diagnostics.begin(), warnings.begin(),
                                        warnings.end());
    performance.diagnostics = performance.tree.diagnostics;

    Blackboard board{scene, performance, World(performance.stage.set)};
    std::map<double, std::shared_ptr<const motionlib::Body>> bodies;
    for (const scene::CastMember& member : performance.stage.cast) {
        auto& body = bodies[member.height];
        if (!body) body = std::make_shared<const motionlib::Body>(motionlib::make_body(member.height));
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
