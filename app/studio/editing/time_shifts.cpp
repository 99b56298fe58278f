#include "app/studio/editing/time_shifts.h"

#include <ranges>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/retiming.h"
#include "app/studio/editing/timing.h"
#include "director/timing/anchors.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using director::Performance;
using scene::Scene;

// Seconds.
constexpr double half_a_frame = 0.02;
constexpr double least_noticed = 0.1;
constexpr double least_kept = 0.25;  // of a shot or a wait, and after a key or an entrance

double to_milliseconds(double seconds) {
    return std::round(seconds * 1e3) / 1e3;
}

/// Moves all that comes from one time on.
class TimeShift {
public:
    TimeShift(const Scene& scene, const Performance& performance, double seam, double seconds)
        : old_scene_(scene),
          old_(performance),
          extents_(extents_of(performance)),
          seam_(seam - half_a_frame),
          seconds_(seconds) {
        for (const Extent& extent : extents_) {
            if (extent.start >= seam_) later_.insert(extent.id);
        }
        for (std::size_t i = 0; i < scene.directions.size(); ++i) {
            if (!find_entry(extents_, scene.directions[i].id) && performance.outcomes[i].given >= seam_)
                later_.insert(scene.directions[i].id);
        }
        while (keep_what_is_part_of_the_present()) {
        }
        for (Extent& extent : extents_) extent.start += later_.contains(extent.id) ? seconds : 0;
    }

    /// The scene has to remember its attachments.
    Performance apply(Scene& scene, const Rehearse& rehearse) const {
        shift_cues(scene);
        hold_back_those_who_keep_time(scene);
        shift_clock_times(scene);
        const auto unanchored = shift_directions(scene);
        Performance performance = keep_starts(scene, extents_, rehearse);
        for (const auto& [id, leader] : unanchored) anchor_direction(scene, id, rehearse, leader);
        if (!unanchored.empty()) performance = rehearse(scene);
        shift_shots_and_keys(scene, performance);
        return rehearse(scene);
    }

    /// The first thing that does not start when it should, and by how many seconds it is late.
    std::optional<std::pair<std::string, double>> first_miss(const Performance& performance) const {
        const std::vector<Extent> extents = extents_of(performance);
        for (const Extent& wanted : extents_) {
            const Extent* extent = entry_called(extents, wanted.id);
            if (extent != nullptr && std::abs(extent->start - wanted.start) > least_noticed)
                return std::pair(wanted.id, extent->start - wanted.start);
        }
        return std::nullopt;
    }

    bool moves_any_deed() const { return !later_.empty(); }

private:
    /// A gesture in mid-path stays on its path, and a parry stays with the blow. Returns whether it found
    /// any.
    bool keep_what_is_part_of_the_present() {
        const std::size_t count = later_.size();
        const auto keep_with = [&](const std::string& id, const std::string& other) {
            const Extent* kept = entry_called(extents_, id);
            if (kept == nullptr || later_.contains(other) || later_.erase(id) == 0) return;
            for (const Extent& extent : extents_) {
                if (extent.actor == kept->actor && extent.start < kept->start) later_.erase(extent.id);
            }
        };
        const auto id_of = [&](const grammar::Motion& motion) {
            return old_scene_.strokes[motion.stroke].id;
        };
        for (const grammar::Motion& motion : old_.tree.motions) {
            if (motion.rides) keep_with(id_of(motion), id_of(old_.tree.motions[motion.rides->motion]));
        }
        for (const scene::Stroke& cue : old_scene_.strokes) {
            if (!cue.joins || cue.mode != scene::CueMode::together) continue;
            const auto& [a, b] = *cue.joins;
            if (a.moment && b.moment) keep_with(a.of, b.of), keep_with(b.of, a.of);
        }
        return later_.size() < count;
    }

    double shift_at(double time) const { return time >= seam_ ? seconds_ : 0; }

    double shift_of(const scene::Anchor& anchor) const {
        if (find_entry(old_scene_.shots, anchor.of))
            return shift_at(time_of(old_scene_, old_, anchor).value_or(0));
        return later_.contains(anchor.of) ? seconds_ : 0;
    }

    /// How far something that is at `time` has to go besides what its anchor does. It stays on a named
    /// moment.
    double shortfall(const scene::Moment& moment, double delay, double time) const {
        const auto* anchor = std::get_if<scene::Anchor>(&moment);
        if (anchor != nullptr && anchor->moment && delay == 0) return 0;
        return shift_at(time) - (anchor != nullptr ? shift_of(*anchor) : 0);
    }

    void shift_cues(Scene& scene) const {
        for (std::size_t i = 0; i < old_.cues.size(); ++i) {
            scene::Stroke& cue = scene.strokes[old_.tree.cues[i].stroke];
            const double change = shift_of((*cue.joins)[1]) - shift_of((*cue.joins)[0]);
            if (change == 0 || old_.cues[i].dropped) continue;
            const double gap = old_.cues[i].second - old_.cues[i].first;
            const bool is_tight = gap - cue.delay < half_a_frame;
            cue.delay = to_milliseconds(is_tight ? cue.delay + change : std::min(cue.delay, gap + change));
        }
    }

    /// A cue that keeps a later deed in time with an earlier one would otherwise be met by starting the
    /// actor's whole run of deeds late.
    void hold_back_those_who_keep_time(Scene& scene) const {
        std::set<std::size_t> actors;
        for (const scene::Stroke& cue : old_scene_.strokes) {
            if (!cue.joins || cue.mode != scene::CueMode::together || seconds_ < 0) continue;
            const auto& [a, b] = *cue.joins;
            const Extent* later = entry_called(extents_, later_.contains(a.of) ? a.of : b.of);
            if (later != nullptr && later_.contains(a.of) != later_.contains(b.of))
                actors.insert(later->actor);
        }
        for (const Extent& extent : extents_) {
            if (later_.contains(extent.id) && actors.erase(extent.actor) > 0 &&
                find_stroke(scene, extent.id) && !entry_called(scene.strokes, extent.id)->when &&
                !cued_by(old_scene_, old_, extent.id))
                postpone(scene, old_, extent.id, seconds_);
        }
    }

    void shift_clock_times(Scene& scene) const {
        for (scene::Stroke& stroke : scene.strokes) {
            if (stroke.when && stroke.when->time >= seam_)
                stroke.when->time = to_milliseconds(std::max(0.0, stroke.when->time + seconds_));
        }
        for (std::size_t actor = 0; actor < scene.actors.size(); ++actor) {
            for (const Passage passage : {Passage::entrance, Passage::exit}) {
                std::optional<scene::Moment>& moment = scene.actors[actor].*member_for(passage);
                const double time = time_of_passage(old_, actor, passage);
                if (moment && time < HUGE_VAL && shortfall(*moment, 0, time) != 0)
                    moment = to_milliseconds(std::max(0.0, time + shift_at(time)));
            }
        }
        if (scene.duration && *scene.duration >= seam_)
            scene.duration = to_milliseconds(std::max(least_kept, *scene.duration + seconds_));
    }

    /// Returns those that it has had to take off their anchors, with what they followed.
    std::vector<std::pair<std::string, std::string>> shift_directions(Scene& scene) const {
        std::vector<std::pair<std::string, std::string>> unanchored;
        for (std::size_t i = 0; i < scene.directions.size(); ++i) {
            scene::Direction& direction = scene.directions[i];
            const std::optional<double> given = old_.outcomes[i].given;
            if (!direction.at || !given) continue;
            const double time = later_.contains(direction.id) ? HUGE_VAL : -HUGE_VAL;
            if (shortfall(*direction.at, direction.delay, time) == 0) continue;
            if (!leader_of(direction).empty()) unanchored.emplace_back(direction.id, leader_of(direction));
            direction.at =
                to_milliseconds(std::max(0.0, *given + std::exchange(direction.delay, 0) + shift_at(time)));
        }
        return unanchored;
    }

    void shift_shots_and_keys(Scene& scene, const Performance& performance) const {
        std::vector<WantedStart> moves;
        const auto shift = [&](const std::string& id, scene::Moment& moment, double delay, double time) {
            // The film still opens with its first shot.
            if (shortfall(moment, delay, time) == 0 || (time == 0 && moment.index() == 0)) return;
            if (double* seconds = std::get_if<double>(&moment)) {
                *seconds = to_milliseconds(std::max(0.0, *seconds + seconds_));
            } else {
                moves.push_back({id, time + shift_at(time)});
            }
        };
        for (const director::Cut& cut : old_.film.cuts) {
            if (!cut.shot) continue;
            scene::Shot& shot = scene.shots[*cut.shot];
            shift(shot.id, shot.start, shot.delay, cut.start);
        }
        for (std::size_t i = 0; i < scene.keys.size(); ++i) {
            scene::Key& key = scene.keys[i];
            if (old_.key_times[i]) shift(key.id, key.at, key.delay, *old_.key_times[i]);
        }
        // A panel that is anchored shows its action, wherever that goes.
        for (std::size_t i = 0; i < scene.panels.size(); ++i) {
            scene::Panel& panel = scene.panels[i];
            if (old_.panel_times[i] && std::holds_alternative<double>(panel.at))
                shift(panel.id, panel.at, panel.delay, *old_.panel_times[i]);
        }
        // Each keeps its anchor, and so goes on following what it followed.
        for (const auto& [id, time] : moves) {
            scene::Shot* shot = entry_called(scene.shots, id);
            scene::Key* key = entry_called(scene.keys, id);
            const std::optional<double> passed =
                time_of(scene, performance, shot != nullptr ? shot->start : key->at);
            if (passed) (shot != nullptr ? shot->delay : key->delay) = to_milliseconds(time - *passed);
        }
    }

    const Scene& old_scene_;
    const Performance& old_;
    std::vector<Extent> extents_;  ///< with the starts that they are to have
    double seam_;
    double seconds_;
    std::set<std::string> later_;
};

/// The ids of what is going on at some time between the two.
std::vector<std::string> ids_between_times(const Performance& performance, double from, double to) {
    std::vector<std::string> ids;
    for (const Extent& extent : extents_of(performance)) {
        if (extent.start < to - half_a_frame && extent.end > from + half_a_frame) ids.push_back(extent.id);
    }
    return ids;
}

std::string names_of_few(const Scene& scene, const Performance& performance,
                         const std::vector<std::string>& ids) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(ids.size(), most_named); ++i)
        names.push_back(name_of_entry(scene, performance, ids[i]));
    if (ids.size() > most_named) names.push_back(fmt::format("{} more", ids.size() - most_named));
    return scene::listed(names);
}

std::string note_on_roles(const Scene& scene) {
    const auto has_a_role = [](const scene::Actor& actor) { return actor.role.has_value(); };
    return std::ranges::any_of(scene.actors, has_a_role) ? " Those who play roles go on with them." : "";
}

/// Whether it is one step of waiting, which can be cut short.
bool is_only_a_wait(const Performance& performance, const std::string& id) {
    const auto step = std::ranges::find(performance.steps, id, &director::Step::source);
    return std::ranges::count(performance.steps, id, &director::Step::source) == 1 &&
           performance.generator_of(*step) == scene::Generator::wait;
}

/// All that takes time which cannot be removed, by their starts.
std::vector<Extent> busy_times(const Scene& scene, const Performance& performance) {
    std::vector<Extent> busy = extents_of(performance);
    for (Extent& extent : busy) {
        if (is_only_a_wait(performance, extent.id))
            extent.end = std::min(extent.end, extent.start + least_kept);
    }
    const auto add = [&](const std::string& id, double time) {
        if (time > 0 && time < HUGE_VAL) busy.push_back({id, 0, time, time + least_kept});
    };
    for (const director::Cut& cut : performance.film.cuts) {
        if (cut.shot) add(scene.shots[*cut.shot].id, cut.start);
    }
    for (std::size_t i = 0; i < scene.keys.size(); ++i)
        add(scene.keys[i].id, performance.key_times[i].value_or(0));
    for (std::size_t actor = 0; actor < scene.actors.size(); ++actor) {
        for (const Passage passage : {Passage::entrance, Passage::exit})
            add(scene.actors[actor].id, time_of_passage(performance, actor, passage));
    }
    std::ranges::stable_sort(busy, {}, &Extent::start);
    return busy;
}

/// Removes as much of an idle time as all that follows can make up. Returns the seconds.
double remove_pause(Scene& scene, Performance& performance, double from, double to,
                    const Rehearse& rehearse) {
    const Scene before = scene;
    double seconds = to - from;
    for (int tries = 0; tries < 2 && seconds >= least_noticed; ++tries) {
        for (const Extent& wait : extents_of(performance)) {
            const double cut = std::min(wait.end, to) - (to - seconds);
            if (wait.start > from || cut <= 0 || !is_only_a_wait(performance, wait.id)) continue;
            scene::Stroke* stroke = entry_called(scene.strokes, wait.id);
            (stroke != nullptr ? stroke->duration : entry_called(scene.directions, wait.id)->duration) =
                to_milliseconds(wait.end - wait.start - cut);
        }
        const TimeShift shift(before, performance, to, -seconds);
        Performance result = shift.apply(scene, rehearse);
        const auto miss = shift.first_miss(result);
        if (scene == before) break;
        // Two speakers need a moment between their lines, and a hand needs one to come down.
        if (!miss || miss->second < 0 || (tries > 0 && miss->second < seconds / 2)) {
            performance = std::move(result);
            return seconds;
        }
        seconds -= miss->second;
        scene = before;
    }
    return 0;
}

}  // namespace

std::string insert_time(Scene& scene, const Performance& performance, double time, double seconds,
                        const Rehearse& rehearse) {
    const std::optional<SplitScene> split =
        split_blocks(scene, performance, ids_between_times(performance, time, time), rehearse);
    const Performance& before = split ? split->performance : performance;
    const Scene old = scene;
    const TimeShift shift(old, before, time, seconds);
    const Performance after = shift.apply(scene, rehearse);
    if (const double length = std::max(time, before.take.duration()) + seconds;
        !shift.moves_any_deed() && after.take.duration() < length - least_noticed)
        scene.duration = to_milliseconds(std::min(length, scene::limits::seconds));

    std::string note = fmt::format("Inserted {:.2f} s at {:.2f} s.", seconds, time);
    if (const std::vector<std::string> ids = ids_between_times(before, time, time); !ids.empty())
        note += fmt::format(" What was under way goes on to its end: {}.", names_of_few(old, before, ids));
    if (const auto miss = shift.first_miss(after)) {
        note += fmt::format(" {} comes {:.1f} s {} than that would have it.",
                            capitalised(name_of_entry(scene, after, miss->first)), std::abs(miss->second),
                            miss->second > 0 ? "later" : "sooner");
    }
    return note + note_on_roles(scene);
}

std::string remove_time(Scene& scene, const Performance& performance, double from, double to,
                        const Rehearse& rehearse) {
    to = std::min(to, performance.take.duration());
    if (to - from < least_noticed) return "No time was removed: there is none there.";
    const Scene untouched = scene;
    std::optional<SplitScene> split =
        split_blocks(scene, performance, ids_between_times(performance, from, to), rehearse);
    Performance now = split ? std::move(split->performance) : rehearse(scene);

    std::vector<std::pair<double, double>> pauses;
    std::vector<std::string> in_the_way;
    double free_from = from;
    for (const Extent& busy : busy_times(scene, now)) {
        if (busy.start >= to - half_a_frame || busy.end <= from + half_a_frame) continue;
        pauses.emplace_back(free_from, busy.start);
        free_from = std::max(free_from, busy.end);
        in_the_way.push_back(busy.id);
    }
    pauses.emplace_back(free_from, to);
    const std::string cause = in_the_way.empty() ? "is needed between one thing and the next"
                                                 : "is taken up by " + names_of_few(scene, now, in_the_way);
    // From the last, so that the earlier ones are still where they were.
    double removed = 0;
    for (const auto& [start, end] : pauses | std::views::reverse)
        removed += remove_pause(scene, now, start, end, rehearse);

    if (removed == 0) {
        scene = untouched;
        return fmt::format("No time was removed: it {}.", cause);
    }
    return (removed > to - from - least_noticed
                ? fmt::format("Removed {:.2f} s at {:.2f} s.", removed, from)
                : fmt::format("Removed {:.2f} s of {:.2f} s. The rest {}.", removed, to - from, cause)) +
           note_on_roles(scene);
}

}  // namespace cueline::studio
