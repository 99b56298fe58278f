#include "director/load/scene_paths.h"

#include <fmt/format.h>

#include "director/load/casting.h"
#include "director/load/role.h"
#include "motionlib/actions/action_files.h"
#include "planner/objects/kinds.h"
#include "scene/files.h"
#include "scene/takes.h"

namespace cueline::director {
namespace {

namespace fs = std::filesystem;

fs::path whole(const fs::path& path) {
    return fs::absolute(path.empty() ? "." : path).lexically_normal();
}

bool is_inside(const fs::path& file, const fs::path& folder) {
    const fs::path way = file.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

/// An action file and its clip. A folder comes first, and then all of those that are in it.
std::vector<fs::path> files_of_actions(const scene::Scene& scene, const fs::path& path) {
    std::vector<fs::path> files = motionlib::action_files_at(path);
    const auto actions = motionlib::load_actions(scene);
    for (const ActionId id : actions->ids()) {
        const std::optional<fs::path> clip = clip_file_of((*actions)[id]);
        if (clip && fs::exists(*clip) && std::ranges::count(files, whole((*actions)[id].file)) > 0)
            files.push_back(whole(*clip));
    }
    if (fs::is_directory(path)) files.insert(files.begin(), path.has_filename() ? path : path.parent_path());
    return files;
}

/// The file itself comes first.
std::vector<fs::path> files_of(const scene::Scene& scene, const std::string& path, Assets& assets) {
    std::vector files{whole(scene.folder / path)};
    if (std::ranges::count(scene.actions, path) > 0) return files_of_actions(scene, files[0]);
    scene::Diagnostics unheard;
    for (const scene::Prop& prop : scene.props) {
        if (prop.kind != path) continue;
        if (!fs::is_regular_file(files[0])) files[0] += ".object";
        const std::string domain = planner::stage_props({.props = {prop}, .folder = scene.folder},
                                                        *motionlib::load_actions(scene), unheard)[0]
                                       .kind->domain_name;
        if (!domain.empty()) files.push_back(whole(domain));
        return files;
    }
    try {
        if (path != scene.rules)
            std::ranges::copy(assets.model(files[0])->side_files, std::back_inserter(files));
    } catch (const scene::FileError&) {
        return files;  // a damaged file is kept too
    }
    return files;
}

/// Where each file goes under `folder`. Those in reach of a relative path keep their places to one another;
/// any other goes beside the model, where its reader looks next.
std::vector<fs::path> places_under(const fs::path& folder, const std::vector<fs::path>& files) {
    constexpr int most_levels_up = 2;
    fs::path root = files[0].parent_path();
    fs::path highest = root;
    for (int i = 0; i < most_levels_up; ++i) highest = highest.parent_path();
    for (const fs::path& file : files) {
        while (is_inside(file, highest) && !is_inside(file, root)) root = root.parent_path();
    }
    std::vector<fs::path> places;
    for (const fs::path& file : files)
        places.push_back(is_inside(file, root) ? folder / file.lexically_relative(root)
                                               : places[0].parent_path() / file.filename());
    return places;
}

/// A take that is not being performed may name actions or kinds that can no longer be read.
std::vector<fs::path> files_or_none(const scene::Scene& scene, const std::string& path, Assets& assets) {
    try {
        return files_of(scene, path, assets);
    } catch (const scene::FileError&) {
        return {};
    }
}

/// For one version, whose paths are already relative to the folder of `scene_file`.
void collect_into(Collected& collected, scene::Scene& scene, const fs::path& scene_file, Assets& assets) {
    const fs::path home = whole(scene_file).parent_path();
    each_path(scene, [&, before = scene](std::string& path) {
        const std::vector<fs::path> files = files_or_none(before, path, assets);
        std::error_code error;
        if (files.empty() || !fs::exists(files[0], error)) {
            if (std::ranges::count(collected.missing, path) == 0) collected.missing.push_back(path);
            return;
        }
        if (std::ranges::all_of(files, [&](const fs::path& file) { return is_inside(file, home); })) return;

        const auto would_overwrite = [&](const fs::path& from, const fs::path& to) {
            return fs::exists(to, error) && !fs::is_directory(from, error) &&
                   scene::read_bytes(to) != scene::read_bytes(from);
        };
        std::vector<fs::path> places;
        for (int twin = 1; places.empty() || !std::ranges::equal(files, places, std::not_fn(would_overwrite));
             ++twin) {
            const fs::path folder = home / scene_file.stem().concat("_files");
            places = places_under(twin == 1 ? folder : folder / std::to_string(twin), files);
        }
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (fs::exists(places[i], error) || fs::is_directory(files[i], error)) continue;
            fs::create_directories(places[i].parent_path(), error);
            scene::write_file(places[i], scene::read_bytes(files[i]));
            ++collected.copied;
        }
        path = places[0].lexically_relative(home).generic_string();
    });
}

}  // namespace

void each_path(scene::Scene& scene, const std::function<void(std::string& path)>& visit) {
    if (scene.rules) visit(*scene.rules);
    std::ranges::for_each(scene.actions, visit);
    for (scene::Actor& actor : scene.actors) {
        if (actor.model) visit(*actor.model);
        std::ranges::for_each(actor.clips, visit);
        if (actor.role && !is_built_in_role(*actor.role)) visit(*actor.role);
    }
    for (scene::Direction& direction : scene.directions) {
        if (direction.sound) visit(*direction.sound);
    }
    for (scene::Prop& prop : scene.props) {
        if (!planner::built_in_kinds().contains(prop.kind)) visit(prop.kind);
        if (prop.model) visit(*prop.model);
    }
}

void rebase(scene::Scene& scene, const fs::path& folder) {
    const fs::path from = scene.folder;
    const bool has_moved = whole(from / "") != whole(folder / "");
    scene::each_version(scene, [&](scene::Scene& version) {
        each_path(version, [&](std::string& path) {
            if (has_moved || fs::path(path).is_absolute())
                path = whole(from / path).lexically_proximate(whole(folder)).generic_string();
        });
    });
    scene.folder = folder;
}

Collected collect_files(scene::Scene& scene, const fs::path& scene_file, Assets& assets) {
    rebase(scene, whole(scene_file).parent_path());
    Collected collected;
    scene::each_version(scene,
                        [&](scene::Scene& version) { collect_into(collected, version, scene_file, assets); });
    return collected;
}

}  // namespace cueline::director
