#include "motionlib/playback/contact.h"

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

// Metres at the standard height.
constexpr double wrist_to_palm = 0.07;
constexpr double wrist_to_knuckles = 0.11;
constexpr double palm_thickness = 0.025;
constexpr double trunk_lever = 0.3;  // how far a radian of bend carries the shoulder
constexpr double deepest_lean = scene::radians(40);

void lean_toward(const Body& body, Side hand, const Vec3& wrist, bool is_on_somebody, double weight,
                 Controls& pose) {
    // One who stands bends the knees for what is far below the shoulder.
    const double below = shoulder_place(body, pose, hand).y() - wrist.y() - 0.85 * body.arm();
    const double spare =
        pose.pelvis.y() - std::max(pose.legs[0].sole.y(), pose.legs[1].sole.y()) - 0.62 * body.hip_height;
    if (is_on_somebody) pose.pelvis.y() -= weight * std::clamp(1.5 * below, 0.0, std::max(spare, 0.0));
    const Vec3 way = wrist - shoulder_place(body, pose, hand);
    const double short_by = way.norm() - 0.99 * body.arm();
    if (short_by <= 0) return;
    const Vec3 local = chest_frame(body, pose).rotation.conjugate() * way.normalized();
    const double lean = weight * std::min(short_by / (trunk_lever * body.stature), deepest_lean);
    pose.bend_spine(lean * Euler(local.z(), 0, -local.x()));
}

/// An arm with its elbow out comes from there, and any other from the shoulder.
Vec3 way_of_forearm(const Body& body, const Controls& pose, const HandContact& contact, const Vec3& place) {
    Vec3 from = shoulder_place(body, pose, contact.hand);
    if (contact.wing != 0) {
        const Quat upper(arm_to(body, pose, contact.hand, place, contact.wing).shoulder);
        from += chest_frame(body, pose).rotation *
                sided(contact.hand, Vec3(upper * body.offset(joint::left_forearm)));
    }
    return (place - from).normalized();
}

/// Two faces meet half way, at the height of the lower. The trunk bends for that, and then the knees.
void bring_face(const Body& body, const Vec3& theirs, double weight, Controls& pose) {
    const auto own = [&] {
        return socket_place(body, pose, scene::Socket::face, left, false).frame.position;
    };
    const Vec3 start = own();
    Vec3 target = (start + theirs) / 2;
    target.y() = std::min(start.y(), theirs.y() + 0.02);
    target = start + weight * (target - start);
    const double bend = std::min((start.y() - target.y()) / (0.4 * body.stature), 0.5);
    pose.bend_spine({bend, 0, 0});
    pose.head.x() -= 0.7 * bend;
    Vec3 rest = target - own();
    rest.y() = std::min(rest.y(), 0.0);
    pose.pelvis += rest;
    pose.pelvis.y() -= weight * std::max(sink_to_reach(body, pose, left), sink_to_reach(body, pose, right));
}

}  // namespace

SocketPlace touched_place(const HandContact& contact, const Body& body, const Controls& pose) {
    if (!contact.socket) return {{contact.offset}};
    // A hand is met by the way that its owner faces, however it is turned.
    SocketPlace place =
        socket_place(body, pose, *contact.socket, contact.socket_side, contact.socket == scene::Socket::hand);
    place.frame.position = place.frame * sided(contact.socket_side, contact.offset);
    if (contact.round == 0) return place;

    // A head is about round, and a trunk with its arms is twice as wide as it is deep. An embrace goes under
    // them.
    const bool is_the_head = contact.socket == scene::Socket::face;
    const Vec3 middle = place.frame.position -
                        place.frame.rotation * sided(contact.socket_side, contact.offset) -
                        0.1 * body.girth * place.normal;
    const Quat turn(Eigen::AngleAxisd(contact.round, place.frame.rotation * Vec3::UnitY()));
    place.normal = turn * place.normal;
    const double wider = is_the_head ? 0 : contact.socket == scene::Socket::back ? 0.03 : 0.13;
    place.frame.position = middle + turn * (place.frame.position - middle) +
                           wider * body.stature * std::pow(std::sin(contact.round), 2) * place.normal;
    return place;
}

void keep_contact(const HandContact& contact, double time, const SocketPlace& place, const Body& body,
                  Controls& pose) {
    const auto& [sets_off, arrives, lets_go, is_back] = contact.times;
    const double weight = scene::glide(time, sets_off, arrives) * scene::glide(time, is_back, lets_go);
    if (contact.is_the_face) return bring_face(body, place.frame.position, weight, pose);
    const double tapping =
        std::sin(scene::pi * std::max(contact.taps - 1, 0) * scene::ramp(time, arrives, lets_go));
    const bool is_on_skin = !place.normal.isZero();
    const Vec3 onward = way_of_forearm(body, pose, contact, place.frame.position);
    const Vec3 away = contact.is_a_fist ? Vec3(-onward) : is_on_skin ? place.normal : Vec3::UnitY();
    Vec3 wrist = place.frame.position + contact.lift * tapping * tapping * away;

    // On a body it is the palm that touches, with the fingers going on from the arm, or round from an elbow
    // that is out, and a little upward.
    Vec3 fingers = contact.wing == 0
                       ? Vec3(onward + 0.6 * Vec3::UnitY())
                       : chest_frame(body, pose).rotation * sided(contact.hand, Vec3(-1, 0.25, 0.5));
    fingers = (fingers - fingers.dot(away) * away).normalized();
    if (contact.is_a_fist) {
        wrist += wrist_to_knuckles * body.arm_scale * away;
    } else if (is_on_skin) {
        const double arc =
            0.08 * std::sin(scene::pi * weight);  // it comes down onto the skin, and not through it
        wrist += ((palm_thickness + arc) * away - wrist_to_palm * fingers) * body.arm_scale;
    }

    lean_toward(body, contact.hand, wrist, is_on_skin, weight, pose);
    ArmControls arm = arm_to(body, pose, contact.hand, wrist, contact.wing);
    if (contact.is_a_fist) {
        arm.hand = shape_of(scene::Hand::fist);
        arm.flex = arm.deviation = 0;
    } else if (is_on_skin) {
        const Quat to_chest = chest_frame(body, pose).rotation.conjugate();
        turn_hand(arm, sided(contact.hand, Vec3(to_chest * fingers)),
                  sided(contact.hand, Vec3(to_chest * -away)));
        arm.hand = 0.7 * shape_of(scene::Hand::flat);
    }
    pose.arms[contact.hand] = mix(pose.arms[contact.hand], arm, weight);
}

}  // namespace cueline::motionlib
