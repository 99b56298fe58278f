#include "director/acting/accents.h"

#include "motionlib/body/rig.h"
#include "motionlib/playback/key_pose.h"
#include "motionlib/pose/postures.h"

namespace cueline::director {

using motionlib::ArmControls;
using scene::Vec3;

ArmControls arm_for(const motionlib::Body& body, scene::ArmPose key, double turn) {
    const motionlib::Controls rest = resting(body);
    ArmControls arm = rest.arms[motionlib::left];
    if (key.placed > 0) {
        const Vec3 shoulder(0.18, 0, 0);
        key.wrist = shoulder + scene::turned(key.wrist - shoulder, turn);
        key.fingers = scene::turned(key.fingers, turn);
        key.palm = scene::turned(key.palm, turn);
        arm = placed_arm(body, rest, motionlib::left, key);
    }
    arm.shrug += key.shrug;
    arm.hunch += key.hunch;
    arm.hand = key.hand;
    return arm;
}

void lead_arm(ArmControls& arm, const ArmControls& to, double share) {
    if (share == 0) return;
    const double between = share * (1 - share);
    const double elbow = std::lerp(arm.elbow, to.elbow, share + 0.8 * between);
    arm = mix(arm, to, share);
    if (between == 0) return;
    arm.elbow = elbow;
    arm = swung_out(arm, scene::radians(26) * between);
}

void ArmPhrase::apply(double time, double freedom, motionlib::Controls& pose) const {
    if (time <= start || time >= end || freedom == 0) return;
    lead_arm(pose.arms[side], poses.at(time),
             freedom * scene::ease(time - start, 0, rise) * scene::ease(end - time, 0, fall));
}

double Pulse::size_at(double time) const {
    if (time <= start || time >= end) return 0;
    const double u = (time - start) / (end - start);
    const double swell = scene::ease(u, 0, 0.35) * scene::ease(u, 1, 0.45);
    return cycles > 0 ? swell * std::sin(2 * scene::pi * cycles * u) : swell;
}

}  // namespace cueline::director
