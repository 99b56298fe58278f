#include "director/film/framed_camera.h"

#include <fmt/format.h>

#include "director/film/cameras.h"
#include "scene/parallel.h"

namespace cueline::director {

const filming::SolvedFrame& FramedCamera::solved(const Performance& performance) const {
    if (is_solved_) return solved_;
    // A run of shots that each go by the one before is solved from its first, however long it is.
    const Film& film = performance.film;
    std::vector<const FramedCamera*> run;
    for (const FramedCamera* each = this; each != nullptr && !each->is_solved_;) {
        run.push_back(each);
        each = each->goes_by_the_last_shot() ? film.cameras[film.cuts[each->cut_ - 1].camera].framed.get()
                                             : nullptr;
    }
    for (; !run.empty(); run.pop_back())
        std::call_once(run.back()->is_begun_, [&] { run.back()->solve(performance); });
    return solved_;
}

void FramedCamera::solve(const Performance& performance) const {
    const std::vector<Cut>& cuts = performance.film.cuts;
    std::call_once(shared_->has_scenery, [&] { shared_->scenery.emplace(performance); });
    filming::Blocking blocking(performance, *shared_->scenery, {cuts[cut_].start, cuts[cut_].end});
    std::optional<Viewpoint> before;
    if (goes_by_the_last_shot())
        before = viewpoint(performance, cuts[cut_ - 1].camera, cuts[cut_].start - 1e-6);
    solved_ = filming::solve(frame_, blocking, before);
    is_solved_ = true;
}

scene::Diagnostics hidden_subjects(const scene::Scene& scene, const Performance& performance) {
    const Film& film = performance.film;
    scene::in_parallel(film.cuts.size(), [&](std::size_t cut) {
        if (const auto& framed = film.cameras[film.cuts[cut].camera].framed) framed->solved(performance);
    });
    scene::Diagnostics diagnostics;
    for (const Cut& cut : performance.film.cuts) {
        const StagedCamera& camera = performance.film.cameras[cut.camera];
        if (!camera.framed) continue;
        const double hidden = camera.framed->solved(performance).hidden;
        if (hidden <= max_hidden_fraction) continue;
        diagnostics.push_back(scene::warning(
            scene::Code::shot_compromised, {source_of(scene, performance, cut)},
            fmt::format("{}: its subject is hidden for {:.0f}% of it, even from the best place for a camera",
                        told(scene, cut), 100 * hidden)));
    }
    return diagnostics;
}

}  // namespace cueline::director
