// What is done with a screenplay that a reader has accepted.
#pragma once

#include "director/stage_screenplay.h"
#include "scene/scene_file.h"

/// Staging is far slower than reading, so only a share of the short ones is staged. What is staged has to
/// open again.
inline void use_screenplay(const cueline::grammar::Screenplay& screenplay, const std::string& text) {
    using namespace cueline;
    if (screenplay.passages.size() > 12 || std::hash<std::string>()(text) % 32 != 0) return;
    for (const director::StagedScene& each :
         director::stage_screenplay(screenplay, {}, director::Assets::in_process())) {
        try {
            scene::read_scene(scene::write_scene(each.scene), each.file_name);
        } catch (const scene::FileError& error) {
            throw std::logic_error(error.what());
        }
    }
}
