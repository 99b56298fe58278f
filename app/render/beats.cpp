#include "app/render/beats.h"

#include <map>
#include <span>

#include <fmt/format.h>

#include "director/narration/wording.h"
#include "scene/text.h"

namespace cueline::render {
namespace {

using director::Step;

constexpr double shortest_beat = 2;  // seconds
constexpr double most_beats = 90;    // besides those that cuts force

double middle_of(const Step& step) {
    return (step.start + step.end) / 2;
}

/// A jump, a gesture or a use of something: what a picture has to catch at its height.
bool is_a_deed(const director::Performance& performance, const Step& step) {
    return step.ways.empty() && step.text.empty() && !performance.is_a_pastime(step) &&
           is_worth_telling(performance.stage, step) &&
           !(step.is_inserted() && performance.generator_of(step) == scene::Generator::turn);
}

bool is_in(const Beat& beat, double time) {
    return time >= beat.start - 1e-6 && time < beat.end - 1e-6;
}

/// A line that starts just before a cut belongs to the shot after it.
bool has_line(const Beat& beat, const Step& step) {
    return !step.text.empty() && is_in(beat, std::min(step.start + 0.5, middle_of(step)));
}

bool is_in_frame(const director::Performance& performance, const Beat& beat, std::size_t actor) {
    if (beat.cut == nullptr) return true;
    const director::Viewpoint view = viewpoint(performance, beat.cut->camera, beat.pictured);
    const scene::Vec3 seen =
        view.rotation().conjugate() * (face_of(performance, actor, beat.pictured) - view.eye);
    return std::abs(seen.x()) < -seen.z() * view.spread + 0.2;
}

void describe(const director::Performance& performance, Beat& beat) {
    const scene::Stage& stage = performance.stage;
    std::map<std::size_t, std::vector<std::string>> deeds;
    for (const Step* step : beat.steps) {
        if (has_line(beat, *step)) {
            const std::string name =
                stage.cast[step->actor].name + (is_in_frame(performance, beat, step->actor) ? "" : " (off)");
            if (beat.dialogue.empty() || beat.dialogue.back()[0] != name) beat.dialogue.push_back({name, ""});
            beat.dialogue.back()[1] += (beat.dialogue.back()[1].empty() ? "" : " ") + step->text;
        }
        const bool travels =
            !step->ways.empty() && (is_in(beat, step->start) || step->end > beat.start + 0.5);
        if (!travels && !is_a_deed(performance, *step) && !performance.is_a_pastime(*step)) continue;
        const std::string deed = caption_of(stage, *step);
        if (std::ranges::count(deeds[step->actor], deed) == 0) deeds[step->actor].push_back(deed);
    }
    const auto add = [&](const std::string& sentence) {
        beat.action += (beat.action.empty() ? "" : " ") + sentence;
    };
    for (const auto& [actor, list] : deeds)
        add(fmt::format("{} {}{}.", stage.cast[actor].name, scene::listed(list),
                        is_in_frame(performance, beat, actor) ? "" : ", off screen"));
    for (std::size_t prop = 0; prop < stage.set.props.size(); ++prop) {
        const auto keyed = [&](double time) -> scene::Vec3 {
            return performance.take.prop(prop, time).mark.at -
                   performance.take.unkeyed_prop(prop, time).mark.at;
        };
        if (performance.take.is_still(prop) || (keyed(beat.end) - keyed(beat.start)).norm() < 0.1) continue;
        beat.moved_props.push_back(prop);
        add(fmt::format("The {} moves.", stage.set.props[prop].name));
    }
    if (beat.cut == nullptr) return;
    const director::Viewpoint from = viewpoint(performance, beat.cut->camera, beat.start);
    const scene::Vec3 move = from.rotation().conjugate() *
                             (viewpoint(performance, beat.cut->camera, beat.end - 1e-3).eye - from.eye);
    Eigen::Index axis = 0;
    if (move.cwiseAbs().maxCoeff(&axis) < 0.1) return;
    constexpr std::array ways{"left", "right", "down", "up", "in", "out"};
    add(fmt::format("The camera moves {}, {:.1f} m.", ways[2 * axis + (move[axis] > 0 ? 1 : 0)],
                    move.norm()));
}

double top_of_the_jump(const director::Performance& performance, const Step& step) {
    ik::Pose pose;
    std::pair<double, double> highest{-HUGE_VAL, step.start};
    for (int i = 0; i <= 40; ++i) {
        const double time = std::lerp(step.start, step.end, i / 40.0);
        performance.take.sample(step.actor, time, pose);
        highest = std::max(highest, {pose.root.y(), time});
    }
    return highest.second;
}

/// The height of its deed, or else its key pose, or else its line. A path is seen early, with its arrow still
/// ahead.
double telling_time(const director::Performance& performance, const Beat& beat) {
    for (const Step* step : beat.steps) {
        if (performance.generator_of(*step) == scene::Generator::jump)
            return std::clamp(top_of_the_jump(performance, *step), beat.start, beat.end - 1e-3);
        if (is_a_deed(performance, *step)) return middle_of(*step);
    }
    for (const std::optional<double>& key : performance.key_times) {
        if (key && is_in(beat, *key)) return *key;
    }
    for (const Step* step : beat.steps) {
        if (has_line(beat, *step))
            return (std::max(step->start, beat.start) + std::min(step->end, beat.end)) / 2;
    }
    return std::lerp(beat.start, beat.end, 0.3);
}

/// No beat has two deeds, unless they are all but at once.
std::vector<double> starts_between(const director::Performance& performance, double from, double to,
                                   double gap) {
    std::vector<double> starts{from};
    std::optional<double> last_deed;
    for (const Step& step : performance.steps) {
        if (middle_of(step) < from || performance.generator_of(step) == scene::Generator::wait ||
            performance.stage[step.what].mood)
            continue;
        const bool is_another_deed = is_a_deed(performance, step) && last_deed && middle_of(step) < to &&
                                     step.start > *last_deed && step.start > starts.back() + gap / 4;
        const bool would_split_one = last_deed && step.start <= *last_deed;
        if (is_another_deed ||
            (step.start >= starts.back() + gap && step.start <= to - gap / 2 && !would_split_one)) {
            starts.push_back(step.start);
            last_deed.reset();
        }
        if (is_a_deed(performance, step) && !last_deed) last_deed = middle_of(step);
    }
    starts.push_back(to);
    return starts;
}

}  // namespace

std::vector<Beat> beats_of(const cli::Production& production, const CameraCrew& crew,
                           const cli::Frames& frames) {
    const director::Performance& performance = production.performance;
    std::vector<double> cuts{frames.from};
    for (const director::Cut& cut : performance.film.cuts) {
        if (crew.cut_at(cut.start) == &cut && cut.start > cuts.back() && cut.start < frames.to)
            cuts.push_back(cut.start);
    }
    cuts.push_back(frames.to);

    std::vector<Beat> beats;
    const double gap = std::max(shortest_beat, (frames.to - frames.from) / most_beats);
    for (std::size_t shot = 0; shot + 1 < cuts.size(); ++shot) {
        const std::vector<double> starts = starts_between(performance, cuts[shot], cuts[shot + 1], gap);
        for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
            Beat& beat = beats.emplace_back(
                Beat{.start = starts[i], .end = starts[i + 1], .cut = crew.cut_at(starts[i])});
            // Shots are numbered as on the timeline, and what comes before the first is 0.
            const director::Cut* on = performance.film.cut_at(beat.start);
            beat.number =
                std::to_string(cuts.size() == 2 ? beats.size()
                               : on == nullptr  ? 0
                                                : std::size_t(on - performance.film.cuts.data()) + 1);
            if (cuts.size() > 2 && starts.size() > 2)
                beat.number += i < 26 ? std::string(1, char('A' + i)) : fmt::format(".{}", i + 1);
            if (i == 0 && beat.cut != nullptr && beat.cut->shot)
                beat.note = production.scene.shots[*beat.cut->shot].note.value_or("");
            for (const Step& step : performance.steps) {
                if (is_a_deed(performance, step)
                        ? is_in(beat, middle_of(step))
                        : step.start < beat.end - 1e-6 && step.end > beat.start + 1e-6)
                    beat.steps.push_back(&step);
            }
            beat.pictured = telling_time(performance, beat);
            describe(performance, beat);
        }
    }
    return beats;
}

}  // namespace cueline::render
