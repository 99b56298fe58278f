#include "motionlib/formats/gltf/avatar.h"

namespace cueline::motionlib::gltf {
namespace {

/// One morph of the mesh on one of the model's nodes.
struct MorphShare {
    int node = 0;
    std::size_t morph = 0;
    float weight = 0;
};
using Expressions = std::map<std::string, std::vector<MorphShare>>;

/// The model's node, or -1.
int node_of(const Json& entry, const NodeNumbers& numbers) {
    const int index = entry.value("node", -1);
    return index < 0 ? -1 : item_of(numbers.of_node, index, "node");
}

std::map<std::string, int> roles_in(const Json& extensions, const NodeNumbers& numbers) {
    std::map<std::string, int> roles;
    for (const Json& bone : part_of(extensions, "/VRM/humanoid/humanBones"))
        roles[bone.at("bone").get<std::string>()] = node_of(bone, numbers);
    for (const char* path : {"/VRMC_vrm/humanoid/humanBones", "/VRMC_vrm_animation/humanoid/humanBones"}) {
        for (const auto& each : part_of(extensions, path).items())
            roles[each.key()] = node_of(each.value(), numbers);
    }
    std::erase_if(roles, [](const auto& each) { return each.second < 0; });
    return roles;
}

/// Roles are given to names, so a joint that has an earlier one's name gets its role added to it.
void declare(const std::map<std::string, int>& roles, Model& model) {
    std::map<std::string, int> first_called;
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        if (model.nodes[node].is_joint) first_called.emplace(model.nodes[node].name, node);
    }
    for (const auto& [role, node] : roles) {
        std::string& name = model.nodes[node].name;
        if (first_called.emplace(name, node).first->second != node) name += " " + role;
        model.declared_roles[role] = name;
    }
}

Expressions expressions_in(const Document& document, const NodeNumbers& numbers) {
    Expressions all;
    for (const Json& group : part_of(document.extensions, "/VRM/blendShapeMaster/blendShapeGroups")) {
        const std::string preset = group.value("presetName", "unknown");
        for (const Json& bind : part_of(group, "/binds")) {
            for (const auto& [index, node] : numbers.shown) {
                if (document.core.nodes[index].mesh != bind.at("mesh").get<int>()) continue;
                all[preset == "unknown" ? group.value("name", "") : preset].push_back(
                    {node, bind.at("index").get<std::size_t>(), bind.value("weight", 100.0F) / 100});
            }
        }
    }
    for (const char* path : {"/VRMC_vrm/expressions/preset", "/VRMC_vrm/expressions/custom"}) {
        for (const auto& each : part_of(document.extensions, path).items()) {
            for (const Json& bind : part_of(each.value(), "/morphTargetBinds"))
                all[each.key()].push_back({node_of(bind, numbers), bind.at("index").get<std::size_t>(),
                                           bind.at("weight").get<float>()});
        }
    }
    return all;
}

void mix_morphs(const Expressions& expressions, Model::Part& part) {
    scene::Mesh& mesh = part.mesh;
    std::vector<scene::Morph> mixed;
    for (const auto& [name, shares] : expressions) {
        for (const MorphShare& share : shares) {
            if (share.node != part.node || share.morph >= mesh.morphs.size()) continue;
            if (mixed.empty() || mixed.back().name != name)
                mixed.push_back({name, {mesh.positions.size(), Eigen::Vector3f::Zero()}});
            for (std::size_t i = 0; i < mesh.positions.size(); ++i)
                mixed.back().shifts[i] += share.weight * mesh.morphs[share.morph].shifts[i];
        }
    }
    mesh.morphs = std::move(mixed);
}

}  // namespace

void apply_avatar(const Document& document, const NodeNumbers& numbers, Model& model) {
    declare(roles_in(document.extensions, numbers), model);
    const Expressions expressions = expressions_in(document, numbers);
    if (expressions.empty()) return;
    for (Model::Part& part : model.parts) mix_morphs(expressions, part);
}

}  // namespace cueline::motionlib::gltf
