#include "director/board/panel_times.h"

#include <fmt/format.h>

#include "director/timing/anchors.h"

namespace cueline::director {

void time_panels(const scene::Scene& scene, Performance& performance) {
    constexpr double rounding = 0.002;  // seconds
    const double end = performance.take.duration();
    for (const scene::Panel& panel : scene.panels) {
        const std::optional<double> passed = time_of(scene, performance, panel.at);
        const double time = passed.value_or(HUGE_VAL) + panel.delay;
        const bool comes = time <= end + rounding;
        performance.panel_times.push_back(comes ? std::optional(std::clamp(time, 0.0, end)) : std::nullopt);
        if (comes || panel.use == scene::PanelUse::drop) continue;
        const std::string cause =
            passed ? fmt::format("it is at {:.2f} s, and the take ends at {:.2f} s", time, end)
                   : told(std::get<scene::Anchor>(panel.at)) + " that it shows never comes";
        performance.diagnostics.push_back(
            scene::warning(scene::Code::moment_never_comes, {panel.id},
                           fmt::format("panel \"{}\" is left out: {}", panel.id, cause)));
    }
}

}  // namespace cueline::director
