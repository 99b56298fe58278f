#include "app/cli/production.h"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/isolated_import.h"
#include "director/film/framed_camera.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::cli {

Production::Production(const Invocation& call)
    : assets([](const std::filesystem::path& file) { return import_in_isolation(file, [] {}); }) {
    scene::LoadedScene loaded = scene::load_scene(call.scene);
    scene = std::move(loaded.scene);
    performance = director::perform(scene, assets);
    if (call.command == Command::plan || call.command == Command::render ||
        call.command == Command::export_take)
        std::ranges::move(hidden_subjects(scene, performance), std::back_inserter(performance.diagnostics));
    for (scene::Diagnostics* list : {&performance.diagnostics, &performance.tree.diagnostics}) {
        list->insert(list->begin(), loaded.diagnostics.begin(), loaded.diagnostics.end());
    }
    if (!call.later_scenes.empty()) {
        for (scene::Diagnostic& each : performance.diagnostics) {
            if (!each.message.starts_with(call.scene.string()))
                each.message.insert(0, call.scene.string() + ": ");
        }
    }
    tell(call.command == Command::parse ? performance.tree.diagnostics : performance.diagnostics);
}

Frames Production::frames(const Invocation& call) const {
    const Frames frames{call.from.value_or(0), call.to.value_or(performance.take.duration()), call.fps};
    if (frames.from <= frames.to) return frames;
    throw UsageError(fmt::format("--from {} is after {}, at {:.2f} s", frames.from,
                                 call.to ? "--to" : "the end of the take", frames.to));
}

std::size_t Production::actor_called(const std::string& id) const {
    std::vector<std::string_view> ids;
    for (const scene::CastMember& actor : performance.stage.cast) {
        if (actor.id == id) return ids.size();
        ids.push_back(actor.id);
    }
    throw UsageError(fmt::format("--actor: the scene has no actor \"{}\"{}", id, scene::suggestion(id, ids)));
}

}  // namespace cueline::cli
