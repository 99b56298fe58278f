#include "app/cli/stage_command.h"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/isolated_import.h"
#include "director/stage_screenplay.h"

namespace cueline::cli {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view several) {
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

}  // namespace

int stage(const Invocation& call) {
    const grammar::Screenplay screenplay = grammar::load_screenplay(call.screenplay);
    director::Assets assets(
        [](const std::filesystem::path& file) { return import_in_isolation(file, [] {}); });
    const director::StagedFolder staged = director::stage_into_folder(screenplay, call.output, assets);
    bool has_notes = false;
    for (const director::StagedScene& each : staged.scenes) {
        const scene::Scene& scene = each.scene;
        const auto speeches = std::size_t(
            std::ranges::count(scene.script, scene::PassageKind::speech, &scene::ScriptPassage::kind));
        std::cout << fmt::format(
            "{}: {}, {}, {}{}\n", (call.output / each.file_name).string(),
            counted(scene.actors.size(), "actor", "actors"), counted(speeches, "speech", "speeches"),
            counted(scene.shots.size(), "shot", "shots"),
            each.earlier ? "; " + counted(each.changes, "paragraph", "paragraphs") + " changed"
                         : ", in the set " + each.set);
        for (const scene::ScriptPassage& passage : scene.script) {
            if (passage.note)
                std::cout << fmt::format("{}:{}: not staged: {}\n", call.screenplay.string(), passage.line,
                                         *passage.note);
            has_notes |= passage.note.has_value();
        }
    }
    for (const std::filesystem::path& file : staged.set_aside)
        std::cout << fmt::format("{}: is no longer in the screenplay, and has been moved here\n",
                                 file.string());
    if (staged.scenes.empty())
        std::cout << fmt::format("{}: has no heading, action or speech to stage\n", call.screenplay.string());
    return call.status_after_warnings(has_notes || staged.scenes.empty());
}

}  // namespace cueline::cli
