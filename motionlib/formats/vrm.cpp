#include "motionlib/formats/vrm.h"

#include <nlohmann/json.hpp>

namespace cueline::motionlib {

std::map<std::string, std::string> vrm_roles(std::string_view glb) {
    using Json = nlohmann::json;
    constexpr std::size_t length_at = 12;
    constexpr std::size_t json_at = 20;
    if (!glb.starts_with("glTF") || glb.size() < json_at) return {};
    std::size_t length = 0;
    for (std::size_t i = 4; i-- > 0;) length = length << 8 | std::uint8_t(glb[length_at + i]);

    std::map<std::string, std::string> roles;
    try {
        const Json root = Json::parse(glb.substr(json_at, length));
        const auto bones = [&](const char* extension) {
            return root.value(Json::json_pointer("/extensions") / extension / "humanoid" / "humanBones",
                              Json());
        };
        const auto name_of = [&](const Json& bone) {
            return root.at("nodes").at(bone.at("node").get<std::size_t>()).value("name", "");
        };
        for (const Json& bone : bones("VRM")) roles[bone.at("bone")] = name_of(bone);
        const Json by_role = bones("VRMC_vrm");
        for (const auto& each : by_role.items()) roles[each.key()] = name_of(each.value());
    } catch (const Json::exception&) {
        return {};  // the joints are then told by their names and shape
    }
    return roles;
}

}  // namespace cueline::motionlib
