#include "app/studio/editing/lanes.h"

#include <map>

#include <fmt/format.h>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/posing.h"
#include "app/view/palette.h"
#include "director/narration/wording.h"
#include "director/timing/anchors.h"
#include "scene/mood.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using director::Step;
using Problems = std::map<std::string, std::string, std::less<>>;

constexpr int most_rows = 3;
constexpr double overlap = 0.12;  // seconds that two steps of one row may share

scene::Color on_white(scene::Color color) {
    const bool is_pale = 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue > 200;
    return is_pale ? blend(color, view::palette::pencil, 0.45) : color;
}

Problems problems_of(const director::Performance& performance) {
    Problems problems;
    for (const scene::Diagnostic& each : performance.diagnostics) {
        for (const std::string& id : each.about) {
            if (each.severity == scene::Severity::error) problems.emplace(id, each.message);
        }
    }
    return problems;
}

/// A direction's duration is that of what it says, or of its only deed.
bool takes_a_duration(const scene::Scene& scene, const director::Performance& performance, const Step& step) {
    const std::optional<std::size_t> direction = find_entry(scene.directions, step.source);
    return !direction || !step.text.empty() || performance.tree.directions[*direction].orders.size() == 1;
}

Block block_of(const scene::Scene& scene, const director::Performance& performance, const Step& step) {
    const std::optional<std::string> served = served_by(performance, step);
    const bool is_asked_for = served && !step.is_inserted();
    return {.kind = !step.text.empty()                                 ? Block::Kind::spoken
                    : step.is_inserted()                               ? Block::Kind::inserted
                    : !served || find_entry(scene.directions, *served) ? Block::Kind::told
                                                                       : Block::Kind::drawn,
            .lane = step.actor + 1,
            .start = step.start,
            .end = step.end,
            .id = served.value_or(performance.stage.cast[step.actor].id),
            .label = step.text.empty() ? step.clip.value_or(told(performance.stage, step)) : step.text,
            .reason = step.because,
            .step = &step,
            .can_move = served.has_value(),
            .can_stretch = is_asked_for && takes_a_duration(scene, performance, step)};
}

void add_steps(const scene::Scene& scene, const director::Performance& performance, const Problems& problems,
               Lanes& lanes) {
    std::vector<std::array<double, most_rows>> free_from(performance.stage.billed().size());
    for (const Step& step : performance.steps) {
        if (performance.stage[step.what].mood) continue;
        Block& block = lanes.blocks.emplace_back(block_of(scene, performance, step));
        std::array<double, most_rows>& rows = free_from[step.actor];
        while (block.row + 1 < most_rows && rows[block.row] > step.start + overlap) ++block.row;
        rows[block.row] = step.end;
        lanes.lanes[block.lane].rows = std::max(lanes.lanes[block.lane].rows, block.row + 1);
        if (const auto problem = problems.find(block.id); problem != problems.end() && !step.is_inserted())
            block.problem = problem->second;
    }
}

/// In a row of their own, under the steps. The neutral mood shows only where something sets it.
void add_moods(const director::Performance& performance, Lanes& lanes) {
    const scene::Stage& stage = performance.stage;
    for (std::size_t actor = 0; actor < stage.actor_count(); ++actor) {
        Lane& lane = lanes.lanes[actor + 1];
        const int row = lane.rows;
        for (const director::MoodSpan& span : performance.moods[actor]) {
            const scene::Action& action = stage[span.mood];
            if (action.serves == scene::Need::composure && span.source == lane.id) continue;
            const auto setter = std::ranges::find_if(performance.steps, [&](const Step& step) {
                return step.actor == actor && step.what == span.mood && step.start == span.start;
            });
            const bool is_set = setter != performance.steps.end();
            lane.rows = row + 1;
            lanes.blocks.push_back(
                {.kind = Block::Kind::mood,
                 .lane = actor + 1,
                 .row = row,
                 .start = span.start,
                 .end = std::min(span.end, std::max(performance.take.duration(), span.start + 1)),
                 .id = is_set ? served_by(performance, *setter).value_or(lane.id) : span.source,
                 .label = scene::spoken(action.name),
                 .step = is_set ? &*setter : nullptr,
                 .can_move = is_set && served_by(performance, *setter),
                 .color = action.mood->color});
        }
    }
}

void add_cues(const scene::Scene& scene, const director::Performance& performance, const Problems& problems,
              Lanes& lanes) {
    std::multimap<std::string_view, const Block*> blocks;
    for (const Block& block : lanes.blocks) {
        if (block.kind != Block::Kind::inserted && (block.kind != Block::Kind::mood || block.step != nullptr))
            blocks.emplace(block.id, &block);
    }
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        const grammar::Cue& cue = performance.tree.cues[i];
        const scene::Stroke& stroke = scene.strokes[cue.stroke];
        const director::CueTimes& times = performance.cues[i];
        CueArrow arrow{.id = stroke.id, .is_after = stroke.mode == scene::CueMode::after};
        int found = 0;
        for (int end = 0; end < 2; ++end) {
            const double time = end == 0 ? times.first : times.second;
            const auto [first, last] = blocks.equal_range(
                stroke.joins ? (*stroke.joins)[end].of : scene.strokes[cue.joins[end].stroke].id);
            const auto nearest = std::min_element(first, last, [&](const auto& a, const auto& b) {
                const auto gap = [&](const Block* block) {
                    return std::max(block->start - time, time - block->end);
                };
                return gap(a.second) < gap(b.second);
            });
            if (nearest == last) continue;
            arrow.ends[end] = {nearest->second->lane, nearest->second->row, time};
            ++found;
        }
        if (const auto problem = problems.find(stroke.id); problem != problems.end())
            arrow.problem = problem->second;
        if (times.dropped && arrow.problem.empty()) arrow.problem = "this cue cannot be kept";
        if (found == 2) lanes.cues.push_back(std::move(arrow));
    }
}

void add_keys(const scene::Scene& scene, const director::Performance& performance, Lanes& lanes) {
    for (std::size_t i = 0; i < scene.keys.size(); ++i) {
        const scene::Key& key = scene.keys[i];
        if (!performance.key_times[i]) continue;
        if (!find_entry(lanes.lanes, key.of)) {
            const scene::StagedProp& prop = performance.stage.set.props[*find_prop(scene, key.of)];
            lanes.lanes.push_back({prop.id, prop.name, on_white(prop.color)});
        }
        lanes.keys.push_back(
            {key.id, *find_entry(lanes.lanes, key.of), *performance.key_times[i], label_of_key(key)});
    }
}

void add_moments(const director::Performance& performance, Lanes& lanes) {
    std::map<const Step*, std::size_t> blocks;
    for (std::size_t i = 0; i < lanes.blocks.size(); ++i) blocks.emplace(lanes.blocks[i].step, i);
    for (const NamedMoment& each : moments_of(performance)) {
        if (const auto block = blocks.find(each.step); block != blocks.end())
            lanes.moments.push_back({block->second, each.time, each.name});
    }
}

void add_absences(const scene::Scene& scene, const director::Performance& performance, Lanes& lanes) {
    for (std::size_t actor = 0; actor < scene.actors.size(); ++actor) {
        const auto& [enters, leaves, absences] = performance.take.presence(actor);
        if (enters > 0)
            lanes.absences.push_back(
                {actor + 1, Passage::entrance, enters, enters < HUGE_VAL && !scene.actors[actor].offstage});
        if (leaves < HUGE_VAL)
            lanes.absences.push_back(
                {actor + 1, Passage::exit, leaves, scene.actors[actor].leaves.has_value()});
    }
}

}  // namespace

Lanes lanes_of(const scene::Scene& scene, const director::Performance& performance) {
    Lanes lanes{.lanes = {{"", "Shots", view::palette::camera}}};
    for (const scene::CastMember& member : performance.stage.billed())
        lanes.lanes.push_back({member.id, member.name, on_white(member.color)});
    for (const director::Cut& cut : performance.film.cuts) {
        const director::StagedCamera& camera = performance.film.cameras[cut.camera];
        const std::string work = lens_and_move_of(camera);
        lanes.blocks.push_back(
            {.kind = Block::Kind::shot,
             .start = cut.start,
             .end = cut.end,
             .id = source_of(scene, performance, cut),
             .label = fmt::format("{}  {}{}{}", lanes.blocks.size() + 1, camera.name,
                                  work.empty() ? "" : " · ", work),
             .can_move = cut.shot.has_value(),
             .can_stretch = cut.shot && &cut != &performance.film.cuts.back() && std::next(&cut)->shot});
    }
    const Problems problems = problems_of(performance);
    add_steps(scene, performance, problems, lanes);
    add_moods(performance, lanes);
    add_cues(scene, performance, problems, lanes);
    add_keys(scene, performance, lanes);
    add_moments(performance, lanes);
    add_absences(scene, performance, lanes);
    return lanes;
}

std::optional<double> time_of_entry(const scene::Scene& scene, const director::Performance& performance,
                                    const std::string& id) {
    if (const auto key = find_entry(scene.keys, id)) return performance.key_times[*key];
    if (const director::Cut* cut = performance.film.cut_of(find_entry(scene.shots, id))) return cut->start;
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        if (scene.strokes[performance.tree.cues[i].stroke].id == id) return performance.cues[i].first;
    }
    for (const grammar::CameraWork& work : performance.tree.camera_work) {
        const auto cut = std::ranges::find(performance.film.cuts, work.camera, &director::Cut::camera);
        if (scene.strokes[work.stroke].id == id && cut != performance.film.cuts.end()) return cut->start;
    }
    for (const Step& step : performance.steps) {
        if (served_by(performance, step) == id) return step.start;
    }
    return std::nullopt;
}

}  // namespace cueline::studio
