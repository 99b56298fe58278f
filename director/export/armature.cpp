#include "director/export/armature.h"

#include "scene/text.h"

namespace cueline::director {
namespace {

using motionlib::Model;
using motionlib::Trs;

/// Whether each node is one of the file's own. A reader adds pivots, and nodes above all to set the unit.
std::vector<bool> authored_nodes(const Model& model) {
    const bool is_fbx = scene::lowered(model.file).ends_with(".fbx");  // whose root has no name of its own
    std::vector<bool> authored;
    for (const Model::Node& node : model.nodes)
        authored.push_back(node.is_joint && !(is_fbx && node.parent == 0 && node.name == "RootNode"));
    for (const Model::Part& part : model.parts) {
        authored[part.node] = true;
        if (part.bones.empty()) continue;
        // glTF wants the bones of a skin to be under one node.
        int fork = part.bones.front().node;
        for (const Model::Bone& bone : part.bones) {
            authored[bone.node] = true;
            fork = model.fork_of(fork, bone.node);
        }
        if (fork >= 0) authored[fork] = true;
    }
    return authored;
}

/// Those that have a number, each with the transforms of the nodes that are left out above it.
std::vector<Trs> folded(const Model& model, const std::vector<int>& numbers, std::vector<Trs> locals) {
    std::vector<Trs> kept;
    for (std::size_t node = 0; node < locals.size(); ++node) {
        if (const int parent = model.nodes[node].parent; parent >= 0 && numbers[parent] < 0)
            locals[node] = Trs::of(locals[parent].transform() * locals[node].transform());
        if (numbers[node] >= 0) kept.push_back(locals[node]);
    }
    return kept;
}

}  // namespace

Armature built_in_armature(const std::string& id, const motionlib::Body& body, const motionlib::Skin& skin,
                           bool needs_a_root) {
    Armature armature{.nodes = {{id}}};
    if (needs_a_root) armature.nodes.push_back({.name = id + "_Root", .parent = 0, .is_a_bone = true});
    const int hips = armature.top = int(armature.nodes.size());
    const auto add = [&](const std::string& name, int parent, const std::string& original) {
        armature.numbers.push_back(int(armature.nodes.size()));
        armature.nodes.push_back({id + "_" + name, hips + parent, std::nullopt, original, true});
    };
    for (const ik::Joint& joint : body.skeleton.joints)
        add(joint.name, joint.parent, skin.sources[armature.numbers.size()]);
    std::ranges::copy(armature.numbers, armature.carriers.begin());
    for (const motionlib::Extra& extra : skin.extras) add(extra.name, extra.parent, {});
    if (needs_a_root) armature.numbers.push_back(hips - 1);

    armature.posed = [&](const ik::Pose& pose, const motionlib::Expression& expression,
                         const std::optional<ik::Frame>& root) {
        std::vector<Trs> locals(1);
        if (root) locals.push_back({*root});
        locals.push_back({locals.back().frame.inverse() * ik::Frame{pose.root, pose.rotations.front()}});
        for (int i = 1; i < motionlib::joint::count; ++i)
            locals.push_back({{body.offset(i) + pose.shift(i), pose.rotations[i]}});
        for (const ik::Frame& frame : local_frames_of(skin.extras, pose, expression))
            locals.push_back({frame});
        return locals;
    };
    return armature;
}

Armature original_armature(const motionlib::OwnRig& rig, bool needs_a_root) {
    const Model& model = rig.model();
    const int top = rig.top() >= 0 ? rig.top() : rig.carrier(motionlib::joint::hips);
    std::vector<bool> is_kept = authored_nodes(model);
    is_kept[top] = true;
    for (const int role : motionlib::all_roles()) is_kept[rig.carrier(role)] = true;
    const bool adds_a_root = needs_a_root && (rig.root() < 0 || !is_kept[rig.root()]);

    Armature armature;
    if (adds_a_root) armature.nodes.push_back({"root", -1, Trs()});
    std::vector<int> nearest;  // for each node: its number, or else that of the nearest above it that has one
    std::vector<Trs> rests;
    for (const Model::Node& node : model.nodes) {
        const int parent = node.parent >= 0 ? nearest[node.parent] : adds_a_root ? 0 : -1;
        const bool is_written = is_kept[nearest.size()];
        armature.numbers.push_back(is_written ? int(armature.nodes.size()) : -1);
        nearest.push_back(is_written ? armature.numbers.back() : parent);
        if (is_written) armature.nodes.push_back({node.name, parent});
        rests.push_back(Trs::of(node.rest));
    }
    auto node = armature.nodes.begin() + (adds_a_root ? 1 : 0);
    for (const Trs& rest : folded(model, armature.numbers, rests)) (node++)->rest = rest;
    for (const int role : motionlib::all_roles())
        armature.carriers[role] = armature.numbers[rig.carrier(role)];
    armature.top = armature.numbers[top];
    for (const Model::Part& part : model.parts) {
        for (const Model::Bone& bone : part.bones)
            armature.nodes[armature.numbers[bone.node]].is_a_bone = true;
    }

    armature.posed = [&rig, adds_a_root, numbers = armature.numbers](ik::Pose pose,
                                                                     const motionlib::Expression& expression,
                                                                     const std::optional<ik::Frame>& root) {
        if (!adds_a_root) return folded(rig.model(), numbers, rig.posed(pose, expression, root));
        const ik::Frame hips = root->inverse() * ik::Frame{pose.root, pose.rotations.front()};
        pose.root = hips.position;
        pose.rotations.front() = hips.rotation;
        std::vector<Trs> locals = folded(rig.model(), numbers, rig.posed(pose, expression, std::nullopt));
        locals.insert(locals.begin(), Trs{{rig.units() * root->position, root->rotation}});
        return locals;
    };
    return armature;
}

}  // namespace cueline::director
