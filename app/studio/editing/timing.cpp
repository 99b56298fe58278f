#include "app/studio/editing/timing.h"

#include <map>

#include "app/studio/editing/edits.h"
#include "director/timing/anchors.h"

namespace cueline::studio {
namespace {

using director::Performance;
using director::Step;
using scene::Scene;

constexpr double shortest_step = 0.1;  // seconds
constexpr double tight = 0.02;

double tidy(double seconds) {
    return std::round(seconds * 100) / 100;
}

/// The cue that decides when something starts, and which way its delay moves that.
std::optional<std::pair<std::size_t, double>> leading_cue(const Scene& scene, const Performance& performance,
                                                          const std::string& id) {
    std::optional<std::pair<std::size_t, double>> found;
    for (std::size_t i = 0; i < performance.cues.size(); ++i) {
        const std::size_t number = performance.tree.cues[i].stroke;
        const scene::Stroke& cue = scene.strokes[number];
        const director::CueTimes& times = performance.cues[i];
        const auto is_at_start = [&](int end) {
            return (*cue.joins)[end].of == id && (*cue.joins)[end].at == 0;
        };
        if (times.dropped || times.second - times.first - cue.delay > tight) continue;
        if (is_at_start(1)) return std::pair(number, 1.0);
        // One that only keeps another company at its start is the other's to change, unless there is no more.
        if (is_at_start(0) && (*cue.joins)[1].at > 0 && cue.mode == scene::CueMode::together)
            found = {number, -1.0};
    }
    return found;
}

/// How long the first step of something waits as it is, for whatever reason.
double wait_before(const Performance& performance, const Step& first, const std::string& id, double since,
                   double delay) {
    since = std::max(since, performance.take.presence(first.actor).enters);
    for (const Step& step : performance.steps) {
        if (step.actor != first.actor || step.start >= first.start || served_by(performance, step) == id)
            continue;
        if (performance.is_a_pastime(step)) continue;      // it only fills the wait
        if (step.end > first.start + tight) return delay;  // it rides on that one
        since = std::max(since, step.end);
    }
    return first.start - since;
}

/// "The next shot" means the next in the list.
void order_shots(Scene& scene, const Performance& performance, const std::string& moved, double time) {
    std::map<std::string, double> starts{{moved, time}};
    for (const director::Cut& cut : performance.film.cuts) {
        if (cut.shot) starts.emplace(scene.shots[*cut.shot].id, cut.start);
    }
    std::ranges::stable_sort(scene.shots, {}, [&](const scene::Shot& shot) {
        return starts.contains(shot.id) ? starts.at(shot.id) : HUGE_VAL;
    });
}

}  // namespace

void stretch(Scene& scene, const Performance& performance, const Block& block, double seconds) {
    if (block.kind == Block::Kind::shot) {
        const director::Cut& next = *std::next(performance.film.cut_of(find_entry(scene.shots, block.id)));
        return put_at(scene, performance, scene.shots[*next.shot].id,
                      std::max(block.start + shortest_step, block.end + seconds));
    }
    double length = 0;
    for (const Step& step : performance.steps) {
        if (step.source == block.id && step.text.empty() == block.step->text.empty())
            length += step.end - step.start;
    }
    // The whole is scaled, so that this block's share of it changes by what was asked.
    const double own = std::max(block.end - block.start, shortest_step);
    const double duration = tidy(std::max(shortest_step, length * (own + seconds) / own));
    if (scene::Stroke* stroke = entry_called(scene.strokes, block.id)) stroke->duration = duration;
    if (scene::Direction* direction = entry_called(scene.directions, block.id))
        direction->duration = duration;
}

void postpone(Scene& scene, const Performance& performance, const std::string& id, double seconds) {
    const std::optional<double> start = time_of_entry(scene, performance, id);
    if (!start) return;
    if (find_entry(scene.shots, id) || find_entry(scene.keys, id))
        return put_at(scene, performance, id, std::max(0.0, *start + seconds));
    remember_attachments(scene, performance.tree);
    const Step& first = *std::ranges::find(performance.steps, id,
                                           [&](const Step& step) { return served_by(performance, step); });
    if (const auto lead = leading_cue(scene, performance, id)) {
        scene::Stroke& cue = scene.strokes[lead->first];
        cue.delay = tidy(cue.delay + lead->second * seconds);
        // Nobody can start on one thing before they have finished the last.
        const std::optional<std::size_t> cause = find_stroke(scene, (*cue.joins)[0].of);
        if (lead->second > 0 && cause && performance.tree.readings[*cause].actor == first.actor &&
            (*cue.joins)[0].at == 1)
            cue.delay = std::max(cue.delay, 0.0);
        return;
    }
    const auto wait_longer = [&](double& delay, double since) {
        delay = tidy(std::max(0.0, wait_before(performance, first, id, since, delay) + seconds));
    };
    if (scene::Stroke* stroke = entry_called(scene.strokes, id))
        return wait_longer(stroke->delay, stroke->when ? stroke->when->time : 0);
    const std::size_t number = *find_entry(scene.directions, id);
    scene::Direction& direction = scene.directions[number];
    double* given = direction.at ? std::get_if<double>(&*direction.at) : nullptr;
    if (given == nullptr) return wait_longer(direction.delay, performance.outcomes[number].given.value_or(0));
    *given = tidy(std::max(0.0, *given + seconds));
}

void put_at(Scene& scene, const Performance& performance, const std::string& id, double time) {
    if (scene::Key* key = entry_called(scene.keys, id)) {
        // A prop is nobody's, so its keys go by the clock.
        const std::optional<std::size_t> actor = find_actor(scene, key->of);
        const director::Hold hold = actor ? hold_on_the_action(scene, performance, time, actor)
                                          : director::Hold{std::round(time * 1e3) / 1e3};
        key->at = hold.moment;
        key->delay = hold.delay;
        return;
    }
    // A cut goes with what its subject is doing, if they are doing anything.
    scene::Shot& shot = *entry_called(scene.shots, id);
    const auto& subject = entry_called(scene.cameras, shot.camera)->look_at;
    std::optional<std::size_t> actor =
        subject && subject->index() == 1 ? find_actor(scene, std::get<std::string>(*subject)) : std::nullopt;
    if (std::ranges::none_of(performance.steps, [&](const Step& step) {
            return step.actor == actor && step.start < time + tight && step.end > time;
        }))
        actor.reset();
    const director::Hold hold = hold_on_the_action(scene, performance, time, actor);
    shot.start = hold.moment;
    shot.delay = hold.delay;
    order_shots(scene, performance, std::string(id), time);
}

std::string tie(Scene& scene, const Performance& performance, const Block& first, double first_time,
                const Block& second, double second_time) {
    if (second.kind == Block::Kind::shot)
        return tie(scene, performance, second, second_time, first, first_time);
    const scene::Anchor to = anchor_in(scene, performance, *second.step, second_time);
    if (first.kind == Block::Kind::shot) {
        scene::Shot& shot = *entry_called(scene.shots, first.id);
        shot.start = to;
        shot.delay = 0;
        order_shots(scene, performance, first.id, second_time);
        return first.id;
    }
    remember_attachments(scene, performance.tree);
    const bool is_a_sequence = first_time == first.end && second_time == second.start;
    const scene::Stroke cue{.id = fresh_id(scene, "c"),
                            .pen = scene::Pen::cue,
                            .mode = is_a_sequence ? scene::CueMode::after : scene::CueMode::together,
                            .joins = {{anchor_in(scene, performance, *first.step, first_time), to}}};
    return scene.strokes.emplace_back(cue).id;
}

std::vector<scene::Veto>* vetoes_of(Scene& scene, const std::string& id) {
    if (scene::Stroke* stroke = entry_called(scene.strokes, id)) return &stroke->forbid;
    scene::Direction* direction = entry_called(scene.directions, id);
    return direction != nullptr ? &direction->forbid : nullptr;
}

}  // namespace cueline::studio
