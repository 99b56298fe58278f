#include "motionlib/import/morphs.h"

#include <set>

#include "scene/json_document.h"

namespace cueline::motionlib {
namespace {

/// "blendShape1.eyeBlink_L" is "eyeblinkl".
std::string key_of_morph(std::string_view name) {
    name = name.substr(0, name.find('*'));
    if (const std::size_t dot = name.rfind('.'); dot != name.npos && dot + 2 < name.size())
        name.remove_prefix(dot + 1);
    std::string key = scene::lowered(name);
    std::erase_if(
        key, [](char letter) { return letter == '_' || letter == '.' || letter == ' ' || letter == '-'; });
    return key;
}

/// Returns whether the skin has any morph of the family.
bool adopt(const scene::JsonValue& family, const std::set<std::string>& names, Skin& skin) {
    bool has_any = false;
    for (const auto& [pattern, features] : family.members()) {
        const bool is_a_pair = pattern.ends_with('*');
        const std::string stem = key_of_morph(pattern);
        for (const std::string& name : names) {
            const std::string key = key_of_morph(name);
            const bool fits = is_a_pair ? key == stem + "left" || key == stem + "right" ||
                                              key == stem + "l" || key == stem + "r"
                                        : key == stem;
            if (!fits) continue;
            has_any = true;
            for (const auto& [feature, weight] : features.members())
                skin.morphs[name][scene::named<scene::Feature>(feature).value()] += weight.number(-2, 2);
        }
    }
    return has_any;
}

template <class Bone>
void rest_all(std::vector<Extra>& extras) {
    for (Extra& extra : extras) {
        if (std::holds_alternative<Bone>(extra.drive)) extra.drive = {};
    }
}

}  // namespace

void map_morphs(Skin& skin) {
    std::set<std::string> names;
    for (const scene::Mesh& mesh : skin.meshes) {
        for (const scene::Morph& morph : mesh.morphs) names.insert(morph.name);
    }
    if (names.empty()) return;
    scene::JsonDocument document(known_morphs(), "morphs.json");
    for (const auto& [job, families] : document.root().members()) {
        const bool is_done = std::ranges::any_of(
            families.items(), [&](const scene::JsonValue& family) { return adopt(family, names, skin); });
        if (is_done && job == "speech") rest_all<JawBone>(skin.extras);
        if (is_done && job == "gaze") rest_all<EyeBone>(skin.extras);
    }
    for (scene::Mesh& mesh : skin.meshes)
        std::erase_if(mesh.morphs,
                      [&](const scene::Morph& morph) { return !skin.morphs.contains(morph.name); });
}

}  // namespace cueline::motionlib
