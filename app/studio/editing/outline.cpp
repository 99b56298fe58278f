#include "app/studio/editing/outline.h"

#include <fmt/format.h>

#include "app/studio/editing/naming.h"
#include "app/studio/editing/plain_messages.h"
#include "director/narration/wording.h"
#include "director/timing/anchors.h"

namespace cueline::studio {
namespace {

/// A pause that was asked for is a beat. One that the planner made is not, nor is a partner's side of a deed.
bool is_in_the_outline(const scene::Stage& stage, const director::Step& step) {
    if (is_handing_over_unasked(stage, step)) return false;
    return !step.text.empty() || is_worth_telling(stage, step) ||
           (!step.is_inserted() && stage[step.what].serves == scene::Need::pausing);
}

}  // namespace

std::vector<OutlineLine> outline_lines(const director::Performance& performance) {
    using Kind = OutlineLine::Kind;
    std::vector<OutlineLine> lines;
    for (std::size_t i = 0; i < performance.steps.size(); ++i) {
        const director::Step& step = performance.steps[i];
        if (is_in_the_outline(performance.stage, step)) lines.push_back({step.start, Kind::step, i});
    }
    for (std::size_t i = 0; i < performance.film.cuts.size(); ++i)
        lines.push_back({performance.film.cuts[i].start, Kind::cut, i});
    for (std::size_t actor = 0, actors = performance.stage.actor_count(); actor < actors; ++actor) {
        for (const auto& [enters, leaves] : performance.take.presence(actor).stays()) {
            if (enters > 0 && enters < HUGE_VAL) lines.push_back({enters, Kind::entrance, actor});
            if (leaves < HUGE_VAL) lines.push_back({leaves, Kind::exit, actor});
        }
    }
    std::ranges::stable_sort(lines, {},
                             [](const OutlineLine& line) { return std::pair(line.time, line.kind); });
    return lines;
}

std::string entry_of(const scene::Scene& scene, const director::Performance& performance,
                     const OutlineLine& line) {
    if (line.kind == OutlineLine::Kind::cut) {
        return source_of(scene, performance, performance.film.cuts[line.number]);
    }
    if (line.kind != OutlineLine::Kind::step) return performance.stage.cast[line.number].id;
    const director::Step& step = performance.steps[line.number];
    return served_by(performance, step).value_or(performance.stage[step.actor].id);
}

std::string sentence_of(const scene::Scene& scene, const director::Performance& performance,
                        const OutlineLine& line) {
    const auto subject = [&](std::size_t member) {
        return capitalised(name_of_entry(scene, performance, performance.stage.cast[member].id));
    };
    if (line.kind == OutlineLine::Kind::entrance) return subject(line.number) + " enters.";
    if (line.kind == OutlineLine::Kind::exit) return subject(line.number) + " leaves.";
    if (line.kind == OutlineLine::Kind::cut) {
        const director::StagedCamera& camera =
            performance.film.cameras[performance.film.cuts[line.number].camera];
        if (camera.framed) return fmt::format("Shot {}: {}.", line.number + 1, camera.name);
        return fmt::format("Shot {} is from {}.", line.number + 1,
                           name_of_entry(scene, performance, camera.entry.id));
    }
    const director::Step& step = performance.steps[line.number];
    if (!step.text.empty()) return fmt::format("{} says “{}”", subject(step.actor), step.text);
    return fmt::format("{} {}.", subject(step.actor),
                       in_plain_words(scene, performance, caption_of(performance.stage, step)));
}

}  // namespace cueline::studio
