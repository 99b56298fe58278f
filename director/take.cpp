#include "director/take.h"

#include "motionlib/animation.h"
#include "motionlib/postures.h"
#include "motionlib/rig.h"

namespace cueline::director {

const motionlib::Body& Take::body(std::size_t actor) const {
    return actors_[actor]->body();
}

void Take::sample(std::size_t actor, double time, ik::Pose& pose) const {
    actors_[actor]->sample(time, pose);
}

const motionlib::PoseKeys& Take::keys(std::size_t actor) const {
    return actors_[actor]->keys();
}

scene::PropPose Take::unkeyed_prop(std::size_t prop, double time) const {
    const PropTrack& track = (*props_)[prop];
    return std::prev(std::ranges::upper_bound(track.begin() + 1, track.end(), time, {},
                                              &PropTrack::value_type::first))
        ->second(time);
}

scene::PropPose Take::prop(std::size_t prop, double time) const {
    scene::PropPose pose = unkeyed_prop(prop, time);
    if (const auto correction = corrections_.find(prop); correction != corrections_.end())
        correction->second(time, pose);
    return pose;
}

ik::Pose figure_pose(const motionlib::Body& body, const scene::Mark& mark, scene::Posture posture) {
    ik::Pose pose;
    solve_pose(body, placed(resting(body, posture), mark), pose);
    return pose;
}

}  // namespace cueline::director
