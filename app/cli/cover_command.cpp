#include "app/cli/cover_command.h"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/production.h"
#include "director/cover.h"
#include "director/load/scene_paths.h"
#include "scene/scene_file.h"

namespace cueline::cli {

int cover(const Invocation& call) {
    Production production(call);
    scene::Scene& scene = production.scene;
    const std::size_t replaced = scene.shots.size();
    director::cover(scene, production.performance, production.assets);
    director::rebase(scene, call.output.parent_path());
    scene::save_scene(scene, call.output);
    std::cout << fmt::format("{} {}{}\n", scene.shots.size(), scene.shots.size() == 1 ? "shot" : "shots",
                             replaced > 0 ? fmt::format(", in place of the {} that it had", replaced) : "");
    return call.status_after(production.performance.diagnostics);
}

}  // namespace cueline::cli
