#include "grammar/screenplay/markup.h"

#include <algorithm>
#include <map>

#include "grammar/english/words.h"
#include "scene/text.h"

namespace cueline::grammar {
namespace {

/// The next place of a mark. It searches again only once that is passed, so that many which are never closed
/// cost no more than one.
class NextMark {
public:
    NextMark(std::string_view text, std::string_view mark)
        : text_(text), mark_(mark), place_(text.find(mark)) {}
    std::size_t from(std::size_t at) { return place_ = place_ < at ? text_.find(mark_, at) : place_; }

private:
    std::string_view text_;
    std::string_view mark_;
    std::size_t place_;
};

}  // namespace

std::vector<NumberedLine> uncommented_lines(std::string_view text) {
    NextMark boneyard_end(text, "*/");
    NextMark note_end(text, "]]");
    NextMark blank_line(text, "\n\n");
    std::vector<NumberedLine> lines{{1}};
    bool is_only_a_comment = false;
    for (std::size_t at = 0, number = 1; at < text.size();) {
        const std::string_view rest = text.substr(at);
        const std::size_t end = rest.starts_with("/*") ? boneyard_end.from(at + 2)
                                : rest.starts_with("[[") && note_end.from(at) < blank_line.from(at)
                                    ? note_end.from(at)
                                    : text.npos;
        if (end != text.npos) {
            const std::string_view comment = text.substr(at, end - at);
            number += std::size_t(std::ranges::count(comment, '\n'));
            is_only_a_comment = comment.find("\n\n") == comment.npos;
            if (scene::trimmed(lines.back().text).empty()) lines.back().number = number;
            at = end + 2;
        } else if (text[at++] != '\n') {
            lines.back().text += rest[0];
        } else {
            if (is_only_a_comment && scene::trimmed(lines.back().text).empty()) lines.pop_back();
            lines.push_back({++number});
            is_only_a_comment = false;
        }
    }
    return lines;
}

std::string without_emphasis(std::string_view line) {
    std::string text;
    std::vector<bool> is_a_mark;
    std::map<std::string_view, std::size_t> open;  // where each run of marks starts in the text
    for (std::size_t at = 0; at < line.size();) {
        const bool is_escaped =
            line[at] == '\\' && at + 1 < line.size() && (line[at + 1] == '*' || line[at + 1] == '_');
        at += is_escaped ? 1 : 0;
        const bool marks = !is_escaped && (line[at] == '*' || line[at] == '_');
        const std::string_view run = line.substr(at, marks ? line.find_first_not_of(line[at], at) - at : 1);
        const std::size_t start = text.size();
        text += run;
        is_a_mark.resize(text.size());
        const bool is_in_a_word = at > 0 && is_letter_at(line, at - 1) && is_letter_at(line, at + run.size());
        if (marks && open.contains(run) && line[at - 1] != ' ') {
            for (std::size_t i = 0; i < run.size(); ++i)
                is_a_mark[open.at(run) + i] = is_a_mark[start + i] = true;
            open.erase(run);
        } else if (marks && run.size() <= 3 && !is_in_a_word && at + run.size() < line.size() &&
                   line[at + run.size()] != ' ') {
            open[run] = start;
        }
        at += run.size();
    }
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_a_mark[i]) plain += text[i];
    }
    return plain;
}

}  // namespace cueline::grammar
