// The cameras of shots that have a frame. Each is solved when it is first looked through, so an edit pays for
// none.
#pragma once

#include <atomic>
#include <mutex>

#include "director/film/frame_solver.h"

namespace cueline::director {

class FramedCamera {
public:
    /// What the framed cameras of one film have in common.
    struct Shared {
        std::once_flag has_scenery;
        std::optional<filming::Scenery> scenery;
    };

    FramedCamera(scene::ShotFrame frame, std::size_t cut, std::shared_ptr<Shared> shared)
        : frame_(std::move(frame)), cut_(cut), shared_(std::move(shared)) {}

    const scene::ShotFrame& frame() const { return frame_; }

    /// The performance is the finished one whose film has this camera. Any thread may ask.
    const filming::SolvedFrame& solved(const Performance& performance) const;

private:
    bool goes_by_the_last_shot() const { return cut_ > 0 && !frame_.looks && !frame_.bearing; }
    void solve(const Performance& performance) const;

    scene::ShotFrame frame_;
    std::size_t cut_;  ///< into Film::cuts
    std::shared_ptr<Shared> shared_;
    mutable std::once_flag is_begun_;
    mutable std::atomic<bool> is_solved_ = false;
    mutable filming::SolvedFrame solved_;
};

/// Of a shot's time, beyond which the user is told that its subject is hidden.
inline constexpr double max_hidden_fraction = 0.5;

/// A warning for each framed shot in which no camera can see the subject for long. It solves them all.
scene::Diagnostics hidden_subjects(const scene::Scene& scene, const Performance& performance);

}  // namespace cueline::director
