#include "motionlib/formats/vrm.h"

#include <nlohmann/json.hpp>

namespace cueline::motionlib {
namespace {

using Json = nlohmann::json;

/// One morph of the mesh on one node.
struct MorphShare {
    std::string node;
    std::size_t morph = 0;
    float weight = 0;
};
using Expressions = std::map<std::string, std::vector<MorphShare>>;

Json extension_part(const Json& root, const std::string& path) {
    return root.value(Json::json_pointer("/extensions/" + path), Json());
}

std::string name_of_node(const Json& root, const Json& entry) {
    return root.at("nodes").at(entry.at("node").get<std::size_t>()).value("name", "");
}

std::map<std::string, std::string> roles_in(const Json& root) {
    std::map<std::string, std::string> roles;
    for (const Json& bone : extension_part(root, "VRM/humanoid/humanBones"))
        roles[bone.at("bone")] = name_of_node(root, bone);
    const Json by_role = extension_part(root, "VRMC_vrm/humanoid/humanBones");
    for (const auto& each : by_role.items()) roles[each.key()] = name_of_node(root, each.value());
    return roles;
}

Expressions expressions_in(const Json& root) {
    Expressions all;
    for (const Json& group : extension_part(root, "VRM/blendShapeMaster/blendShapeGroups")) {
        const std::string preset = group.value("presetName", "unknown");
        for (const Json& bind : group.value("binds", Json())) {
            for (const Json& node : root.at("nodes")) {
                if (node.value("mesh", Json()) != bind.at("mesh")) continue;
                all[preset == "unknown" ? group.value("name", "") : preset].push_back(
                    {node.value("name", ""), bind.at("index"), bind.value("weight", 100.0F) / 100});
            }
        }
    }
    for (const char* sort : {"VRMC_vrm/expressions/preset", "VRMC_vrm/expressions/custom"}) {
        const Json by_name = extension_part(root, sort);
        for (const auto& each : by_name.items()) {
            for (const Json& bind : each.value().value("morphTargetBinds", Json()))
                all[each.key()].push_back({name_of_node(root, bind), bind.at("index"), bind.at("weight")});
        }
    }
    return all;
}

void mix_morphs(const Expressions& expressions, const std::string& node, scene::Mesh& mesh) {
    std::vector<scene::Morph> mixed;
    for (const auto& [name, shares] : expressions) {
        for (const MorphShare& share : shares) {
            if (share.node != node || share.morph >= mesh.morphs.size()) continue;
            if (mixed.empty() || mixed.back().name != name)
                mixed.push_back({name, {mesh.positions.size(), Eigen::Vector3f::Zero()}});
            for (std::size_t i = 0; i < mesh.positions.size(); ++i)
                mixed.back().shifts[i] += share.weight * mesh.morphs[share.morph].shifts[i];
        }
    }
    mesh.morphs = std::move(mixed);
}

}  // namespace

void apply_vrm(std::string_view glb, Model& model) {
    constexpr std::size_t length_at = 12;
    constexpr std::size_t json_at = 20;
    if (!glb.starts_with("glTF") || glb.size() < json_at) return;
    std::size_t length = 0;
    for (std::size_t i = 4; i-- > 0;) length = length << 8 | std::uint8_t(glb[length_at + i]);

    try {
        const Json root = Json::parse(glb.substr(json_at, length));
        model.declared_roles = roles_in(root);
        const Expressions expressions = expressions_in(root);
        if (expressions.empty()) return;
        for (Model::Part& part : model.parts) mix_morphs(expressions, model.nodes[part.node].name, part.mesh);
    } catch (const Json::exception&) {
        return;  // joints and morphs are then told by their own names
    }
}

}  // namespace cueline::motionlib
