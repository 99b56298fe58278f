// A screenplay as its paragraphs, whatever it was written with.
#pragma once

#include <filesystem>
#include <span>

#include "scene/scene.h"

namespace cueline::grammar {

using Passage = scene::ScriptPassage;

struct Screenplay {
    std::optional<std::string> title;
    std::vector<Passage> passages;  ///< without notes, sections, the boneyard or marks of emphasis
};

/// Whether its name ends in `.fountain`, `.fdx` or `.txt`.
bool is_a_screenplay(const std::filesystem::path& file);

/// Throws FileError, as each of the readers below does.
Screenplay load_screenplay(const std::filesystem::path& file);

Screenplay read_fountain(std::string_view text, const std::string& file_name);

/// As Fountain, but the indents also tell what a line is, and a printed script's page furniture is left out.
Screenplay read_plain_screenplay(std::string_view text, const std::string& file_name);

Screenplay read_final_draft(std::string_view text, const std::string& file_name);

/// Each starts at a heading. What comes before the first goes with it, unless somebody speaks in that.
std::vector<std::span<const Passage>> scenes_of(const Screenplay& screenplay);

/// Throws FileError if it is beyond the limits of a scene's file, or of what can be staged in a reasonable
/// time.
void check_size(const Screenplay& screenplay, const std::string& file_name);

/// What stands over a speech, such as "JACK AND ALGERNON (O.S.) ^".
struct CharacterCue {
    std::vector<std::string> names;
    std::vector<std::string> extensions;  ///< without their brackets, and without "CONT'D"
    bool is_dual = false;                 ///< it is spoken with the speech before
};
CharacterCue cue_in(std::string_view speaker);

/// Whether a line of a speech is a parenthetical.
inline bool is_an_aside(std::string_view line) {
    return line.starts_with('(') && line.find(')') == line.size() - 1;
}

std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace cueline::grammar
