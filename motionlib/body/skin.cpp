#include "motionlib/body/skin.h"

#include "motionlib/body/mannequin.h"

namespace cueline::motionlib {

std::shared_ptr<const Skin> skin_of(const Body& body) {
    if (body.skin) return body.skin;
    return std::make_shared<const Skin>(
        Skin{.meshes = make_mannequin(body),
             .bind = ik::forward_kinematics(body.skeleton, ik::rest_pose(body.skeleton))});
}

PosedSkin::PosedSkin(const Skin& skin, const ik::Skeleton& skeleton, const ik::Pose& pose) {
    for (const ik::Frame& frame : ik::forward_kinematics(skeleton, pose)) {
        const ik::Frame& bind = skin.bind[moves_.size()];
        const Eigen::Matrix3d turn = (frame.rotation * bind.rotation.conjugate()).toRotationMatrix();
        moves_.emplace_back() << turn.cast<float>(), (frame.position - turn * bind.position).cast<float>();
    }
    for (const ik::Joint& extra : skin.extras) moves_.push_back(Move(moves_[extra.parent]));
}

void PosedSkin::deform(const scene::Mesh& mesh, std::span<float> positions, std::span<float> normals) const {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const auto& [joints, weights] = mesh.skin[i];
        Move move = weights[0] * moves_[joints[0]];
        for (int k = 1; k < 4 && weights[0] < 1; ++k) move += weights[k] * moves_[joints[k]];
        Eigen::Vector3f::Map(&positions[3 * i]) = move.leftCols<3>() * mesh.positions[i] + move.col(3);
        Eigen::Vector3f::Map(&normals[3 * i]) = move.leftCols<3>() * mesh.normals[i];
    }
}

}  // namespace cueline::motionlib
