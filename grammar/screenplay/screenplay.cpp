#include "grammar/screenplay/screenplay.h"

#include <set>

#include <fmt/format.h>

#include "grammar/english/words.h"
#include "scene/files.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::grammar {

using scene::PassageKind;

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start));
    }
    return lines;
}

bool is_a_screenplay(const std::filesystem::path& file) {
    const std::string format = scene::lowered(file.extension().string());
    return format == ".fountain" || format == ".fdx" || format == ".txt";
}

Screenplay load_screenplay(const std::filesystem::path& file) {
    const std::string name = file.string();
    const std::string format = scene::lowered(file.extension().string());
    if (!is_a_screenplay(file))
        throw scene::FileError(
            name, "a screenplay has to be Fountain (.fountain), Final Draft (.fdx) or plain text (.txt)");
    const std::string text =
        scene::decoded(scene::read_bytes(file, scene::limits::bytes_in_a_screenplay), name);
    if (scene::trimmed(text).empty()) throw scene::FileError(name, "is empty");
    return format == ".fdx"   ? read_final_draft(text, name)
           : format == ".txt" ? read_plain_screenplay(text, name)
                              : read_fountain(text, name);
}

std::vector<std::span<const Passage>> scenes_of(const Screenplay& screenplay) {
    std::vector<std::span<const Passage>> scenes;
    bool is_begun = false;
    for (const Passage& passage : screenplay.passages) {
        if (scenes.empty() || (is_begun && passage.kind == PassageKind::heading))
            scenes.emplace_back(&passage, 0);
        scenes.back() = {scenes.back().data(), scenes.back().size() + 1};
        is_begun |= passage.kind == PassageKind::heading || passage.kind == PassageKind::speech;
    }
    return scenes;
}

void check_size(const Screenplay& screenplay, const std::string& file_name) {
    namespace limits = scene::limits;
    const auto refuse_if = [&](bool is_so, const Passage& at, std::string_view what, std::size_t most) {
        if (is_so)
            throw scene::FileError(file_name, {int(at.line), 1}, fmt::format(fmt::runtime(what), most));
    };
    std::size_t scenes = 0;
    std::size_t letters = 0;
    for (const std::span<const Passage> passages : scenes_of(screenplay)) {
        refuse_if(++scenes > limits::scenes_in_a_screenplay, passages[0],
                  "a screenplay may have at most {} scenes", limits::scenes_in_a_screenplay);
        refuse_if(passages.size() > limits::passages_in_a_scene, passages[0],
                  "this scene has over {} paragraphs; give it more headings", limits::passages_in_a_scene);
        std::set<std::string> speakers;
        for (const Passage& passage : passages) {
            refuse_if(
                passage.text.size() + passage.speaker.value_or("").size() > limits::letters_in_a_passage,
                passage, "this paragraph has over {} letters", limits::letters_in_a_passage);
            refuse_if((letters += passage.text.size()) > limits::letters_in_a_screenplay, passage,
                      "a screenplay may have at most {} letters; stage it in parts",
                      limits::letters_in_a_screenplay);
            for (const std::string& name : cue_in(passage.speaker.value_or("")).names)
                speakers.insert(key_of(name));
            refuse_if(speakers.size() > limits::speakers_in_a_scene, passage,
                      "a scene may have at most {} speakers", limits::speakers_in_a_scene);
        }
    }
}

CharacterCue cue_in(std::string_view speaker) {
    CharacterCue cue;
    speaker = scene::trimmed(speaker);
    cue.is_dual = speaker.ends_with('^');
    speaker.remove_suffix(cue.is_dual ? 1 : 0);
    for (std::size_t opens = speaker.find('('); opens != speaker.npos; opens = speaker.find('(', opens + 1)) {
        const std::string_view extension =
            speaker.substr(opens + 1, speaker.find_first_of("()", opens + 1) - opens - 1);
        const std::string key = key_of(extension);
        if (!key.empty() && !key.starts_with("cont") && key != "more")
            cue.extensions.emplace_back(scene::trimmed(extension));
    }
    std::string names(speaker.substr(0, speaker.find('(')));
    for (const std::string_view joint : {" AND ", " and ", " & ", "/"}) {
        for (std::size_t at = 0; (at = names.find(joint, at)) != names.npos;)
            names.replace(at, joint.size(), "\n");
    }
    if (names.find('\n') != names.npos) std::ranges::replace(names, ',', '\n');
    for (const std::string_view name : lines_of(names)) {
        if (!key_of(name).empty()) cue.names.emplace_back(scene::trimmed(name));
    }
    return cue;
}

}  // namespace cueline::grammar
