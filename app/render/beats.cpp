#include "app/render/beats.h"

#include <map>
#include <span>

#include <fmt/format.h>

#include "director/conversation.h"
#include "scene/text.h"

namespace cueline::render {
namespace {

using director::Step;

constexpr double shortest_beat = 2;  // seconds
constexpr double most_beats = 90;    // besides those that cuts force

/// "switch on the light" as "switches on the light".
std::string narrated(const scene::Stage& stage, const Step& step) {
    if (step.action == "handshake") return "shakes hands";
    if (step.clip) return fmt::format("plays \"{}\"", *step.clip);
    std::string text = told(stage, step);
    const std::size_t end = std::min(text.find(' '), text.size());
    const std::string_view verb(text.data(), end);
    return text.insert(end, verb.ends_with("sh") || verb.ends_with("ch") || verb.ends_with('s') ? "es" : "s");
}

void describe(const scene::Stage& stage, Beat& beat) {
    std::map<std::size_t, std::vector<std::string>> deeds;
    for (const Step* step : beat.steps) {
        const bool starts_here = step->start >= beat.start - 1e-6;
        if (!step->text.empty() && starts_here) {
            const std::string& name = stage.cast[step->actor].name;
            if (beat.dialogue.empty() || beat.dialogue.back()[0] != name) beat.dialogue.push_back({name, ""});
            beat.dialogue.back()[1] += (beat.dialogue.back()[1].empty() ? "" : " ") + step->text;
        }
        const bool only_leads_up = step->is_inserted() && step->action == "turn";
        if (!step->text.empty() || step->action == "wait" || only_leads_up) continue;
        if (!starts_here && step->end < beat.start + 0.5) continue;
        const std::string deed = narrated(stage, *step);
        if (std::ranges::count(deeds[step->actor], deed) == 0) deeds[step->actor].push_back(deed);
    }
    for (const auto& [actor, list] : deeds)
        beat.action += fmt::format("{}{} {}.", beat.action.empty() ? "" : " ", stage.cast[actor].name,
                                   scene::listed(list));
}

/// The middle of the line or the gesture that it is about. A path is seen early, with its arrow still ahead.
double telling_time(const Beat& beat) {
    double time = std::lerp(beat.start, beat.end, 0.3);
    for (const Step* step : beat.steps) {
        if (step->start < beat.start - 1e-6 || !step->ways.empty() || step->action == "wait" ||
            step->action == "turn")
            continue;
        return (step->start + std::min(step->end, beat.end)) / 2;
    }
    return time;
}

std::vector<double> starts_between(const director::Performance& performance, double from, double to,
                                   double gap) {
    std::vector<double> starts{from};
    for (const Step& step : performance.steps) {
        if (step.start >= starts.back() + gap && step.start <= to - gap / 2 && step.action != "wait")
            starts.push_back(step.start);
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
            beat.number = std::to_string(cuts.size() > 2 ? shot + 1 : beats.size());
            if (cuts.size() > 2 && starts.size() > 2)
                beat.number += i < 26 ? std::string(1, char('A' + i)) : fmt::format(".{}", i + 1);
            if (i == 0 && beat.cut != nullptr && beat.cut->shot)
                beat.note = production.scene.shots[*beat.cut->shot].note.value_or("");
            for (const Step& step : performance.steps) {
                if (step.start < beat.end - 1e-6 && step.end > beat.start + 1e-6) beat.steps.push_back(&step);
            }
            beat.pictured = telling_time(beat);
            describe(performance.stage, beat);
        }
    }
    return beats;
}

}  // namespace cueline::render
