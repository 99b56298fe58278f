#pragma once

#include <memory>
#include <vector>

#include "motionlib/body.h"

namespace cueline::motionlib {
class Animation;
}

namespace cueline::director {

/// Every actor's pose as a pure function of time. Cheap to copy, and safe to sample from any thread.
class Take {
public:
    Take() = default;
    Take(std::vector<std::shared_ptr<const motionlib::Animation>> actors, double duration)
        : actors_(std::move(actors)), duration_(duration) {}

    /// Seconds until the last step ends. Actors go on idling after it.
    double duration() const { return duration_; }

    std::size_t actor_count() const { return actors_.size(); }
    const motionlib::Body& body(std::size_t actor) const;

    /// Allocates nothing once `pose` has the body's size.
    void sample(std::size_t actor, double time, ik::Pose& pose) const;

private:
    std::vector<std::shared_ptr<const motionlib::Animation>> actors_;
    double duration_ = 0;
};

/// How many frames cover a span of seconds: the first is at `from`, and the last at or just after `to`.
std::size_t frame_count(double from, double to, double fps);

/// How a figure is drawn: the body at rest in a posture, on a mark.
ik::Pose figure_pose(const motionlib::Body& body, const scene::Mark& mark, scene::Posture posture);

}  // namespace cueline::director
