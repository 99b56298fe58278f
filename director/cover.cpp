#include "director/cover.h"

#include "director/film/coverage.h"
#include "director/perform.h"

namespace cueline::director {

void cover(scene::Scene& scene, const Performance& performance, Assets& assets) {
    const Film& film = performance.film;
    const std::optional<double> aspect =
        film.cuts.empty() ? std::nullopt : film.cameras[film.cuts.front().camera].entry.aspect;
    if (scene.shots.empty()) return add_coverage(scene, performance, aspect);
    // The last shot may have made the take longer.
    remove_shots(scene, performance);
    add_coverage(scene, perform(scene, assets), aspect);
}

}  // namespace cueline::director
