#include "app/studio/editing/board_edits.h"

#include <utility>

#include "app/studio/editing/moments.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

/// A shot's first or last frame stays that. Anything else goes with what `actor`, or else anybody, does then.
director::Hold hold_for_a_panel(const scene::Scene& scene, const director::Performance& performance,
                                double time, std::optional<std::size_t> actor) {
    constexpr double edge = 0.005;  // seconds
    if (const director::Cut* cut = performance.film.cut_at(time); cut != nullptr && cut->shot) {
        const std::string& shot = scene.shots[*cut->shot].id;
        if (time < cut->start + edge) return {scene::Anchor{shot, 0}, 0.001};
        if (time > cut->end - edge) return {scene::Anchor{shot, 1}, -0.002};
    }
    if (const std::optional<NamedMoment> moment = moment_at(performance, time, actor))
        return {moment->anchor()};
    return hold_on_the_action(scene, performance, time, actor);
}

std::optional<std::size_t> subject_of(const director::Beat& beat) {
    const auto chief = std::ranges::min_element(beat.happenings, {}, &director::Happening::sort);
    return chief == beat.happenings.end() ? std::nullopt : std::optional<std::size_t>(chief->actor);
}

scene::Panel& new_panel(scene::Scene& scene, const director::Hold& hold, scene::PanelUse use) {
    return scene.panels.emplace_back(
        scene::Panel{.id = fresh_id(scene, "panel"), .at = hold.moment, .delay = hold.delay, .use = use});
}

/// An automatic panel is given one, which changes nothing yet.
scene::Panel& entry_for(scene::Scene& scene, const director::Performance& performance,
                        const director::Beat& beat) {
    if (beat.panel) return scene.panels[*beat.panel];
    return new_panel(scene, hold_for_a_panel(scene, performance, beat.pictured, subject_of(beat)),
                     scene::PanelUse::replace);
}

}  // namespace

std::vector<director::Beat> whole_board(const scene::Scene& scene, const director::Performance& performance) {
    return beats_of(scene, performance, {.to = performance.take.duration()});
}

void add_panel(scene::Scene& scene, const director::Performance& performance, double time) {
    new_panel(scene, hold_for_a_panel(scene, performance, time, {}), scene::PanelUse::add);
}

void caption_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat,
                   const std::optional<std::string>& caption) {
    if (caption || beat.panel) entry_for(scene, performance, beat).caption = caption;
}

void move_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat,
                double time) {
    const director::Hold hold = hold_for_a_panel(scene, performance, time, subject_of(beat));
    scene::Panel& entry = entry_for(scene, performance, beat);
    if (!beat.automatic || (beat.automatic->start <= time && time < beat.automatic->end)) {
        entry.at = hold.moment;
        entry.delay = hold.delay;
        return;
    }
    // There it would replace another panel than its own.
    entry.use = scene::PanelUse::drop;
    const std::optional<std::string> caption = std::exchange(entry.caption, std::nullopt);
    new_panel(scene, hold, scene::PanelUse::add).caption = caption.value_or(beat.action);
}

void drop_panel(scene::Scene& scene, const director::Performance& performance, const director::Beat& beat) {
    if (beat.panel && !beat.automatic)
        return void(scene.panels.erase(scene.panels.begin() + std::ptrdiff_t(*beat.panel)));
    entry_for(scene, performance, beat).use = scene::PanelUse::drop;
}

void restore_dropped_panels(scene::Scene& scene) {
    for (scene::Panel& panel : scene.panels) {
        if (panel.use == scene::PanelUse::drop && panel.caption) panel.use = scene::PanelUse::replace;
    }
    std::erase_if(scene.panels, [](const scene::Panel& panel) { return panel.use == scene::PanelUse::drop; });
}

void release_panels(scene::Scene& scene, const director::Performance& performance,
                    const std::function<bool(const scene::Moment&)>& is_lost) {
    for (std::size_t i = 0; i < scene.panels.size(); ++i) {
        scene::Panel& panel = scene.panels[i];
        const std::optional<double> time = performance.panel_times[i];
        if (!is_lost(panel.at) || !panel.caption || !time || panel.use == scene::PanelUse::drop) continue;
        panel.at = std::round(*time * 1e3) / 1e3;
        panel.delay = 0;
        panel.use = scene::PanelUse::add;
    }
    std::erase_if(scene.panels, [&](const scene::Panel& panel) { return is_lost(panel.at); });
}

}  // namespace cueline::studio
