#include "director/export/root_motion.h"

#include "motionlib/body/rig.h"

namespace cueline::director {

ik::Frame root_at(const Performance& performance, ActorId actor, double time) {
    constexpr int samples_each_way = 8;
    constexpr double reach = 0.7;  // seconds; most of a stride
    const Take& take = performance.take;
    const double hip_height = take.body(actor).hip_height;
    Vec3 leftward = Vec3::Zero();
    double floor = 0;
    double total = 0;
    for (int i = 1 - samples_each_way; i < samples_each_way; ++i) {
        const double weight = samples_each_way - std::abs(i);
        const ik::Frame hips = take.hips_frame(actor, std::max(time + reach * i / samples_each_way, 0.0));
        // The line between the hips stays level through a bow, a fall and a somersault.
        leftward += weight * (hips.rotation * Vec3::UnitX());
        floor += weight * performance.stage.set.floor_at(hips.position - 0.45 * hip_height * Vec3::UnitY());
        total += weight;
    }
    return {scene::level(take.hips(actor, time)) + floor / total * Vec3::UnitY(),
            motionlib::rotation_of({0, scene::yaw_of(leftward) - scene::pi / 2, 0})};
}

}  // namespace cueline::director
