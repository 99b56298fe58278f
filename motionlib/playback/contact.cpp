#include "motionlib/playback/contact.h"

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

// Metres at the standard height.
constexpr double wrist_to_palm = 0.07;
constexpr double palm_thickness = 0.025;
constexpr double trunk_lever = 0.3;  // how far a radian of bend carries the shoulder
constexpr double deepest_lean = scene::radians(40);

void lean_toward(const Body& body, Side hand, const Vec3& wrist, double weight, Controls& pose) {
    const Vec3 way = wrist - shoulder_place(body, pose, hand);
    const double short_by = way.norm() - 0.99 * body.arm();
    if (short_by <= 0) return;
    const Vec3 local = chest_frame(body, pose).rotation.conjugate() * way.normalized();
    const double lean = weight * std::min(short_by / (trunk_lever * body.stature), deepest_lean);
    pose.bend_spine(lean * Euler(local.z(), 0, -local.x()));
}

}  // namespace

SocketPlace touched_place(const HandContact& contact, const Body& body, const Controls& pose) {
    if (!contact.socket) return {{contact.offset}};
    // A hand is met by the way that its owner faces, however it is turned.
    SocketPlace place =
        socket_place(body, pose, *contact.socket, contact.socket_side, contact.socket == scene::Socket::hand);
    place.frame.position = place.frame * sided(contact.socket_side, contact.offset);
    return place;
}

void keep_contact(const HandContact& contact, double time, const SocketPlace& place, const Body& body,
                  Controls& pose) {
    const auto& [sets_off, arrives, lets_go, is_back] = contact.times;
    const double weight = scene::glide(time, sets_off, arrives) * scene::glide(time, is_back, lets_go);
    const double tapping =
        std::sin(scene::pi * std::max(contact.taps - 1, 0) * scene::ramp(time, arrives, lets_go));
    const bool is_on_skin = !place.normal.isZero();
    const Vec3 away = is_on_skin ? place.normal : Vec3::UnitY();
    Vec3 wrist = place.frame.position + contact.lift * tapping * tapping * away;

    // On a body it is the palm that touches, with the fingers going on from the arm and a little upward.
    Vec3 fingers = (wrist - shoulder_place(body, pose, contact.hand)).normalized() + 0.6 * Vec3::UnitY();
    fingers = (fingers - fingers.dot(away) * away).normalized();
    if (is_on_skin) {
        const double arc =
            0.08 * std::sin(scene::pi * weight);  // it comes down onto the skin, and not through it
        wrist += ((palm_thickness + arc) * away - wrist_to_palm * fingers) * body.arm_scale;
    }

    lean_toward(body, contact.hand, wrist, weight, pose);
    ArmControls arm = arm_to(body, pose, contact.hand, wrist);
    if (is_on_skin) {
        const Quat to_chest = chest_frame(body, pose).rotation.conjugate();
        turn_hand(arm, sided(contact.hand, Vec3(to_chest * fingers)),
                  sided(contact.hand, Vec3(to_chest * -away)));
        arm.hand = 0.7 * shape_of(scene::Hand::flat);
    }
    pose.arms[contact.hand] = mix(pose.arms[contact.hand], arm, weight);
}

}  // namespace cueline::motionlib
