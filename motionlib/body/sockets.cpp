#include "motionlib/body/sockets.h"

#include "motionlib/body/rig.h"

namespace cueline::motionlib {
namespace {

/// For the left side of the standard body.
struct SocketSite {
    int joint;
    Vec3 offset;
    Vec3 normal;
};

const std::array<SocketSite, scene::count_of<scene::Socket>> socket_sites{{
    {joint::left_hand, {0, 0, 0}, {0, 0, 0}},            // hand
    {joint::left_shoulder, {0.12, 0.04, 0}, {0, 1, 0}},  // shoulder
    {joint::left_leg, {0, 0.04, 0.055}, {0, 0, 1}},      // knee
    {joint::head, {0, 0.175, 0}, {0, 1, 0}},             // head
    {joint::head, {0.01, 0.05, 0.1}, {0, 0, 1}},         // face
    {joint::spine2, {0, 0.05, 0.11}, {0, 0, 1}},         // chest
    {joint::spine2, {0.05, 0.08, -0.105}, {0, 0, -1}},   // back
    {joint::hips, {0.17, 0.03, 0}, {1, 0, 0}},           // hips
}};

}  // namespace

int socket_joint(scene::Socket socket, Side side) {
    const int joint = socket_sites[scene::index(socket)].joint;
    return joint >= joint::left_shoulder ? on_side(side, joint) : joint;
}

SocketPlace socket_place(const Body& body, const ik::Pose& pose, scene::Socket socket, Side side,
                         bool upright) {
    std::array<ik::Frame, joint::count> frames;
    ik::forward_kinematics(body.skeleton, pose, frames);
    const SocketSite& site = socket_sites[scene::index(socket)];
    const ik::Frame& bone = frames[socket_joint(socket, side)];
    const Vec3 measures(body.stature, body.stature, body.girth);
    SocketPlace place{{bone * sided(side, Vec3(site.offset.cwiseProduct(measures))), bone.rotation},
                      bone.rotation * sided(side, site.normal)};
    if (upright) {
        place.frame.rotation =
            Eigen::AngleAxisd(scene::yaw_of(frames[joint::hips].rotation * Vec3::UnitZ()), Vec3::UnitY());
    }
    return place;
}

SocketPlace socket_place(const Body& body, const Controls& controls, scene::Socket socket, Side side,
                         bool upright) {
    thread_local ik::Pose pose;
    solve_pose(body, controls, pose);
    return socket_place(body, pose, socket, side, upright);
}

}  // namespace cueline::motionlib
