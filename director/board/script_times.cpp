#include "director/board/script_times.h"

#include "director/timing/anchors.h"

namespace cueline::director {

std::vector<double> script_times(const scene::Scene& scene, const Performance& performance) {
    std::vector<double> times;
    double last_end = 0;
    for (const scene::ScriptPassage& passage : scene.script) {
        std::optional<double> start;
        const double end_before = last_end;
        for (const std::string& id : passage.directions) {
            const std::optional<double> begun = time_of(scene, performance, scene::Anchor{id, 0});
            if (!begun) continue;
            start = std::min(start.value_or(HUGE_VAL), *begun);
            last_end = std::max(last_end, time_of(scene, performance, scene::Anchor{id, 1}).value_or(0));
        }
        times.push_back(start.value_or(end_before));
    }
    return times;
}

}  // namespace cueline::director
