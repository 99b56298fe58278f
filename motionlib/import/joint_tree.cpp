#include "motionlib/import/joint_tree.h"

#include <algorithm>
#include <ranges>

namespace cueline::motionlib {

JointTree::JointTree(const Model& model, const NodePoses& poses) : model(model), joints(model.nodes.size()) {
    Eigen::AlignedBox3d bounds;
    for (int i = 0; i < std::ssize(joints); ++i) {
        const auto& [name, parent, rest, is_joint] = model.nodes[i];
        Joint& joint = joints[i];
        joint.parent = parent < 0 || model.nodes[parent].is_joint ? parent : joints[parent].parent;
        joint.place = poses[i].translation();
        if (!is_joint) continue;
        joint.name = read_joint_name(name);
        if (joint.parent >= 0) joints[joint.parent].children.push_back(i);
        numbers.push_back(i);
        bounds.extend(joint.place);
    }
    size = numbers.empty() ? 0 : bounds.diagonal().norm();

    for (const scene::Mesh& mesh : posed_meshes(model, poses)) {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            for (int k = 0; k < 4; ++k) {
                Joint& joint = joints[mesh.skin[i].joints[k]];
                joint.load_below = joint.load += mesh.skin[i].weights[k];
                joint.moment += mesh.skin[i].weights[k] * mesh.positions[i].cast<double>();
            }
        }
    }
    for (const Joint& joint : joints | std::views::reverse) {
        if (joint.parent < 0) continue;
        joints[joint.parent].load_below += joint.load_below;
        joints[joint.parent].moment += joint.moment;
    }
}

std::vector<int> JointTree::chain(int top, int bottom) const {
    std::vector<int> nodes;
    for (; bottom > top; bottom = joints[bottom].parent) nodes.push_back(bottom);
    if (bottom != top) return {};
    std::ranges::reverse(nodes);
    return nodes;
}

Vec3 JointTree::middle_below(int node) const {
    if (joints[node].load_below > 0) return joints[node].moment / joints[node].load_below;
    Vec3 sum = Vec3::Zero();
    std::vector pending{node};
    for (std::size_t i = 0; i < pending.size(); ++i) {
        const Joint& joint = joints[pending[i]];
        sum += joint.place;
        pending.insert(pending.end(), joint.children.begin(), joint.children.end());
    }
    return sum / double(pending.size());
}

}  // namespace cueline::motionlib
