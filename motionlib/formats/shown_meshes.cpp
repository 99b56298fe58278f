#include "motionlib/formats/shown_meshes.h"

#include <set>

#include "scene/text.h"

namespace cueline::motionlib {
namespace {

using NameSet = std::set<std::string, std::less<>>;

constexpr std::string_view word_breaks = "_-. ";

/// "rock_lod2.001" is level 2 of "rock.001".
struct DetailLevel {
    std::string thing;
    int level = 0;
};

std::optional<DetailLevel> detail_level_in(const std::string& name) {
    const std::size_t word = name.rfind("lod");
    if (word == name.npos || (word > 0 && word_breaks.find(name[word - 1]) == name.npos)) return std::nullopt;
    const std::size_t first = word + (name.compare(word, 4, "lod_") == 0 ? 4 : 3);
    const std::size_t end = std::min(name.find_first_of(word_breaks, first), name.size());
    const std::string digits = name.substr(first, end - first);
    if (digits.empty() || digits.size() > 2 || !std::ranges::all_of(digits, scene::is_digit))
        return std::nullopt;
    return DetailLevel{name.substr(0, word > 0 ? word - 1 : 0) + name.substr(end), std::stoi(digits)};
}

bool is_collision_shape(std::string_view name, const NameSet& meshes) {
    // Blender numbers a copy, as in "wall-colonly.001".
    if (name.size() > 4 && name[name.size() - 4] == '.' && scene::is_digit(name.back()))
        name.remove_suffix(4);
    for (const std::string_view unreal : {"ucx_", "ubx_", "ucp_", "usp_", "mcdcx_"}) {
        if (name.starts_with(unreal)) return true;
    }
    const std::size_t last_break = name.find_last_of("_-");
    if (last_break == name.npos) return false;
    const std::string_view ending = name.substr(last_break + 1);
    for (const std::string_view godot : {"colonly", "convcolonly", "occonly", "navmesh"}) {
        if (ending == godot) return true;
    }
    // These are ordinary words too, so they count only beside the mesh that they are named for.
    return (ending == "collider" || ending == "collision") && meshes.contains(name.substr(0, last_break));
}

}  // namespace

void drop_engine_meshes(Model& model) {
    std::vector<std::string> names;
    for (const Model::Node& node : model.nodes) names.push_back(scene::lowered(node.name));
    NameSet meshes;
    for (const Model::Part& part : model.parts) meshes.insert(names[part.node]);

    std::map<std::string, int> finest;
    for (const std::string& name : names) {
        const std::optional<DetailLevel> detail = detail_level_in(name);
        if (!detail) continue;
        int& level = finest.try_emplace(detail->thing, detail->level).first->second;
        level = meshes.contains(detail->thing) ? 0 : std::min(level, detail->level);
    }
    std::vector<bool> is_coarse(names.size(), false);  // a level may be a group of meshes
    for (std::size_t i = 0; i < names.size(); ++i) {
        const int parent = model.nodes[i].parent;
        const std::optional<DetailLevel> detail = detail_level_in(names[i]);
        is_coarse[i] =
            (parent >= 0 && is_coarse[parent]) || (detail && detail->level > finest[detail->thing]);
    }
    const auto is_unseen = [&](const Model::Part& part) {
        return is_coarse[part.node] || is_collision_shape(names[part.node], meshes);
    };
    if (!std::ranges::all_of(model.parts, is_unseen)) std::erase_if(model.parts, is_unseen);
}

std::vector<std::string> mesh_names_of(const Model& model) {
    NameSet names;
    for (const Model::Part& part : model.parts) names.insert(part.mesh.name);
    return {names.begin(), names.end()};
}

}  // namespace cueline::motionlib
