#include "director/load/ready_sets.h"

#include <algorithm>

#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::director {

std::map<std::string_view, std::string_view> ready_set_files();

std::vector<std::string> ready_set_names() {
    std::vector<std::string> names;
    for (const auto& [file, text] : ready_set_files())
        names.push_back(std::filesystem::path(file).stem().string());
    return names;
}

std::optional<scene::Scene> ready_set(std::string_view name) {
    std::string file = scene::lowered(std::string(name)) + ".cueline";
    std::ranges::replace(file, ' ', '_');
    const auto files = ready_set_files();
    const auto found = files.find(file);
    if (found == files.end()) return std::nullopt;
    return scene::read_scene(found->second, file).scene;
}

}  // namespace cueline::director
