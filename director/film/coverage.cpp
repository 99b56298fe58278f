#include "director/film/coverage.h"

#include <set>

#include <fmt/format.h>

#include "director/film/continuity.h"
#include "director/film/framed_camera.h"
#include "director/film/shot_choices.h"
#include "director/timing/anchors.h"
#include "scene/entries.h"
#include "scene/limits.h"

namespace cueline::director {
namespace {

using filming::Highlight;
using filming::Segment;

constexpr double beam_width = 4;       // a choice that is this much worse than the best is not solved
constexpr std::size_t least_ways = 6;  // unless fewer than this many are as good
constexpr double price_of_a_mismatch = 0.35;
constexpr std::size_t shots_to_close_in = 9;  // of a conversation
constexpr std::size_t shots_between_masters = 12;

// The pace that suits a few minutes would be tiring for an hour.
constexpr std::size_t shots_of_a_short_scene = 100;
constexpr double usual_shot_of_a_long_scene = 6;  // seconds, at least

/// The best way to have got to one choice of shot.
struct Way {
    scene::ShotFrame frame;
    filming::ShotEdge end;
    double cost = 0;
    std::size_t from = 0;  ///< among the ways to the shot before
};

/// A cut goes with the step that it is made for, if that starts near it, and otherwise with whatever is under
/// way.
Hold hold_for(const scene::Scene& scene, const Performance& performance, const Segment& segment) {
    constexpr double near = 1;  // seconds
    if (segment.start == 0) return {0.0};
    const Step* step = segment.topic != nullptr ? segment.topic->step : nullptr;
    if (step == nullptr || step->is_inserted() || step->node == 0 ||
        std::abs(step->start - segment.start) > near)
        return hold_on_the_action(scene, performance, segment.start);
    const scene::Anchor anchor = anchor_in(scene, performance, *step, step->start);
    const std::optional<double> time = time_of(scene, performance, anchor);
    return time ? Hold{anchor, std::round((segment.start - *time) * 1e3) / 1e3}
                : hold_on_the_action(scene, performance, segment.start);
}

std::vector<filming::Occasion> occasions_of(std::span<const Segment> segments) {
    const auto is_talk = [&](std::size_t i) {
        const Highlight* topic = segments[i].topic;
        return topic != nullptr && topic->sort != Highlight::Sort::journey &&
               topic->sort != Highlight::Sort::setting;
    };
    std::vector<filming::Occasion> occasions(segments.size());
    std::set<const scene::Room*> shown;
    for (std::size_t i = 0, master = 0; i < segments.size(); ++i) {
        const bool is_a_new_place =
            segments[i].topic != nullptr && shown.insert(segments[i].topic->room).second;
        const bool is_due = i - master >= shots_between_masters && i + 3 < segments.size() &&
                            segments[i].end - segments[i].start > 2;
        if (is_a_new_place || is_due || !is_talk(i)) master = i;
        const std::size_t run = std::min(shots_to_close_in, segments.size() - 1 - master);
        occasions[i] = {.establishes = is_a_new_place || is_due,
                        .is_first = i == 0,
                        .is_last = i + 1 == segments.size(),
                        .intimacy = i == master ? 0
                                                : std::min(1.0, double(i - master - 1) /
                                                                    double(std::max<std::size_t>(run, 4)))};
    }
    return occasions;
}

/// A reverse shot looks best when it mirrors the one before.
bool is_a_mismatched_reverse(const scene::ShotFrame& from, const scene::ShotFrame& to) {
    const auto faces = [](const scene::ShotFrame& a, const scene::ShotFrame& b) {
        return b.of.size() == 1 && (a.over == b.of.front() || a.toward == b.of.front());
    };
    return faces(from, to) && faces(to, from) &&
           (from.size != to.size || from.over.has_value() != to.over.has_value());
}

/// One step of the Viterbi algorithm. Each choice is solved as the film will solve it, but roughly in a long
/// scene.
std::vector<Way> ways_on(const std::vector<Way>& before, const std::vector<filming::ShotChoice>& choices,
                         filming::Blocking& blocking) {
    const double floor = before.empty() ? 0 : std::ranges::min(before, {}, &Way::cost).cost;
    std::vector<Way> ways;
    for (const filming::ShotChoice& choice : choices) {
        const auto rivals = std::ranges::count_if(
            ways, [&](const Way& way) { return way.cost < floor + choice.cost + beam_width; });
        if (std::size_t(rivals) >= least_ways &&
            std::ranges::min(ways, {}, &Way::cost).cost < floor + choice.cost)
            break;
        const filming::SolvedFrame solved = filming::solve(choice.frame, blocking);
        auto [start, end] = filming::edges_of(choice.frame, solved, blocking);
        Way way{choice.frame, std::move(end), before.empty() ? 0 : HUGE_VAL};
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i].cost >= way.cost) continue;
            const double cost =
                before[i].cost + cost_of_cutting(before[i].end, start) +
                (is_a_mismatched_reverse(before[i].frame, choice.frame) ? price_of_a_mismatch : 0);
            if (cost < way.cost) way.cost = cost, way.from = i;
        }
        // A set is built to be seen from +Z, so the film opens from there if it can.
        if (before.empty() && start.view.eye.z() < start.view.target.z()) way.cost += 1.5;
        way.cost += choice.cost + solved.cost;
        ways.push_back(std::move(way));
    }
    return ways;
}

std::optional<double> seconds_if_on_a_shot(const scene::Scene& scene, const Performance& performance,
                                           const scene::Moment& moment) {
    const auto* anchor = std::get_if<scene::Anchor>(&moment);
    if (anchor == nullptr || !find_entry(scene.shots, anchor->of)) return std::nullopt;
    return std::max(0.0, std::round(time_of(scene, performance, moment).value_or(0) * 1e3) / 1e3);
}

}  // namespace

void remove_shots(scene::Scene& scene, const Performance& performance) {
    scene::Scene changed = scene;
    for (scene::Stroke& cue : changed.strokes) {
        for (std::size_t end = 0; cue.joins && end < 2; ++end) {
            scene::Anchor& join = cue.joins->at(end);
            if (!find_entry(scene.shots, join.of)) continue;
            const std::optional<scene::PlainMoment> plain = plain_moment(scene, join);
            const auto* anchor = plain ? std::get_if<scene::Anchor>(&plain->moment) : nullptr;
            const double delay = plain ? cue.delay + (end == 0 ? plain->delay : -plain->delay) : 0;
            if (anchor == nullptr || delay < 0)
                throw std::runtime_error(
                    fmt::format("the shots cannot be replaced while cue \"{}\" is tied to shot \"{}\"; "
                                "delete that cue first",
                                cue.id, join.of));
            join = *anchor;
            cue.delay = delay;
        }
    }
    const auto release = [&](scene::Moment& moment) {
        if (const auto seconds = seconds_if_on_a_shot(scene, performance, moment)) moment = *seconds;
    };
    const auto release_any = [&](std::optional<scene::Moment>& moment) {
        if (moment) release(*moment);
    };
    for (scene::Actor& actor : changed.actors) release_any(actor.enters), release_any(actor.leaves);
    for (scene::Direction& direction : changed.directions) release_any(direction.at);
    for (scene::Key& key : changed.keys) release(key.at);
    for (scene::Panel& panel : changed.panels) release(panel.at);
    changed.shots.clear();
    scene = std::move(changed);
}

void add_coverage(scene::Scene& scene, const Performance& performance, std::optional<double> aspect) {
    const Film& film = performance.film;
    std::vector<double> called;
    for (const Cut& cut : film.cuts) {
        if (cut.direction) called.push_back(cut.start);
    }
    const std::vector<Highlight> highlights = filming::highlights_of(performance);
    const double duration = performance.take.duration();
    const std::size_t most = std::clamp(std::size_t(duration / usual_shot_of_a_long_scene),
                                        shots_of_a_short_scene, scene::limits::shots - 1);
    const std::vector<Segment> segments = filming::segments_for(highlights, duration, called, most);
    const auto is_called = [&](std::size_t i) {
        return std::ranges::binary_search(called, segments[i].start);
    };

    // An anchor is rounded, so the times are read back from the anchors before anything is solved.
    std::vector<Hold> holds;
    std::vector<double> times;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Hold& hold = holds.emplace_back(is_called(i) ? Hold{segments[i].start}
                                                           : hold_for(scene, performance, segments[i]));
        times.push_back(std::max(0.0, time_of(scene, performance, hold.moment).value_or(0) + hold.delay));
    }
    times.push_back(duration);

    const filming::Scenery scenery(performance);
    const std::vector<filming::Occasion> occasions = occasions_of(segments);
    std::vector<std::vector<Way>> ways(1);
    for (std::size_t i = 0; i < segments.size(); ++i) {
        std::vector<filming::ShotChoice> choices = choices_for(performance, segments[i], occasions[i]);
        for (filming::ShotChoice& choice : choices) choice.frame.aspect = aspect;
        if (is_called(i)) choices = {{film.cameras[film.cut_at(times[i])->camera].framed->frame()}};
        filming::Blocking blocking(
            performance, scenery, {times[i], times[i + 1]},
            most > shots_of_a_short_scene ? filming::Blocking::Care::rough : filming::Blocking::Care::full);
        ways.push_back(ways_on(ways.back(), choices, blocking));
    }

    std::vector<scene::Shot> shots;
    auto chosen = std::size_t(std::ranges::min_element(ways.back(), {}, &Way::cost) - ways.back().begin());
    for (std::size_t i = segments.size(); i-- > 0;) {
        const Way& way = ways[i + 1][chosen];
        if (!is_called(i))
            shots.push_back({.start = holds[i].moment, .delay = holds[i].delay, .frame = way.frame});
        chosen = way.from;
    }
    std::ranges::reverse(shots);
    std::size_t number = 0;
    for (scene::Shot& shot : shots) {
        do {
            shot.id = fmt::format("shot{}", ++number);
        } while (has_entry(scene, shot.id));
    }
    scene.shots = std::move(shots);
}

}  // namespace cueline::director
