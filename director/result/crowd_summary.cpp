#include "director/result/crowd_summary.h"

#include <unordered_map>

namespace cueline::director {
namespace {

constexpr double shortest_pastime = 0.5;  // seconds that are worth a step

Step pastime_of(const CastCrowd& crowd, const Performance& performance) {
    const auto first = std::ranges::find(performance.steps, crowd.leader(), &Step::actor);
    const std::string name(name_of(crowd.entry->does));
    return {.actor = crowd.leader(),
            .what = performance.stage.actions->find(name).value(),
            .action = name,
            .target = crowd.entry->does == scene::Pastime::watch ? crowd.entry->watches : std::nullopt,
            .end = crowd.is_drawn_for && first != performance.steps.end() ? first->start
                                                                          : performance.take.duration(),
            .source = crowd.entry->id};
}

void address_to_crowds(const scene::Stage& stage, scene::Diagnostics& diagnostics) {
    std::unordered_map<std::string_view, ActorId> leaders;
    for (const scene::CastMember& member : stage.cast) {
        if (member.leader) leaders.emplace(member.id, *member.leader);
    }
    for (scene::Diagnostic& diagnostic : diagnostics) {
        for (std::string& id : diagnostic.about) {
            if (const auto leader = leaders.find(id); leader != leaders.end()) id = stage[leader->second].id;
        }
        const auto repeated = std::ranges::unique(diagnostic.about);
        diagnostic.about.erase(repeated.begin(), repeated.end());
    }
}

}  // namespace

void sum_up_crowds(const std::vector<CastCrowd>& crowds, Setup::Drawn drawn, Performance& performance) {
    if (crowds.empty()) return;
    performance.tree.figures = std::move(drawn.figures);
    performance.tree.motions = std::move(drawn.motions);
    const scene::Stage& stage = performance.stage;
    std::erase_if(performance.steps, [&](const Step& step) {
        return stage[step.actor].is_extra() && (step.node == 0 || stage.billed_as(step.actor) != step.actor);
    });
    std::vector<Step> pastimes;
    for (const CastCrowd& crowd : crowds) {
        if (Step step = pastime_of(crowd, performance); step.end >= shortest_pastime)
            pastimes.push_back(std::move(step));
    }
    performance.steps.insert(performance.steps.begin(), pastimes.begin(), pastimes.end());
    address_to_crowds(stage, performance.diagnostics);
}

}  // namespace cueline::director
