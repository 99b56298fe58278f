#include "director/result/film.h"

#include <algorithm>

#include "motionlib/body/rig.h"

namespace cueline::director {

scene::Quat Viewpoint::rotation() const {
    const scene::Vec3 forward = (target - eye).normalized();
    return motionlib::rotation_of({std::asin(forward.y()), scene::yaw_of(-forward), 0}) *
           Eigen::AngleAxisd(-roll, scene::Vec3::UnitZ());
}

const Cut* Film::cut_at(double time) const {
    const auto next = std::ranges::upper_bound(cuts, time + 1e-9, {}, &Cut::start);
    return next == cuts.begin() ? nullptr : &*std::prev(next);
}

const Cut* Film::cut_of(std::optional<std::size_t> shot) const {
    const auto found = std::ranges::find(cuts, shot, &Cut::shot);
    return !shot || found == cuts.end() ? nullptr : &*found;
}

}  // namespace cueline::director
