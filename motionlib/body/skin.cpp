#include "motionlib/body/skin.h"

namespace cueline::motionlib {

PosedSkin::PosedSkin(const Skin& skin, const Body& body, const ik::Pose& pose, const Expression& expression)
    : skin_(skin), face_(expression.face) {
    for (const ik::Frame& frame : frames_of(body, skin.extras, pose, expression)) {
        const ik::Frame& bind = skin.bind[moves_.size()];
        const Eigen::Matrix3d turn = (frame.rotation * bind.rotation.conjugate()).toRotationMatrix();
        moves_.emplace_back() << turn.cast<float>(), (frame.position - turn * bind.position).cast<float>();
    }
}

void PosedSkin::deform(const scene::Mesh& mesh, std::span<float> positions, std::span<float> normals) const {
    const auto count = Eigen::Index(mesh.positions.size());
    auto places = Eigen::Matrix3Xf::Map(positions.data(), 3, count);
    places = Eigen::Matrix3Xf::Map(mesh.positions.front().data(), 3, count);
    for (const scene::Morph& morph : mesh.morphs) {
        if (const auto weight = float(skin_.weight_of(morph.name, face_)); weight > 0)
            places += weight * Eigen::Matrix3Xf::Map(morph.shifts.front().data(), 3, count);
    }
    for (Eigen::Index i = 0; i < count; ++i) {
        const auto& [joints, weights] = mesh.skin[i];
        Move move = weights[0] * moves_[joints[0]];
        for (int k = 1; k < 4 && weights[0] < 1; ++k) move += weights[k] * moves_[joints[k]];
        places.col(i) = move.leftCols<3>() * places.col(i) + move.col(3);
        Eigen::Vector3f::Map(&normals[3 * i]) = move.leftCols<3>() * mesh.normals[i];
    }
}

}  // namespace cueline::motionlib
