#include "director/board/beats.h"

#include <utility>

#include <fmt/format.h>

#include "director/board/script_times.h"
#include "director/film/cameras.h"
#include "director/narration/names.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double one_instant = 1e-3;      // seconds
constexpr double all_but_at_once = 0.35;  // seconds between two deeds that one picture can show
constexpr double most_beats = 120;        // besides those that cuts force
constexpr double longest_prelude = 2;     // seconds for which a board may leave the opening unseen

class BoardMaker {
public:
    BoardMaker(const scene::Scene& scene, const Performance& performance, BoardView view)
        : scene_(scene),
          performance_(performance),
          view_(std::move(view)),
          happenings_(happenings_of(scene, performance)) {
        if (!view_.cut_at)
            view_.cut_at = [&performance](double time) { return performance.film.cut_at(time); };
        cuts_.push_back(view_.from);
        for (const Cut& cut : performance.film.cuts) {
            if (view_.cut_at(cut.start) == &cut && cut.start > cuts_.back() && cut.start < view_.to)
                cuts_.push_back(cut.start);
        }
        cuts_.push_back(view_.to);
        std::erase_if(happenings_, [&](const Happening& each) {
            const bool lasts =
                each.sort == Sort::journey || each.sort == Sort::line || each.sort == Sort::aside;
            return (lasts ? each.end : each.moment) < view_.from ||
                   (lasts ? each.start : each.moment) > view_.to + one_instant;
        });
    }

    std::vector<Beat> run() && {
        choose_pictures();
        share_out_the_time();
        for (Beat& beat : beats_) beat.automatic = {beat.start, beat.end};
        for (const Happening* each : unpictured_) beat_over(each->moment).happenings.push_back(*each);
        obey_the_scene();
        share_out_the_time();
        number();
        tell();
        add_script_notes();
        return std::move(beats_);
    }

private:
    using Sort = Happening::Sort;

    std::size_t shot_at(double time) const {
        return std::size_t(std::upper_bound(cuts_.begin() + 1, cuts_.end() - 1, time) - cuts_.begin()) - 1;
    }

    double within_the_board(double time) const {
        return std::max(view_.from, std::min(time, view_.to - one_instant));
    }

    /// The board has to have a beat. Before the first, it is that one.
    Beat& beat_over(double time) {
        return *(std::ranges::upper_bound(beats_.begin() + 1, beats_.end(), time, {}, &Beat::start) - 1);
    }

    Beat& add_beat(double time) {
        time = within_the_board(time);
        return *beats_.insert(std::ranges::upper_bound(beats_, time, {}, &Beat::pictured),
                              Beat{.pictured = time, .cut = view_.cut_at(time)});
    }

    bool is_seen(ActorId actor, double time) const {
        const Cut* cut = view_.cut_at(time);
        if (cut == nullptr || performance_.stage[actor].is_extra()) return true;
        const Viewpoint view = viewpoint(performance_, cut->camera, time);
        const Vec3 seen = view.rotation().conjugate() * (face_of(performance_, actor, time) - view.eye);
        const double half_width = -seen.z() * view.spread;
        return std::abs(seen.x()) < half_width + 0.1 &&
               seen.y() < half_width / view.aspect.value_or(usual_aspect) + 0.4;
    }

    // The automatic panels.

    void choose_pictures() {
        for (const Sort sort :
             {Sort::deed, Sort::line, Sort::pose, Sort::entrance, Sort::journey, Sort::aside, Sort::exit}) {
            for (const Happening& each : happenings_) {
                if (each.sort == sort) picture(each);
            }
        }
        if (beats_.empty() || beats_.front().pictured > view_.from + longest_prelude) add_beat(view_.from);
        for (std::size_t shot = 0; shot + 1 < cuts_.size(); ++shot) frame_shot(shot);
    }

    /// The nearest to its moment of the pictures that show it already.
    Beat* beat_showing(const Happening& it) {
        const double least_gap = (view_.to - view_.from) / most_beats;
        const double reach = it.sort == Sort::deed ? all_but_at_once : HUGE_VAL;
        Beat* nearest = nullptr;
        for (Beat& beat : beats_) {
            const double gap = std::abs(beat.pictured - it.moment);
            if (nearest != nullptr && gap >= std::abs(nearest->pictured - it.moment)) break;
            const bool is_during = beat.pictured >= it.start && beat.pictured <= it.end && gap < reach;
            const bool is_in_its_shot = shot_at(beat.pictured) == shot_at(it.moment);
            if ((gap < least_gap && is_in_its_shot) ||
                (is_during && (it.sort == Sort::line ? is_in_its_shot : is_seen(it.actor, beat.pictured))))
                nearest = &beat;
        }
        return nearest;
    }

    /// Its moment, or else the nearest time to that at which the camera is on its actor.
    std::optional<double> time_to_see(const Happening& it) const {
        constexpr int tries = 6;  // to each side
        if (it.sort == Sort::aside || it.sort == Sort::exit) return std::nullopt;
        if (it.sort == Sort::line) return it.moment;
        for (int i = 0; i < tries; ++i) {
            for (const double limit : {it.end, it.start}) {
                const double time = within_the_board(std::lerp(it.moment, limit, double(i) / tries));
                if (is_seen(it.actor, time)) return time;
            }
        }
        return std::nullopt;
    }

    void picture(const Happening& it) {
        if (Beat* beat = beat_showing(it)) return beat->happenings.push_back(it);
        const std::optional<double> time = time_to_see(it);
        time ? add_beat(*time).happenings.push_back(it) : unpictured_.push_back(&it);
    }

    /// A picture that is all but the first or the last frame of a move serves as that.
    void frame_shot(std::size_t shot) {
        const double start = cuts_[shot];
        const double end = std::max(start, cuts_[shot + 1] - one_instant);
        const auto own = [&] {
            return std::ranges::equal_range(beats_, shot, {},
                                            [&](const Beat& beat) { return shot_at(beat.pictured); });
        };
        const Cut* cut = view_.cut_at(start);
        const auto view_at = [&](double time) { return viewpoint(performance_, cut->camera, time); };
        const CameraMove move = cut != nullptr ? move_between(view_at(start), view_at(end)) : CameraMove();
        if (move.is_none()) {
            if (own().empty()) add_beat((start + end) / 2);
            return;
        }
        const double near = 0.15 * distance_between(view_at(start), view_at(end));
        if (own().empty() || distance_between(view_at(start), view_at(own().front().pictured)) > near)
            add_beat(start);
        if (distance_between(view_at(end), view_at(own().back().pictured)) > near) add_beat(end);
        own().front().move = move;
        own().back().ends_a_move = true;
    }

    /// A panel takes over as the first thing that it shows begins.
    void share_out_the_time() {
        for (std::size_t i = 0; i < beats_.size(); ++i) {
            Beat& beat = beats_[i];
            const std::size_t shot = shot_at(beat.pictured);
            beat.start = cuts_[shot];
            beat.end = cuts_[shot + 1];
            if (i == 0 || shot_at(beats_[i - 1].pictured) != shot) continue;
            Beat& before = beats_[i - 1];
            const auto between = [&](double share) {
                return std::lerp(before.pictured, beat.pictured, share);
            };
            const auto first = std::ranges::min_element(beat.happenings, {}, &Happening::start);
            beat.start = before.end = first == beat.happenings.end()
                                          ? between(0.5)
                                          : std::clamp(first->start, between(0.2), between(0.8));
        }
    }

    // The scene's own panels.

    void obey_the_scene() {
        std::vector<std::size_t> added;
        std::vector<bool> is_dropped(beats_.size(), !scene_.automatic_panels);
        for (std::size_t i = 0; i < performance_.panel_times.size(); ++i) {
            const std::optional<double> time = performance_.panel_times[i];
            if (!time || *time < view_.from || *time > view_.to) continue;
            const scene::PanelUse use = scene_.panels[i].use;
            Beat& beat = beat_over(*time);
            if (use == scene::PanelUse::drop) {
                is_dropped[std::size_t(&beat - beats_.data())] = true;
            } else if (use == scene::PanelUse::replace && !beat.panel) {
                beat.panel = i;
                beat.pictured = within_the_board(*time);
            } else {
                added.push_back(i);
            }
        }
        std::vector<Happening> lost_lines;
        std::vector<Beat> automatic = std::exchange(beats_, {});
        for (std::size_t i = 0; i < automatic.size(); ++i) {
            if (!is_dropped[i] || automatic[i].panel) {
                beats_.push_back(std::move(automatic[i]));
            } else {
                std::ranges::copy_if(automatic[i].happenings, std::back_inserter(lost_lines),
                                     [](const Happening& each) { return each.sort == Sort::line; });
            }
        }
        for (const std::size_t panel : added) {
            add_beat(*performance_.panel_times[panel]).panel = panel;
        }
        for (const Happening& line : lost_lines) rehouse(line);
    }

    /// Dropping a picture loses no dialogue. A board of chosen panels has only what is said in those.
    void rehouse(const Happening& line) {
        const auto nearest = std::ranges::min_element(
            beats_, {}, [&](const Beat& beat) { return std::abs(beat.pictured - line.moment); });
        if (nearest != beats_.end() &&
            (scene_.automatic_panels || (line.start <= nearest->pictured && nearest->pictured <= line.end)))
            nearest->happenings.push_back(line);
    }

    // The words.

    /// Shots are numbered as on the timeline, and what comes before the first is 0.
    void number() {
        constexpr std::size_t letters = 26;
        for (std::size_t i = 0, first = 0; i < beats_.size(); ++i) {
            Beat& beat = beats_[i];
            const std::size_t shot = shot_at(beat.pictured);
            if (shot_at(beats_[first].pictured) != shot) first = i;
            if (i == first && beat.cut != nullptr && beat.cut->shot)
                beat.note = scene_.shots[*beat.cut->shot].note.value_or("");
            if (cuts_.size() == 2) {
                beat.number = std::to_string(i + 1);
                continue;
            }
            const Cut* on = performance_.film.cut_at(beat.pictured);
            beat.number = std::to_string(on == nullptr ? 0 : on - performance_.film.cuts.data() + 1);
            if (i == first && (i + 1 == beats_.size() || shot_at(beats_[i + 1].pictured) != shot)) continue;
            beat.number += i - first < letters ? std::string(1, char('A' + (i - first)))
                                               : fmt::format(".{}", i - first + 1);
        }
    }

    /// What a screenplay asks for and the take does not show is noted under the first picture from then on.
    void add_script_notes() {
        const std::vector<double> times = script_times(scene_, performance_);
        for (std::size_t i = 0; i < times.size() && !beats_.empty(); ++i) {
            if (!scene_.script[i].note || times[i] < view_.from || times[i] > view_.to + one_instant)
                continue;
            std::string& note =
                std::ranges::lower_bound(beats_.begin(), beats_.end() - 1, times[i], {}, &Beat::pictured)
                    ->note;
            note.append(note.empty() ? "" : " ").append("[" + *scene_.script[i].note + "]");
        }
    }

    void note_moved_props(Beat& beat, std::vector<std::string>& sentences) const {
        for (const PropId prop : performance_.stage.prop_ids()) {
            const auto keyed = [&](double time) -> Vec3 {
                return performance_.take.prop(prop, time).mark.at -
                       performance_.take.unkeyed_prop(prop, time).mark.at;
            };
            if (performance_.take.is_still(prop) || (keyed(beat.end) - keyed(beat.start)).norm() < 0.1)
                continue;
            beat.moved_props.push_back(prop);
            sentences.push_back(scene::capitalised(story_name(performance_.stage, prop)) + " moves.");
        }
    }

    /// A picture that has nothing of its own to tell has what is going on in it. The two ends of a camera's
    /// move do not both tell the same.
    void catch_up(Beat& beat) const {
        const auto is_told = [&](const Happening& it) {
            const auto is_the_same = [&](const Happening& other) {
                return other.step == it.step && other.start == it.start;
            };
            return &beat != beats_.data() && !beat.panel && beat.cut == (&beat - 1)->cut &&
                   (beat.ends_a_move || (&beat - 1)->move) &&
                   std::ranges::any_of((&beat - 1)->happenings, is_the_same);
        };
        std::ranges::copy_if(happenings_, std::back_inserter(beat.happenings), [&](const Happening& each) {
            return each.sort != Sort::line && each.start + one_instant < beat.pictured &&
                   beat.pictured <= each.end && is_seen(each.actor, beat.pictured) && !is_told(each);
        });
    }

    std::string reaction_in(const Beat& beat, Storyteller& teller) const {
        const auto line = std::ranges::find_if(happenings_, [&](const Happening& each) {
            return each.sort == Sort::line && each.start < beat.end && each.end > beat.start;
        });
        std::vector<ActorId> onlookers;
        for (const ActorId actor : scene::ids_between<ActorId>(0, performance_.stage.actor_count())) {
            if (performance_.take.presence(actor).at(beat.pictured) && is_seen(actor, beat.pictured) &&
                (line == happenings_.end() || line->actor != actor))
                onlookers.push_back(actor);
        }
        return &beat == beats_.data() ? teller.introduction(onlookers)
                                      : teller.reaction(onlookers, line != happenings_.end());
    }

    void tell() {
        Storyteller teller(performance_);
        for (Beat& beat : beats_) {
            if (beat.happenings.empty()) catch_up(beat);
            std::ranges::stable_sort(beat.happenings, {}, &Happening::start);
            std::vector<const Happening*> told;
            for (const Happening& each : beat.happenings) told.push_back(&each);
            const auto is_in_the_picture = [&](ActorId actor) { return is_seen(actor, beat.pictured); };
            std::vector<std::string> sentences;
            if (&beat == beats_.data() && beat.start == 0) sentences.push_back(teller.opening(scene_));
            sentences.push_back(teller.action(told, is_in_the_picture));
            note_moved_props(beat, sentences);
            std::erase(sentences, "");
            if (sentences.empty() && told.empty() && !beat.move && !beat.ends_a_move)
                sentences.push_back(reaction_in(beat, teller));
            beat.action = fmt::format("{}", fmt::join(sentences, " "));
            beat.dialogue = teller.dialogue(told, is_in_the_picture);
            const std::optional<std::string> caption =
                beat.panel ? scene_.panels[*beat.panel].caption : std::nullopt;
            if (caption || !beat.moved_props.empty()) teller.lose_the_thread();
            beat.action = caption.value_or(beat.action);
        }
    }

    const scene::Scene& scene_;
    const Performance& performance_;
    BoardView view_;
    std::vector<Happening> happenings_;
    std::vector<const Happening*> unpictured_;
    std::vector<double> cuts_;  ///< the start of each shot, and then the end of the last
    std::vector<Beat> beats_;   ///< in the order of their pictures
};

}  // namespace

std::vector<Beat> beats_of(const scene::Scene& scene, const Performance& performance, BoardView view) {
    return BoardMaker(scene, performance, std::move(view)).run();
}

std::string clock_of(double seconds) {
    const long tenths = std::lround(seconds * 10);
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths % 600 / 10, tenths % 10);
}

}  // namespace cueline::director
