#include "app/cli/direct_command.h"

#include <iostream>

#include "app/cli/production.h"
#include "director/load/scene_paths.h"
#include "director/narration/conversation.h"
#include "scene/files.h"
#include "scene/limits.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::cli {
namespace {

/// The line as text; empty if it is not text, or far too long.
std::string readable(const std::string& line, std::size_t number) {
    try {
        if (line.size() > scene::limits::letters_in_a_direction)
            throw scene::FileError("standard input", "is too long");
        return std::string(
            scene::trimmed(scene::decoded(line, "standard input, line " + std::to_string(number))));
    } catch (const scene::FileError& error) {
        std::cout << "I can't read that: " << error.what() << '\n' << std::flush;
        return {};
    }
}

}  // namespace

int direct(const Invocation& call) {
    Production production(call);
    scene::Scene& scene = production.scene;
    if (scene.actors.empty()) throw UsageError("the scene has no actor to direct");
    // Better to learn now that the file cannot be written than after a long talk.
    if (!call.output.empty()) const scene::PendingFile trial(call.output);

    int status = call.status_after(production.performance.diagnostics);
    double now = 0;
    for (std::size_t i = 0; i < scene.directions.size(); ++i)
        now = std::max(now, production.performance.outcomes[i].done);
    std::size_t addressee = 0;
    std::size_t number = 0;
    for (std::string line; std::getline(std::cin, line);) {
        const std::string text = readable(line, ++number);
        if (text.empty() && !scene::trimmed(line).empty() && call.strict)
            status = exit_status::partly_performed;
        if (text.empty()) continue;
        now = std::ceil(now * 1000) / 1000;
        if (now > scene::limits::seconds || scene.directions.size() == scene::limits::directions) {
            std::cout << "The scene is as long as it can be.\n" << std::flush;
            continue;
        }
        director::add_direction(scene, {.text = text, .actor = scene.actors[addressee].id, .at = now});
        const director::Performance performance = director::perform(scene, production.assets);
        const director::Response response = director::response_to_the_last(scene, performance);
        for (const std::string& trouble : response.troubles) std::cerr << "warning: " << trouble << '\n';
        for (const std::string& each : response.lines) std::cout << each << '\n' << std::flush;
        addressee = performance.tree.directions.back().addressee;
        if (response.has_failed ||
            (call.strict && (!response.troubles.empty() || !response.is_followed || response.is_in_part)))
            status = exit_status::partly_performed;
        if (response.is_followed) now = performance.outcomes.back().done;
        if (!response.is_followed) scene.directions.pop_back();
    }
    if (!call.output.empty()) {
        director::rebase(scene, call.output.parent_path());
        scene::write_file(call.output, scene::write_scene(scene));
    }
    return status;
}

}  // namespace cueline::cli
