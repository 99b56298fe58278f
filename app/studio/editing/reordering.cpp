#include "app/studio/editing/reordering.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/old_ink.h"
#include "app/studio/editing/rechaining.h"
#include "app/studio/editing/retiming.h"
#include "app/studio/editing/timing.h"
#include "director/timing/anchors.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using director::Performance;
using scene::Direction;
using scene::Scene;
using scene::Stroke;

// Seconds.
constexpr double shortest_pause = 0.3;  // any less is only one thing leading into the next
constexpr double most_overlap = 0.12;
constexpr double between_lines = 0.25;

/// A slot is a place in the row. Those from `first_` to `last_` get another beat.
class Reordering {
public:
    Reordering(Scene& scene, const Performance& performance, const BeatRow& row, std::size_t place)
        : scene_(scene),
          old_scene_(scene),
          old_(performance),
          old_extents_(extents_of(performance)),
          actor_(row.actor),
          was_(row.beats),
          is_(in_new_order(row, place)),
          first_(std::min(row.held, place)),
          last_(std::max(row.held, place)) {}

    std::string run(const Rehearse& rehearse) {
        const auto is_told = [&](const Beat& beat) {
            return find_entry(scene_.directions, beat.id).has_value();
        };
        has_strokes_ = !std::ranges::all_of(std::span(was_).subspan(first_, last_ - first_ + 1), is_told);
        keep_addressees();
        hand_on_what_follows_slots();
        has_strokes_ ? rebuild_sequence() : exchange_directions();
        remove_cues([&](const Stroke& cue) { return is_reversed(cue); });

        if (has_strokes_) keep_readings(scene_, rehearse(scene_), old_scene_, old_.tree);
        const auto wishes = [&](const Performance& performance) { return wishes_in(performance); };
        for (Performance trial = rehearse(scene_); remove_broken_cues(trial);) trial = rehearse(scene_);
        Performance result = meet_wishes(scene_, wishes, rehearse);
        if (remove_broken_cues(result)) result = rehearse(scene_);
        return note_on(result);
    }

private:
    static std::optional<std::size_t> slot_of(const std::vector<Beat>& beats, const std::string& id) {
        const auto found = std::ranges::find_if(beats, [&](const Beat& beat) {
            return beat.id == id || std::ranges::count(beat.companions, id) > 0;
        });
        return found != beats.end() ? std::optional(std::size_t(found - beats.begin())) : std::nullopt;
    }
    bool is_changed(std::optional<std::size_t> slot) const {
        return slot && *slot >= first_ && *slot <= last_;
    }

    /// A direction that names nobody is for whoever the one before it in the list was for.
    void keep_addressees() {
        const auto is_moved = [&](const Direction& each) { return is_changed(slot_of(was_, each.id)); };
        if (std::ranges::none_of(scene_.directions, is_moved)) return;
        for (std::size_t i = 0; i < scene_.directions.size(); ++i) {
            const std::vector<grammar::Order>& orders = old_.tree.directions[i].orders;
            if (!scene_.directions[i].actor && !orders.empty())
                scene_.directions[i].actor = scene_.actors[orders.front().actor].id;
        }
    }

    /// What the actor was to do after a slot, and the reply to a line, come after whatever is now there.
    void hand_on_what_follows_slots() {
        const auto hand_on = [&](std::optional<scene::Moment>& moment, bool from_anywhere) {
            auto* anchor = moment ? std::get_if<scene::Anchor>(&*moment) : nullptr;
            if (anchor == nullptr || (anchor->at < 1 && !from_anywhere)) return;
            if (const auto slot = slot_of(was_, anchor->of); is_changed(slot))
                *anchor = {is_[*slot].id, anchor->moment ? 1 : anchor->at};
        };
        for (std::size_t i = 0; i < scene_.directions.size(); ++i) {
            Direction& direction = scene_.directions[i];
            if (!has_strokes_ || old_.tree.directions[i].addressee == actor_)
                hand_on(direction.at, is_changed(slot_of(was_, direction.id)));
        }
        hand_on(scene_.actors[actor_].leaves, false);
    }

    /// Whether it is a cue that puts a direction or an errand of the row before a stroke of the row.
    bool gives_a_turn(const Stroke& cue) const {
        if (!is_a_sequence_cue(cue)) return false;
        const auto& [from, to] = *cue.joins;
        return slot_of(was_, from.of) && slot_of(was_, to.of) && find_stroke(scene_, to.of) &&
               (find_entry(scene_.directions, from.of) || is_an_errand(from.of));
    }

    bool is_an_errand(const std::string& id) const {
        return std::ranges::any_of(old_.tree.motions, [&](const grammar::Motion& motion) {
            return motion.errand && old_scene_.strokes[motion.stroke].id == id;
        });
    }

    /// Each takes the time, the turn and the place in the list of the one whose slot it gets.
    void exchange_directions() {
        const std::vector<Direction> old = scene_.directions;
        for (std::size_t slot = first_; slot <= last_; ++slot) {
            const std::size_t place = *find_entry(old, was_[slot].id);
            Direction& direction = scene_.directions[place] = *entry_called(old, is_[slot].id);
            direction.at = old[place].at;
            direction.delay = old[place].delay;
        }
        for (Stroke& cue : scene_.strokes) {
            if (gives_a_turn(cue)) (*cue.joins)[0].of = is_[*slot_of(was_, (*cue.joins)[0].of)].id;
        }
    }

    /// The first stroke after a slot. One that comes before an errand has to be no errand itself.
    const Stroke* stroke_after(std::size_t slot) const {
        for (const Beat& beat : std::span(is_).subspan(slot + 1)) {
            const Stroke* stroke = entry_called(scene_.strokes, beat.id);
            if (stroke != nullptr && !(is_an_errand(is_[slot].id) && is_an_errand(beat.id))) return stroke;
        }
        return nullptr;
    }

    /// Only what is known from the start can be given a turn between strokes.
    bool is_known_from_the_start(std::size_t slot) const {
        const std::optional<scene::Moment>& enters = scene_.actors[actor_].enters;
        return (!enters || std::holds_alternative<double>(*enters)) &&
               std::ranges::none_of(std::span(is_).first(slot), [&](const Beat& beat) {
                   const Stroke* stroke = entry_called(scene_.strokes, beat.id);
                   return stroke != nullptr && stroke->when;
               });
    }

    /// The other actor's line that the beat in a slot answers, if the slot would have it come before that.
    const director::Step* question_before(std::size_t slot) const {
        constexpr double longest_thought = 2;  // seconds
        const auto answer = std::ranges::find(old_.steps, is_[slot].id, &director::Step::source);
        const auto question = std::ranges::find_if(old_.steps, [&](const director::Step& step) {
            return answer != old_.steps.end() && !answer->text.empty() && !step.text.empty() &&
                   step.node != 0 && step.actor != actor_ && step.end > is_[slot].start &&
                   step.end <= answer->start && step.end > answer->start - longest_thought;
        });
        return question != old_.steps.end() ? &*question : nullptr;
    }

    /// It takes its turn with no time of its own if it can, so that cues to it and from it hold.
    void place_direction(Direction& direction, std::size_t slot) {
        if (const director::Step* question = question_before(slot)) {
            if (!direction.at)
                direction.delay = between_lines, direction.at = scene::Anchor{question->source, 1};
            return;
        }
        const auto is_theirs = [&](const grammar::Order& order) {
            return order.actor == actor_ && std::holds_alternative<grammar::Command>(order.meaning);
        };
        const Stroke* next = stroke_after(slot);
        const Direction* previous = slot > 0 ? entry_called(scene_.directions, is_[slot - 1].id) : nullptr;
        const bool takes_a_turn =
            is_known_from_the_start(slot) &&
            (next != nullptr
                 ? !next->when &&
                       std::ranges::all_of(
                           old_.tree.directions[*find_entry(old_scene_.directions, direction.id)].orders,
                           is_theirs)
                 : !direction.at && (previous == nullptr || !previous->at));
        direction.delay = 0;
        direction.at = takes_a_turn ? std::optional<scene::Moment>()
                       : slot > 0   ? scene::Moment(scene::Anchor{is_[slot - 1].id, 1})
                                    : scene::Moment(std::round(was_[0].start * 1e3) / 1e3);
    }

    /// A takeover that changes places becomes an ordinary stroke, unless it has to follow something timed.
    void release_takeovers() {
        const auto is_timed = [&](const Beat& beat) {
            const Stroke* stroke = entry_called(scene_.strokes, beat.id);
            return stroke != nullptr ? stroke->when.has_value()
                                     : entry_called(scene_.directions, beat.id)->at.has_value();
        };
        if (scene_.actors[actor_].role || std::ranges::any_of(std::span(is_).first(first_), is_timed)) return;
        for (std::size_t slot = first_; slot <= last_; ++slot) {
            if (Stroke* stroke = entry_called(scene_.strokes, is_[slot].id)) stroke->when.reset();
        }
    }

    void rebuild_sequence() {
        release_takeovers();
        std::vector<std::string> strokes;
        std::size_t unchanged = 0;
        std::vector<Direction> directions;
        for (std::size_t slot = 0; slot < is_.size(); ++slot) {
            if (Direction* direction = entry_called(scene_.directions, is_[slot].id)) {
                if (is_changed(slot)) place_direction(*direction, slot);
                if (!direction->at && !find_entry(directions, direction->id))
                    directions.push_back(*direction);
                continue;
            }
            Stroke& stroke = *entry_called(scene_.strokes, is_[slot].id);
            if (is_changed(slot)) stroke.delay = 0;
            if (is_changed(slot) && stroke.when) stroke.when->time = std::round(is_[slot].start * 1e3) / 1e3;
            strokes.push_back(stroke.id);
            strokes.insert(strokes.end(), is_[slot].companions.begin(), is_[slot].companions.end());
            if (slot < first_) unchanged = strokes.size();
        }
        auto next = directions.begin();
        for (Direction& direction : scene_.directions) {
            if (find_entry(directions, direction.id)) direction = *next++;
        }
        rechain(scene_, old_, actor_, strokes, unchanged);
        for (std::size_t slot = 0; slot <= last_; ++slot) give_turn(slot);
    }

    /// Cues an untimed direction or an errand to the stroke that now comes after it.
    void give_turn(std::size_t slot) {
        const std::string& id = is_[slot].id;
        const Direction* direction = entry_called(scene_.directions, id);
        if (direction == nullptr && !is_an_errand(id)) return;
        const Stroke* stroke = direction == nullptr || !direction->at ? stroke_after(slot) : nullptr;
        const std::string next = stroke != nullptr ? stroke->id : "";
        const auto is_its_own = [&](const Stroke& cue) {
            return gives_a_turn(cue) && (*cue.joins)[0].of == id;
        };
        if (slot < first_ && std::ranges::none_of(scene_.strokes, is_its_own)) return;
        std::erase_if(scene_.strokes,
                      [&](const Stroke& cue) { return is_its_own(cue) && (*cue.joins)[1].of != next; });
        if (!next.empty() && std::ranges::none_of(scene_.strokes, is_its_own))
            add_sequence_cue(scene_, id, next);
    }

    /// Whether a cue of the old scene joins two of the beats that have changed places.
    bool is_reversed(const Stroke& cue) const {
        const Stroke* old = entry_called(old_scene_.strokes, cue.id);
        if (!cue.joins || old == nullptr || old->joins != cue.joins) return false;
        const auto& [a, b] = *cue.joins;
        return slot_of(was_, a.of) && slot_of(was_, b.of) &&
               (slot_of(was_, a.of) < slot_of(was_, b.of)) != (slot_of(is_, a.of) < slot_of(is_, b.of));
    }

    template <class Test>
    bool remove_cues(Test is_removed) {
        std::set<std::string> gone;
        for (const Stroke& cue : scene_.strokes) {
            if (!is_removed(cue)) continue;
            gone.insert(cue.id);
            const Stroke* old = entry_called(old_scene_.strokes, cue.id);
            if (old != nullptr && old->joins == cue.joins)
                removed_.push_back(name_of_entry(old_scene_, old_, cue.id));
        }
        return std::erase_if(scene_.strokes, [&](const Stroke& cue) { return gone.contains(cue.id); }) > 0;
    }

    bool remove_broken_cues(const Performance& performance) {
        const auto broken_in = [](const Scene& scene, const Performance& its) {
            std::set<std::string> ids;
            for (std::size_t i = 0; i < its.cues.size(); ++i) {
                if (its.cues[i].dropped) ids.insert(scene.strokes[its.tree.cues[i].stroke].id);
            }
            return ids;
        };
        const std::set<std::string> were = broken_in(old_scene_, old_);
        const std::set<std::string> are = broken_in(scene_, performance);
        return remove_cues([&](const Stroke& cue) { return are.contains(cue.id) && !were.contains(cue.id); });
    }

    /// The pause before a slot. One that only came of waiting for somebody else's cue is none.
    double pause_before(std::size_t slot) const {
        const std::string& id = was_[slot].id;
        const auto ties_it_to_another = [&](const Stroke& cue) {
            return cue.joins && (((*cue.joins)[1].of == id && !slot_of(was_, (*cue.joins)[0].of)) ||
                                 ((*cue.joins)[0].of == id && cue.mode == scene::CueMode::together));
        };
        const double gap = was_[slot].start - (slot > 0 ? was_[slot - 1].end : 0);
        if (std::ranges::none_of(old_scene_.strokes, ties_it_to_another)) return gap;
        const Stroke* stroke = entry_called(old_scene_.strokes, id);
        return std::min(gap,
                        stroke != nullptr ? stroke->delay : entry_called(old_scene_.directions, id)->delay);
    }

    std::vector<WantedStart> wishes_in(const Performance& performance) const {
        std::vector<WantedStart> wishes;
        const std::vector<Extent> extents = extents_of(performance);
        double free_from = first_ > 0 ? was_[first_ - 1].end : 0;
        for (std::size_t slot = first_; slot < is_.size(); ++slot) {
            const Extent* extent = entry_called(extents, is_[slot].id);
            if (extent == nullptr || is_[slot].speech > 0) continue;
            const Stroke* stroke = entry_called(scene_.strokes, extent->id);
            const std::optional<std::string> cause = cued_by(scene_, performance, extent->id);
            const double pause = pause_before(slot);
            const bool keeps_pause =
                has_strokes_ && question_before(slot) == nullptr &&
                (is_changed(slot) || (slot == last_ + 1 && stroke != nullptr)) &&
                (pause > shortest_pause || (stroke != nullptr && (stroke->when || stroke->delay > 0)));
            if ((!cause || slot_of(was_, *cause)) &&
                (keeps_pause || extent->start < free_from - most_overlap))
                wishes.push_back({extent->id, free_from + (keeps_pause ? std::max(pause, 0.0) : 0)});
            free_from = end_of_own_steps(performance, is_[slot]);
        }
        add_wishes_of_lines(performance, extents, wishes);
        std::ranges::stable_sort(wishes, {}, &WantedStart::time);
        return wishes;
    }

    double end_of_own_steps(const Performance& performance, const Beat& beat) const {
        double end = 0;
        for (const director::Step& step : performance.steps) {
            const std::string id = step.actor == actor_ ? served_by(performance, step).value_or("") : "";
            if (id == beat.id || std::ranges::count(beat.companions, id) > 0) end = std::max(end, step.end);
        }
        return end;
    }

    /// Nobody comes to speak over a line that they did not speak over, or loses their turn.
    void add_wishes_of_lines(const Performance& performance, const std::vector<Extent>& extents,
                             std::vector<WantedStart>& wishes) const {
        const director::Step* last = nullptr;
        for (const director::Step& step : performance.steps) {
            if (step.text.empty() || step.node == 0) continue;
            const director::Step* before = std::exchange(last, &step);
            const Direction* line = entry_called(scene_.directions, step.source);
            const Extent* old = entry_called(old_extents_, step.source);
            const Extent* now = entry_called(extents, step.source);
            if (line == nullptr || old == nullptr || now->start < step.start ||
                cued_by(scene_, performance, line->id))
                continue;
            const Extent* other = before != nullptr ? entry_called(old_extents_, before->source) : nullptr;
            const bool interrupts =
                other != nullptr && step.start < before->end - most_overlap &&
                (old->start > other->end - most_overlap || other->start > old->end - most_overlap);
            if (interrupts) {
                wishes.push_back({line->id, before->end + between_lines});
            } else if (has_strokes_ && !line->at && step.actor != actor_ &&
                       step.start < old->start - shortest_pause && follows_a_moved_line(*old)) {
                wishes.push_back({line->id, old->start});
            }
        }
    }

    bool follows_a_moved_line(const Extent& line) const {
        return std::ranges::any_of(old_.steps, [&](const director::Step& step) {
            return !step.text.empty() && is_changed(slot_of(was_, step.source)) &&
                   std::abs(line.start - step.end) < shortest_pause;
        });
    }

    std::string note_on(const Performance& result) const {
        std::string note;
        if (!removed_.empty())
            note = fmt::format("Removed {}, which the new order would break. ", scene::listed(removed_));
        const std::vector<Extent> extents = extents_of(result);
        for (std::size_t slot = first_; slot < last_; ++slot) {
            const Extent* one = entry_called(extents, is_[slot].id);
            const Extent* next = entry_called(extents, is_[slot + 1].id);
            if (one == nullptr || next == nullptr || one->start <= next->start) continue;
            note += fmt::format("A cue keeps {} before {}. ", name_of_entry(scene_, result, next->id),
                                name_of_entry(scene_, result, one->id));
        }
        if (result.diagnostics.size() > old_.diagnostics.size())
            note += "In this order there is a new problem.";
        return std::string(scene::trimmed(note));
    }

    Scene& scene_;
    const Scene old_scene_;
    const Performance& old_;
    const std::vector<Extent> old_extents_;
    const std::size_t actor_;
    const std::vector<Beat> was_;
    const std::vector<Beat> is_;
    const std::size_t first_;
    const std::size_t last_;
    bool has_strokes_ = false;          ///< among the beats that change places
    std::vector<std::string> removed_;  ///< the names of cues
};

}  // namespace

Reordered move_beat(Scene& scene, const Performance& performance, BeatRow row, std::size_t place,
                    const Rehearse& rehearse) {
    std::vector<std::string> moved;
    for (std::size_t slot = std::min(row.held, place); slot <= std::max(row.held, place); ++slot)
        moved.push_back(row.beats[slot].id);
    const std::optional<SplitScene> split = split_blocks(scene, performance, moved, rehearse);
    for (Beat& beat : row.beats) {
        if (split && split->speeches.contains(beat.id))
            beat.id = std::string(split->speeches.at(beat.id)[std::exchange(beat.speech, 0)]);
    }
    return {row.beats[row.held].id,
            Reordering(scene, split ? split->performance : performance, row, place).run(rehearse)};
}

}  // namespace cueline::studio
