// The places on a body that can be touched, and that props are attached to.
#pragma once

#include "motionlib/body/controls.h"
#include "scene/action.h"

namespace cueline::motionlib {

/// Where a socket is in the world. At rest its axes are the world's.
struct SocketPlace {
    ik::Frame frame;
    Vec3 normal = Vec3::Zero();  ///< out of the skin; zero for a hand, which is its wrist
};

/// The joint that a socket moves with.
int socket_joint(scene::Socket socket, Side side);

/// `side` says which of a pair. With `upright`, it turns only as the hips face. Allocates nothing after a
/// thread's first call.
SocketPlace socket_place(const Body& body, const ik::Pose& pose, scene::Socket socket, Side side,
                         bool upright);
SocketPlace socket_place(const Body& body, const Controls& controls, scene::Socket socket, Side side,
                         bool upright);

}  // namespace cueline::motionlib
