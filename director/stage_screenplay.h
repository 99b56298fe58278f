// `cueline stage`, and File › Import a screenplay.
#pragma once

#include "director/load/assets.h"
#include "grammar/screenplay/screenplay.h"

namespace cueline::director {

struct StagedScene {
    std::string file_name;  ///< such as "01-kitchen.cueline"; they sort in order
    scene::Scene scene;
    std::optional<std::size_t> earlier;  ///< the scene that it is a revision of
    std::size_t changes = 0;             ///< to that one's paragraphs
    std::string set;                     ///< the ready one that a new scene is given
};

/// Blocks and covers each scene. Where one of `earlier` was staged from the same scene in another draft, only
/// what has changed in it is staged again. `poll` is called every so often, on any thread, and calls the work
/// off by throwing.
std::vector<StagedScene> stage_screenplay(
    const grammar::Screenplay& screenplay, const std::vector<scene::Scene>& earlier, Assets& assets,
    const std::function<void()>& poll = [] {});

struct StagedFolder {
    std::vector<StagedScene> scenes;
    std::vector<std::filesystem::path> set_aside;  ///< where the scenes that the draft no longer has now are
};

/// The same, with the scenes that the folder has as the earlier ones. It writes over no other file. Throws
/// FileError.
StagedFolder stage_into_folder(
    const grammar::Screenplay& screenplay, const std::filesystem::path& folder, Assets& assets,
    const std::function<void()>& poll = [] {});

}  // namespace cueline::director
