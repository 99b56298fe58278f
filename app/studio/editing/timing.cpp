#include "app/studio/editing/timing.h"

#include <map>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"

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

bool is_a_start(const scene::Anchor& anchor) {
    return anchor.at == 0 && !anchor.moment;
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
            return (*cue.joins)[end].of == id && is_a_start((*cue.joins)[end]);
        };
        if (times.dropped || times.second - times.first - cue.delay > tight) continue;
        if (is_at_start(1)) return std::pair(number, 1.0);
        // One that only keeps another company at its start is the other's to change, unless there is no more.
        if (is_at_start(0) && !is_a_start((*cue.joins)[1]) && cue.mode == scene::CueMode::together)
            found = {number, -1.0};
    }
    return found;
}

/// How long the first step of something waits as it is, for whatever reason. A delay goes on running through
/// a direction that interrupts it.
double wait_before(const Scene& scene, const Performance& performance, const Step& first,
                   const std::string& id, double since, double delay) {
    // Its first step may be another's, as when a passenger rides along.
    const auto asked = std::ranges::find(performance.steps, id, &Step::source);
    const scene::ActorId actor = asked != performance.steps.end() ? asked->actor : first.actor;
    since = std::max(since, performance.take.presence(actor).enters);
    for (const Step& step : performance.steps) {
        if (step.actor != actor || step.start >= first.start || served_by(performance, step) == id) continue;
        if (performance.is_a_pastime(step)) continue;  // it only fills the wait
        const scene::Direction* told =
            entry_called(scene.directions, served_by(performance, step).value_or(""));
        if (told != nullptr && told->at) continue;
        if (step.end > first.start + tight) return delay;  // it rides on that one
        since = std::max(since, step.end);
    }
    return std::max(first.start - since, delay);
}

std::optional<std::size_t> actor_shown_by(const Scene& scene, const scene::Shot& shot) {
    if (shot.frame) return shot.frame->of.empty() ? std::nullopt : find_actor(scene, shot.frame->of.front());
    const auto& subject = entry_called(scene.cameras, shot.camera)->look_at;
    return subject && subject->index() == 1 ? find_actor(scene, std::get<std::string>(*subject))
                                            : std::nullopt;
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
        if (lead->second > 0 && actor_of(scene, performance, (*cue.joins)[0].of) == first.actor &&
            (*cue.joins)[0].at == 1)
            cue.delay = std::max(cue.delay, 0.0);
        return;
    }
    const auto wait_longer = [&](double& delay, double since) {
        delay = tidy(std::max(0.0, wait_before(scene, performance, first, id, since, delay) + seconds));
    };
    if (scene::Stroke* stroke = entry_called(scene.strokes, id))
        return wait_longer(stroke->delay, stroke->when ? stroke->when->time : 0);
    const std::size_t number = *find_entry(scene.directions, id);
    scene::Direction& direction = scene.directions[number];
    const std::optional<NamedMoment> moment = moment_at(performance, *start + seconds);
    if (moment && moment->step->actor != first.actor) {
        direction.at = moment->anchor();
        direction.delay = 0;
        return;
    }
    if (!direction.at) return wait_longer(direction.delay, 0);
    const double given = performance.outcomes[number].given.value_or(0) + std::exchange(direction.delay, 0);
    direction.at = std::round(std::max(0.0, given + seconds) * 1e3) / 1e3;
}

std::optional<std::string> cued_by(const Scene& scene, const Performance& performance,
                                   const std::string& id) {
    const auto lead = leading_cue(scene, performance, id);
    if (!lead) return std::nullopt;
    return (*scene.strokes[lead->first].joins)[lead->second > 0 ? 0 : 1].of;
}

void put_at(Scene& scene, const Performance& performance, const std::string& id, double time) {
    if (scene::Key* key = entry_called(scene.keys, id)) {
        const std::optional<std::size_t> actor = find_actor(scene, key->of);
        const std::optional<NamedMoment> moment = moment_at(performance, time, actor);
        const director::Hold hold =
            moment ? director::Hold{moment->anchor()} : hold_on_the_action(scene, performance, time, actor);
        key->at = hold.moment;
        key->delay = hold.delay;
        return;
    }
    // A cut goes with what its subject is doing, if they are doing anything.
    scene::Shot& shot = *entry_called(scene.shots, id);
    std::optional<std::size_t> actor = actor_shown_by(scene, shot);
    if (std::ranges::none_of(performance.steps, [&](const Step& step) {
            return step.actor == actor && step.start < time + tight && step.end > time;
        }))
        actor.reset();
    const std::optional<NamedMoment> moment = moment_at(performance, time, actor);
    const director::Hold hold =
        moment ? director::Hold{moment->anchor()} : hold_on_the_action(scene, performance, time, actor);
    shot.start = hold.moment;
    shot.delay = hold.delay;
    order_shots(scene, performance, std::string(id), time);
}

std::string tie(Scene& scene, const Performance& performance, const Block& first, double first_time,
                const Block& second, double second_time) {
    if (second.kind == Block::Kind::shot)
        return tie(scene, performance, second, second_time, first, first_time);
    const scene::Anchor to = anchor_at(scene, performance, *second.step, second_time);
    if (first.kind == Block::Kind::shot) {
        if (!find_entry(scene.shots, first.id)) return first.id;  // a direction calls it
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
                            .joins = {{anchor_at(scene, performance, *first.step, first_time), to}}};
    return scene.strokes.emplace_back(cue).id;
}

void move_cue_end(Scene& scene, const Performance& performance, const std::string& id, int end,
                  const Block& block, double time) {
    remember_attachments(scene, performance.tree);
    scene::Stroke& cue = *entry_called(scene.strokes, id);
    const scene::Anchor anchor = anchor_at(scene, performance, *block.step, time);
    if (anchor == (*cue.joins)[1 - end]) return;
    // Ink that was drawn to one curve would be no picture of a cue to another.
    if (std::exchange((*cue.joins)[end], anchor).of == anchor.of) return;
    cue.points.clear();
    cue.times.clear();
}

std::vector<scene::Veto>* vetoes_of(Scene& scene, const std::string& id) {
    if (scene::Stroke* stroke = entry_called(scene.strokes, id)) return &stroke->forbid;
    scene::Direction* direction = entry_called(scene.directions, id);
    return direction != nullptr ? &direction->forbid : nullptr;
}

}  // namespace cueline::studio
