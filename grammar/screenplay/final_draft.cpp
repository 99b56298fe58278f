// Final Draft's XML.
#include <algorithm>
#include <utility>

#include <pugixml.hpp>

#include "grammar/screenplay/screenplay.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::PassageKind;

/// A paragraph is cut into a run wherever its style changes. Its notes and its scene's properties are no part
/// of it.
std::string words_in(const pugi::xml_node& paragraph) {
    std::string text;
    for (const pugi::xml_node& run : paragraph.children("Text")) text += run.text().get();
    std::ranges::replace(text, '\n', ' ');
    return std::string(scene::trimmed(text));
}

class FinalDraftReader {
public:
    explicit FinalDraftReader(std::string_view text) : text_(text) {}

    Screenplay run(const pugi::xml_node& root) {
        for (const pugi::xml_node& paragraph :
             root.child("TitlePage").child("Content").children("Paragraph")) {
            if (!screenplay_.title && !words_in(paragraph).empty()) screenplay_.title = words_in(paragraph);
        }
        for (const pugi::xml_node& paragraph : root.child("Content").children("Paragraph")) {
            read(paragraph, false);
            std::size_t speakers = 0;
            for (const pugi::xml_node& part : paragraph.child("DualDialogue").children("Paragraph"))
                read(part, type_of(part) == "character" && speakers++ > 0);
        }
        return std::move(screenplay_);
    }

private:
    static std::string type_of(const pugi::xml_node& paragraph) {
        return scene::lowered(paragraph.attribute("Type").value());
    }

    /// They are asked for in order, so the lines are counted once.
    std::size_t line_of(const pugi::xml_node& node) {
        const auto offset = std::size_t(
            std::clamp<std::ptrdiff_t>(node.offset_debug(), std::ptrdiff_t(counted_), std::ssize(text_)));
        line_ += std::size_t(std::ranges::count(text_.substr(counted_, offset - counted_), '\n'));
        counted_ = offset;
        return line_;
    }

    void read(const pugi::xml_node& paragraph, bool is_dual) {
        const std::string type = type_of(paragraph);
        std::string words = words_in(paragraph);
        if (words.empty() || type == "cast list" || type.ends_with(" act") || type.starts_with("outline"))
            return;
        std::vector<Passage>& passages = screenplay_.passages;
        if (type == "character" && !cue_in(words).names.empty()) {
            passages.push_back({line_of(paragraph), PassageKind::speech, words + (is_dual ? " ^" : "")});
        } else if ((type == "dialogue" || type == "parenthetical" || type == "lyrics") && !passages.empty() &&
                   passages.back().speaker) {
            if (type == "parenthetical" && !words.starts_with('(')) words = "(" + words + ")";
            const bool was_an_aside = std::exchange(is_after_an_aside_, is_an_aside(words));
            std::string& speech = passages.back().text;
            speech.append(speech.empty()                       ? ""
                          : was_an_aside || is_after_an_aside_ ? "\n"
                                                               : " ")
                .append(words);
        } else {
            const PassageKind kind = type == "scene heading" ? PassageKind::heading
                                     : type == "transition"  ? PassageKind::transition
                                                             : PassageKind::action;
            passages.push_back({line_of(paragraph), kind, {}, std::move(words)});
        }
    }

    std::string_view text_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
    bool is_after_an_aside_ = false;
    Screenplay screenplay_;
};

}  // namespace

Screenplay read_final_draft(std::string_view text, const std::string& file_name) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (!result)
        throw scene::FileError(
            file_name, scene::place_of(text, std::min(std::size_t(result.offset), text.size())),
            "is damaged, or is no Final Draft file: " + scene::lowered(result.description()));
    const pugi::xml_node root = document.child("FinalDraft");
    if (root.child("Content").empty())
        throw scene::FileError(file_name,
                               "is XML, but no Final Draft script: it has no <FinalDraft> with a <Content>");
    Screenplay screenplay = FinalDraftReader(text).run(root);
    // A character reference can stand for what no text holds.
    for (const Passage& passage : screenplay.passages)
        scene::decoded(passage.text + passage.speaker.value_or(""), file_name);
    scene::decoded(screenplay.title.value_or(""), file_name);
    check_size(screenplay, file_name);
    return screenplay;
}

}  // namespace cueline::grammar
