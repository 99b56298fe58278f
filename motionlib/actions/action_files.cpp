#include "motionlib/actions/action_files.h"

#include <deque>

#include <fmt/format.h>

#include "motionlib/actions/action_reader.h"
#include "motionlib/actions/mood_reader.h"
#include "motionlib/pose/posture_file.h"
#include "scene/files.h"

namespace cueline::motionlib {
namespace {

namespace fs = std::filesystem;
using scene::JsonValue;

bool has_extension(const fs::path& file, std::string_view extension) {
    return scene::lowered(file.extension().string()) == extension;
}

/// Files may name each other, so all get their ids before any is read.
void add_files(const std::vector<ActionFile>& files, bool are_built_in, scene::ActionLibrary& library) {
    struct Pending {
        fs::path file;
        JsonValue root;
        std::string name;
    };
    std::deque<scene::JsonDocument> documents;
    std::vector<std::pair<std::string, JsonValue>> postures;
    std::vector<Pending> actions;
    for (const auto& [file, text] : files) {
        JsonValue root = documents.emplace_back(text, file.string()).root();
        if (has_extension(file, ".posture")) {
            postures.emplace_back(file.stem().string(), root);
            continue;
        }
        const std::string name = read_name(root, file.stem().string());
        if (const auto twin = std::ranges::find(actions, name, &Pending::name); twin != actions.end())
            root.find("name").value_or(root).fail(
                fmt::format("\"{}\" is also the name in {}", name, twin->file.string()));
        library.reserve(name);
        actions.push_back({file, root, name});
    }
    read_postures(std::move(postures), library);

    for (auto& [file, root, name] : actions) {
        scene::Action action = (has_extension(file, ".mood") ? read_mood : read_action)(root, name, library);
        action.file = file;
        action.is_built_in = are_built_in;
        library.put(std::move(action));
    }
    for (auto& [file, root, name] : actions) {
        const std::optional<scene::ActionId> other = library[*library.find(name)].played_as;
        if (other && library[*other].played_as)
            root.at("played_as").fail("that action has no motion of its own either");
    }
}

}  // namespace

const std::shared_ptr<const scene::ActionLibrary>& built_in_actions() {
    static const auto library = [] {
        std::vector<ActionFile> files;
        for (const auto& [name, text] : built_in_action_files()) files.emplace_back(name, text);
        for (const auto& [name, text] : built_in_mood_files()) files.emplace_back(name, text);
        scene::ActionLibrary made = built_in_postures();
        add_files(files, true, made);
        return std::make_shared<const scene::ActionLibrary>(std::move(made));
    }();
    return library;
}

std::vector<fs::path> action_files_at(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        const fs::path completed = fs::path(path) += ".action";
        return {!fs::exists(path, error) && fs::exists(completed, error) ? completed : path};
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
        const fs::path& file = entry.path();
        const bool is_hidden = file.filename().string().starts_with('.');
        if (!is_hidden && (has_extension(file, ".action") || has_extension(file, ".posture") ||
                           has_extension(file, ".mood")))
            files.push_back(file);
    }
    if (files.empty())
        throw scene::FileError(
            path.string(), error ? error.message() : "this folder has no .action, .posture or .mood file");
    std::ranges::sort(files);
    return files;
}

scene::ActionLibrary with_own_actions(const std::vector<ActionFile>& files) {
    scene::ActionLibrary library = *built_in_actions();
    add_files(files, false, library);
    return library;
}

std::shared_ptr<const scene::ActionLibrary> load_actions(const scene::Scene& scene) {
    if (scene.actions.empty()) return built_in_actions();
    std::vector<ActionFile> files;
    for (const std::string& path : scene.actions) {
        for (const fs::path& found : action_files_at(scene.folder / path)) {
            const fs::path file = found.lexically_normal();
            if (std::ranges::count(files, file, &ActionFile::first) == 0)
                files.emplace_back(file, scene::read_text(file));
        }
    }
    return std::make_shared<const scene::ActionLibrary>(with_own_actions(files));
}

}  // namespace cueline::motionlib
