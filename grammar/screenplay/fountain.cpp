// Fountain, and the plain text that it imitates.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "grammar/english/words.h"
#include "grammar/screenplay/markup.h"
#include "grammar/screenplay/screenplay.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

using scene::PassageKind;

constexpr std::size_t longest_cue = 6;  // words, without the extensions
constexpr std::size_t tab_width = 4;
constexpr std::size_t narrowest_dialogue = 28, widest_dialogue = 40;  // letters to a line

struct Line {
    std::size_t number = 0;
    std::size_t indent = 0;
    std::string text;         ///< trimmed
    bool holds_open = false;  ///< two spaces, which are a blank line inside a speech
};

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool ends_with_any(std::string_view text, std::initializer_list<std::string_view> ends) {
    return std::ranges::any_of(ends, [&](std::string_view end) { return text.ends_with(end); });
}

bool is_in_capitals(std::string_view text) {
    return text == scene::in_capitals(text) && text != scene::lowered(text);
}

/// A script that is copied from a web page is indented with no-break spaces.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\u00a0";
    std::string plain;
    for (std::size_t at = 0; (at = text.find(no_break)) != text.npos;
         text.remove_prefix(at + no_break.size()))
        plain.append(text.substr(0, at)).push_back(' ');
    return plain.append(text);
}

/// Without Fountain's "#12#", or the number that a shooting script has on both sides.
std::string_view without_its_number(std::string_view heading) {
    if (const std::size_t opens = heading.rfind('#', heading.size() - 2);
        heading.ends_with('#') && opens != heading.npos)
        return scene::trimmed(heading.substr(0, opens));
    if (heading.empty() || !scene::is_digit(heading[0])) return heading;
    const std::string_view number = heading.substr(0, heading.find_first_of(" .\t"));
    heading = scene::trimmed(heading.substr(std::min(number.size() + 1, heading.size())));
    return scene::trimmed(
        heading.substr(0, heading.size() - (heading.ends_with(number) ? number.size() : 0)));
}

bool has_a_heading_prefix(std::string_view text) {
    const std::string start = scene::lowered(without_its_number(text).substr(0, 6));
    return starts_with_any(
        start, {"int.", "int ", "int/", "ext.", "ext ", "ext/", "est.", "est ", "i/e.", "i/e ", "i./e."});
}

bool is_a_transition(std::string_view text) {
    return is_in_capitals(text) &&
           (text.ends_with("TO:") || starts_with_any(text, {"FADE IN", "FADE OUT", "FADE TO ", "CUT TO "}));
}

/// A shout such as "BANG!" is in capitals too, and so is a whole sentence of action at times.
bool could_be_a_cue(std::string_view text) {
    if (text.starts_with('@')) return !cue_in(text.substr(1)).names.empty();
    const std::string_view name = scene::trimmed(text.substr(0, text.find_first_of("(^")));
    const auto words = std::size_t(std::ranges::count(name, ' ')) + 1;
    const bool ends_with_its_brackets = text.find('(') == text.npos || ends_with_any(text, {")", "^"});
    return is_in_capitals(name) && words <= longest_cue && ends_with_its_brackets &&
           !starts_with_any(name, {"!", "\"", "“", ">", "~"}) &&
           !ends_with_any(name, {"!", "?", "…", "...", ":", ",", "-", "—"}) &&
           !(name.ends_with('.') && words > 2) &&
           !starts_with_any(name, {"CLOSE ON", "ANGLE ON", "BACK TO "}) && !is_a_transition(name) &&
           !has_a_heading_prefix(name);
}

/// A page's number, "(MORE)" or "CONTINUED:".
bool is_page_furniture(const Line& line, bool follows_a_cue) {
    const std::string key = key_of(line.text);
    const bool is_a_number =
        (line.indent > 30 || (line.text.ends_with('.') && key.size() < 4 && !follows_a_cue)) &&
        !key.empty() && std::ranges::all_of(key, scene::is_digit);
    return is_a_number || line.text == "(MORE)" ||
           (is_in_capitals(line.text) && key.find("continued") <= 3 && key.size() < 18);
}

class FountainReader {
public:
    FountainReader(std::string_view text, bool is_plain) : is_plain_(is_plain) {
        bool had_spaces = false;
        for (NumberedLine& each : uncommented_lines(text)) {
            std::erase(each.text, '\f');
            each.text = with_plain_spaces(each.text);
            Line line{each.number, 0, std::string(scene::trimmed(each.text)),
                      each.text == "  " && !had_spaces && !is_plain};
            had_spaces = each.text.ends_with("  ");
            for (const char space : std::string_view(each.text).substr(0, each.text.find_first_not_of(" \t")))
                line.indent += space == '\t' ? tab_width : 1;
            if (!is_plain || line.text.size() > 40 ||
                !is_page_furniture(line, !lines_.empty() && could_be_a_cue(lines_.back().text)))
                lines_.push_back(std::move(line));
        }
        is_unspaced_ = is_plain && std::count_if(lines_.begin(), lines_.end(),
                                                 [](const Line& it) { return it.text.empty(); }) <= 2;
        is_flat_ =
            is_unspaced_ && std::ranges::all_of(lines_, [](const Line& it) { return it.indent < tab_width; });
        for (const Line& line : lines_) {
            if (is_flat_ && could_be_a_cue(line.text))
                cues_.insert(key_of(line.text.substr(0, line.text.find_first_of(" ("))));
        }
    }

    Screenplay run() {
        while (at_ < lines_.size() && is_blank(at_)) ++at_;
        read_title_page();
        while (at_ < lines_.size()) is_blank(at_) ? void(++at_) : read_paragraph();
        return std::move(screenplay_);
    }

private:
    bool is_blank(std::size_t i) const { return i >= lines_.size() || lines_[i].text.empty(); }
    bool follows_a_gap(std::size_t i) const { return i == 0 || is_blank(i - 1); }

    void read_title_page() {
        const auto key_at = [&](std::size_t i) {
            const std::size_t colon = lines_[i].text.find(':');
            return colon == std::string::npos ? "" : scene::lowered(lines_[i].text.substr(0, colon));
        };
        static constexpr std::array keys{"title", "credit",  "author",    "authors", "source",  "draft date",
                                         "date",  "contact", "copyright", "notes",   "revision"};
        if (is_blank(at_) || std::ranges::count(keys, key_at(at_)) == 0) return;
        for (; !is_blank(at_) && !has_a_heading_prefix(lines_[at_].text); ++at_) {
            if (key_at(at_) != "title") continue;
            std::string_view title =
                scene::trimmed(std::string_view(lines_[at_].text).substr(lines_[at_].text.find(':') + 1));
            if (title.empty() && !is_blank(at_ + 1) && key_at(at_ + 1).empty()) title = lines_[at_ + 1].text;
            if (!title.empty()) screenplay_.title = without_emphasis(title);
        }
    }

    /// Writers leave "INT." out of "DINING ROOM - DAY", and of a place that follows a cut.
    bool is_a_heading(std::size_t i) const {
        const std::string& text = lines_[i].text;
        const bool stands_alone = follows_a_gap(i) && is_blank(i + 1);
        if (text.starts_with('.'))
            return follows_a_gap(i) &&
                   (is_letter_at(text, 1) || (text.size() > 1 && scene::is_digit(text[1])));
        if (has_a_heading_prefix(text))
            return stands_alone || (is_in_capitals(text) && (follows_a_gap(i) || is_plain_));
        const bool follows_a_cut =
            !screenplay_.passages.empty() && screenplay_.passages.back().kind == PassageKind::transition;
        return stands_alone && could_be_a_cue(text) && !text.starts_with('@') &&
               !starts_with_any(text, {"THE END", "END "}) &&
               (ends_with_any(text, {"- DAY", "- NIGHT", "-DAY", "-NIGHT"}) ||
                (follows_a_cut && !text.ends_with('.') && !starts_a_speech(i)));
    }

    bool starts_a_speech(std::size_t i) const {
        const Line& line = lines_[i];
        // A typed script may have a blank line under the name, and none over it.
        const std::size_t next = is_plain_ && is_blank(i + 1) ? i + 2 : i + 1;
        if (is_blank(next) || !could_be_a_cue(line.text)) return false;
        const bool stands_out = line.indent > lines_[next].indent && lines_[next].indent > 0;
        if (next > i + 1) return stands_out;
        return follows_a_gap(i) || is_unspaced_ || (stands_out && line.indent > lines_[i - 1].indent);
    }

    /// "ADA: Hello.", as a stage play has it.
    std::optional<std::size_t> colon_after_a_name(std::size_t i) const {
        const std::string& text = lines_[i].text;
        const std::size_t colon = text.find(": ");
        const bool is_so = is_plain_ && colon != text.npos && could_be_a_cue(text.substr(0, colon)) &&
                           !starts_with_any(text, {"SUPER", "TITLE", "INSERT", "NOTE", "SCENE", "ACT ",
                                                   "SETTING", "AT RISE", "SFX"});
        return is_so ? std::optional(colon) : std::nullopt;
    }

    bool starts_something_else(std::size_t i) const {
        return starts_a_speech(i) || colon_after_a_name(i) || is_a_heading(i) ||
               (is_plain_ && is_a_transition(lines_[i].text));
    }

    /// With no blank line or indent to go by. Dialogue is wrapped narrowly, so a speech goes on after a full
    /// stop only if there was no room for the next word, and not to tell what somebody does.
    bool seems_to_end_a_speech(std::size_t i) const {
        const std::string& last = lines_[i - 1].text;
        const std::string& text = lines_[i].text;
        if (!ends_with_any(last, {".", "!", "?", "…", "--", "—"}) || text.starts_with('(')) return false;
        const std::vector<Word> words = words_of(text);
        const bool tells_a_deed = words.size() > 1 && words[1].text.ends_with('s') && words[1].text != "is" &&
                                  words[1].text != "was" && cues_.contains(words[0].text);
        return tells_a_deed || std::max(last.size(), text.size()) > widest_dialogue ||
               last.size() + 1 + text.substr(0, text.find(' ')).size() <= narrowest_dialogue;
    }

    Passage& add(PassageKind kind, std::string_view text) {
        return screenplay_.passages.emplace_back(
            Passage{lines_[at_++].number, kind, {}, without_emphasis(scene::trimmed(text))});
    }

    void read_paragraph() {
        const std::string_view text = lines_[at_].text;
        const bool is_centred = text.starts_with('>') && text.ends_with('<');
        if (starts_with_any(text, {"#", "="})) {
            ++at_;
            if (!is_blank(at_)) lines_[at_ - 1].text.clear();
        } else if (is_a_heading(at_)) {
            add(PassageKind::heading, without_its_number(text.substr(text.starts_with('.') ? 1 : 0)));
        } else if (!is_centred &&
                   (text.starts_with('>') || (is_a_transition(text) && (is_blank(at_ + 1) || is_plain_)))) {
            add(PassageKind::transition, text.substr(text.starts_with('>') ? 1 : 0));
        } else if (starts_a_speech(at_)) {
            read_speech(text.substr(text.starts_with('@') ? 1 : 0), "");
        } else if (const std::optional<std::size_t> colon = colon_after_a_name(at_)) {
            read_speech(text.substr(0, *colon), text.substr(*colon + 2));
        } else {
            read_action();
        }
    }

    /// Sentences are often broken over lines, so those are joined.
    void read_action() {
        Passage& action = add(PassageKind::action, "");
        for (--at_; !is_blank(at_) && (lines_[at_].number == action.line || !starts_something_else(at_));
             ++at_) {
            std::string_view text = lines_[at_].text;
            if (text.size() > 1 && text.starts_with('>') && text.ends_with('<'))
                text = text.substr(1, text.size() - 2);
            text.remove_prefix(starts_with_any(text, {"!", "~"}) ? 1 : 0);
            action.text.append(action.text.empty() ? "" : " ").append(without_emphasis(scene::trimmed(text)));
        }
        if (action.text.empty()) screenplay_.passages.pop_back();
    }

    void read_speech(std::string_view cue, std::string_view first_words) {
        std::vector<std::string> parts;
        const auto add_line = [&](std::string_view line) {
            const std::string text = without_emphasis(line.substr(line.starts_with('~') ? 1 : 0));
            const bool is_open = !parts.empty() && parts.back().starts_with('(') &&
                                 parts.back().find(')') == std::string::npos;
            if (parts.empty() || (!is_open && (text.starts_with('(') || is_an_aside(parts.back()))))
                parts.emplace_back();
            parts.back().append(parts.back().empty() ? "" : " ").append(text);
        };
        Passage& speech = add(PassageKind::speech, "");
        speech.speaker = without_emphasis(cue);
        if (!first_words.empty()) add_line(first_words);
        if (first_words.empty() && is_blank(at_)) ++at_;
        for (const std::size_t first = at_; at_ < lines_.size(); ++at_) {
            const Line& line = lines_[at_];
            if (line.holds_open && !is_blank(at_ + 1) && !starts_something_else(at_ + 1)) continue;
            const bool is_outdented = is_plain_ && at_ > first &&
                                      line.indent + tab_width < lines_[at_ - 1].indent &&
                                      !lines_[at_ - 1].text.ends_with(')');
            if (line.text.empty() || is_outdented || (!parts.empty() && starts_something_else(at_))) break;
            if (is_flat_ && !parts.empty() && seems_to_end_a_speech(at_)) {
                if (!std::exchange(has_guessed_, true))
                    speech.note =
                        "(With no blank lines or indents, where this and later speeches end is a guess.)";
                break;
            }
            if (parts.empty() || parts.back().size() <= scene::limits::letters_in_a_passage)
                add_line(line.text);
        }
        for (const std::string& part : parts) {
            if (!part.empty()) speech.text.append(speech.text.empty() ? "" : "\n").append(part);
        }
    }

    std::vector<Line> lines_;
    bool is_plain_;
    bool is_unspaced_ = false;  ///< it has lost its blank lines, as text that is copied from a PDF has
    bool is_flat_ = false;      ///< and its indents too
    bool has_guessed_ = false;
    std::set<std::string> cues_;  ///< the first word of each, in flat text
    std::size_t at_ = 0;
    Screenplay screenplay_;
};

Screenplay read_text_screenplay(std::string_view text, const std::string& file_name, bool is_plain) {
    if (const std::size_t zero = text.find('\0'); zero != text.npos)
        throw scene::FileError(file_name, scene::place_of(text, zero),
                               "is not text, or is damaged: it has a zero byte");
    if (std::size_t(std::ranges::count(text, '\n')) > scene::limits::letters_in_a_screenplay / 2)
        throw scene::FileError(file_name, "has far too many lines for a screenplay");
    Screenplay screenplay = FountainReader(text, is_plain).run();
    check_size(screenplay, file_name);
    return screenplay;
}

}  // namespace

Screenplay read_fountain(std::string_view text, const std::string& file_name) {
    return read_text_screenplay(text, file_name, false);
}

Screenplay read_plain_screenplay(std::string_view text, const std::string& file_name) {
    return read_text_screenplay(text, file_name, true);
}

}  // namespace cueline::grammar
