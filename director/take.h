#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "motionlib/body.h"
#include "scene/set.h"

namespace cueline::motionlib {
class Animation;
class PoseKeys;
}  // namespace cueline::motionlib

namespace cueline::director {

/// A prop's changes, in order. Each holds from its time until the next.
using PropTrack = std::vector<std::pair<double, std::function<scene::PropPose(double time)>>>;

/// When an actor is in the scene.
struct Presence {
    double enters = 0;
    double leaves = HUGE_VAL;

    bool at(double time) const { return std::max(time, 0.0) >= enters && time <= leaves; }
};

/// Every actor's and prop's pose as a pure function of time. Cheap to copy, and safe to sample from any
/// thread.
class Take {
public:
    Take() = default;
    Take(std::vector<std::shared_ptr<const motionlib::Animation>> actors, std::vector<Presence> presences,
         std::vector<PropTrack> props, double duration)
        : actors_(std::move(actors)),
          presences_(std::move(presences)),
          props_(std::make_shared<const std::vector<PropTrack>>(std::move(props))),
          duration_(duration) {}

    /// Seconds until the last step ends. Actors go on idling after it.
    double duration() const { return duration_; }

    void last_until(double time) { duration_ = std::max(duration_, time); }

    std::size_t actor_count() const { return actors_.size(); }
    const motionlib::Body& body(std::size_t actor) const;

    const motionlib::PoseKeys& keys(std::size_t actor) const;
    const Presence& presence(std::size_t actor) const { return presences_[actor]; }

    /// Allocates nothing once `pose` has the body's size.
    void sample(std::size_t actor, double time, ik::Pose& pose) const;

    scene::PropPose prop(std::size_t prop, double time) const;
    scene::PropPose unkeyed_prop(std::size_t prop, double time) const;
    bool is_still(std::size_t prop) const {
        return (*props_)[prop].size() == 1 && !corrections_.contains(prop);
    }

    /// On top of the prop's track.
    using Correction = std::function<void(double time, scene::PropPose& pose)>;
    void correct(std::size_t prop, Correction correction) { corrections_[prop] = std::move(correction); }

private:
    std::vector<std::shared_ptr<const motionlib::Animation>> actors_;
    std::vector<Presence> presences_;
    std::shared_ptr<const std::vector<PropTrack>> props_;
    std::map<std::size_t, Correction> corrections_;
    double duration_ = 0;
};

/// Even times that cover a span of seconds: the first is at `from`, and the last at or just after `to`.
struct Frames {
    double from = 0;
    double to = 0;
    double fps = 30;

    std::size_t count() const { return std::size_t(std::ceil((to - from) * fps - 1e-6)) + 1; }
    double time(std::size_t frame) const { return from + double(frame) / fps; }
};

/// How a figure is drawn: the body at rest in a posture, on a mark.
ik::Pose figure_pose(const motionlib::Body& body, const scene::Mark& mark, scene::Posture posture);

}  // namespace cueline::director
