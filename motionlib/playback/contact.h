// A hand that stays on something which may move. Contacts come after every body has been sampled, so that a
// hand finds a partner wherever they have got to.
#pragma once

#include "motionlib/body/sockets.h"

namespace cueline::motionlib {

struct HandContact {
    Side hand = right;
    std::optional<scene::Socket> socket;  ///< with none, `offset` is a place in the world
    Side socket_side = left;
    Vec3 offset = Vec3::Zero();  ///< metres out, up and forward from the socket
    int taps = 0;
    double lift = 0;  ///< metres by which the hand comes away between taps
    bool is_a_fist = false;
    double wing = 0;           ///< see arm_to()
    bool is_the_face = false;  ///< that is brought there, and no hand
    double round = 0;          ///< radians by which it is farther round the body than its socket

    /// The hand sets off, arrives, lets go, and is back. In the natural time of the skill.
    std::array<double, 4> times{};

    bool is_under_way(double time) const { return time > times[0] && time < times[3]; }
};

/// The place that is touched, on a body in that pose.
SocketPlace touched_place(const HandContact& contact, const Body& body, const Controls& pose);

/// Brings the hand there, as far as it has got at that natural time. If the arm is too short, the trunk
/// leans.
void keep_contact(const HandContact& contact, double time, const SocketPlace& place, const Body& body,
                  Controls& pose);

}  // namespace cueline::motionlib
