#include "motionlib/import/model.h"

#include <algorithm>
#include <optional>

namespace cueline::motionlib {
namespace {

Vec3 between(const Vec3& a, const Vec3& b, double share) {
    return a + share * (b - a);
}

Quat between(const Quat& a, const Quat& b, double share) {
    return a.slerp(share, b).normalized();
}

template <class Value>
Value value_at(const std::vector<Model::Key<Value>>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Model::Key<Value>::time);
    if (next == keys.begin()) return next->value;
    const auto& from = *std::prev(next);
    if (next == keys.end()) return from.value;
    return between(from.value, next->value, (time - from.time) / (next->time - from.time));
}

NodePoses local_rests(const Model& model) {
    NodePoses poses;
    for (const Model::Node& node : model.nodes) poses.push_back(node.rest);
    return poses;
}

NodePoses composed(const Model& model, NodePoses poses) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (model.nodes[i].parent >= 0) poses[i] = poses[model.nodes[i].parent] * poses[i];
    }
    return poses;
}

}  // namespace

bool Model::is_under(int node, int ancestor) const {
    while (node > ancestor) node = nodes[node].parent;
    return node == ancestor;
}

int Model::fork_of(int a, int b) const {
    while (a != b) a > b ? a = nodes[a].parent : b = nodes[b].parent;
    return a;
}

std::vector<std::vector<int>> Model::children() const {
    std::vector<std::vector<int>> result(nodes.size());
    for (int i = 0; i < std::ssize(nodes); ++i) {
        if (nodes[i].parent >= 0) result[nodes[i].parent].push_back(i);
    }
    return result;
}

NodePoses rest_pose(const Model& model) {
    return composed(model, local_rests(model));
}

NodePoses recorded_pose(const Model& model, const Model::Recording& recording, double time) {
    return composed(model, recorded_locals(model, recording, time));
}

NodePoses recorded_locals(const Model& model, const Model::Recording& recording, double time) {
    NodePoses poses = local_rests(model);
    for (const Model::Channel& channel : recording.channels) {
        poses[channel.node].fromPositionOrientationScale(value_at(channel.positions, time),
                                                         value_at(channel.rotations, time),
                                                         value_at(channel.scales, time));
    }
    return poses;
}

NodePoses bind_pose(const Model& model) {
    NodePoses poses = rest_pose(model);
    std::vector<std::optional<Transform>> bound(poses.size());
    std::vector<const Model::Part*> parts;
    for (const Model::Part& part : model.parts) parts.push_back(&part);
    std::ranges::stable_sort(parts, std::greater(),
                             [](const Model::Part* part) { return part->bones.size(); });
    for (const Model::Part* part : parts) {
        // Each skin has a space of its own. A bone that it shares with a fuller one says where that is.
        const auto shared = std::ranges::find_if(
            part->bones, [&](const Model::Bone& bone) { return bound[bone.node].has_value(); });
        if (shared == part->bones.end() && part != parts.front()) continue;
        const Transform space =
            part == parts.front() ? poses[part->node] : *bound[shared->node] * shared->offset;
        for (const Model::Bone& bone : part->bones) {
            if (!bound[bone.node]) bound[bone.node] = space * bone.offset.inverse();
        }
    }
    // A node that is bound to nothing keeps its place on its parent, or else above its child.
    const auto follow_parents = [&] {
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const Model::Node& node = model.nodes[i];
            if (!bound[i] && node.parent >= 0 && bound[node.parent])
                bound[i] = *bound[node.parent] * node.rest;
        }
    };
    follow_parents();
    for (std::size_t i = poses.size(); i-- > 0;) {
        const Model::Node& node = model.nodes[i];
        if (bound[i] && node.parent >= 0 && !bound[node.parent])
            bound[node.parent] = *bound[i] * node.rest.inverse();
    }
    follow_parents();
    const auto is_sound = [](const auto& pose) { return pose && pose->matrix().allFinite(); };
    if (std::ranges::all_of(bound, is_sound))
        std::ranges::transform(bound, poses.begin(), [](auto& p) { return *p; });
    return poses;
}

scene::Meshes posed_meshes(const Model& model, const NodePoses& poses) {
    scene::Meshes meshes;
    for (const Model::Part& part : model.parts) {
        scene::Mesh& mesh = meshes.emplace_back(part.mesh);
        if (part.bones.empty()) {
            mesh.transform(poses[part.node]);
            mesh.skin.assign(mesh.positions.size(), {{std::uint16_t(part.node)}, {1}});
            continue;
        }
        std::vector<Eigen::Matrix<double, 3, 4>> moves;
        for (const Model::Bone& bone : part.bones)
            moves.emplace_back((poses[bone.node] * bone.offset).affine());
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            Eigen::Matrix<double, 3, 4> move = Eigen::Matrix<double, 3, 4>::Zero();
            for (int k = 0; k < 4; ++k) {
                std::uint16_t& joint = mesh.skin[i].joints[k];
                move += mesh.skin[i].weights[k] * moves[joint];
                joint = std::uint16_t(part.bones[joint].node);
            }
            for (scene::Morph& morph : mesh.morphs)
                morph.shifts[i] = move.leftCols<3>().cast<float>() * morph.shifts[i];
            mesh.positions[i] = (move * mesh.positions[i].cast<double>().homogeneous()).cast<float>();
            mesh.normals[i] =
                (move.leftCols<3>() * mesh.normals[i].cast<double>()).normalized().cast<float>();
        }
        if (moves.front().leftCols<3>().determinant() >= 0) continue;
        for (auto& corners : mesh.triangles) std::swap(corners[1], corners[2]);
    }
    return meshes;
}

Quat rotation_in(const Transform& transform) {
    Eigen::Matrix3d axes = transform.linear().colwise().normalized();
    if (!axes.allFinite()) return Quat::Identity();
    if (axes.determinant() < 0) axes = -axes;
    return Quat(axes).normalized();
}

}  // namespace cueline::motionlib
