#include "planner/pddl/forms.h"

#include <fmt/format.h>

#include "scene/text.h"

namespace cueline::planner {
namespace {

constexpr std::size_t deepest_nesting = 200;

std::size_t space_at(std::string_view text, std::size_t i) {
    if (text[i] == ' ' || (text[i] >= '\t' && text[i] <= '\r') || text[i] == '\x1A') return 1;
    return text.substr(i, 2) == "\xC2\xA0" ? 2 : 0;
}

/// `?` always starts a word, and `-` is a word of its own where one starts, so `(at?x)` and `?b -room` read.
std::size_t end_of_word(std::string_view text, std::size_t start) {
    std::size_t end = start + 1;
    if (text[start] == '-' && (end == text.size() || text[end] < '0' || text[end] > '9')) return end;
    while (end < text.size() && space_at(text, end) == 0 &&
           std::string_view("();?").find(text[end]) == text.npos)
        ++end;
    return end;
}

}  // namespace

void Form::fail(const std::string& cause) const {
    throw scene::FileError(source->name, scene::place_of(source->text, offset), cause);
}

const std::string& Form::expect_word(std::string_view wanted) const {
    if (is_list()) fail(fmt::format("expected {}, but found a list", wanted));
    return word;
}

const Form& Form::expect_list(std::string_view wanted) const {
    if (!is_list()) fail(fmt::format("expected {} in brackets, but found \"{}\"", wanted, word));
    return *this;
}

std::span<const Form> Form::operands(std::size_t count) const {
    if (tail().size() != count)
        fail(fmt::format("\"{}\" takes {}, but has {}", head(), count, tail().size()));
    return tail();
}

Form read_forms(const Source& source) {
    const std::string_view text = source.text;
    std::vector<Form> open{{&source}};
    for (std::size_t i = 0; i < text.size();) {
        if (const std::size_t space = space_at(text, i)) {
            i += space;
        } else if (text[i] == ';') {
            i = text.find('\n', i);
        } else if (text[i] == '(') {
            open.push_back({&source, i++});
            if (open.size() > deepest_nesting)
                open.back().fail(fmt::format("brackets are nested more than {} deep", deepest_nesting));
        } else if (text[i] == ')') {
            if (open.size() == 1) Form{&source, i}.fail("this bracket closes nothing");
            open[open.size() - 2].items.push_back(std::move(open.back()));
            open.pop_back();
            ++i;
        } else {
            const std::size_t end = end_of_word(text, i);
            open.back().items.push_back({&source, i, scene::lowered(text.substr(i, end - i))});
            i = end;
        }
    }
    if (open.size() > 1) open.back().fail("this bracket is never closed");
    return std::move(open.front());
}

std::vector<std::string> action_names(const Source& domain) {
    std::vector<std::string> names;
    try {
        for (const Form& definition : read_forms(domain).items) {
            for (const Form& section : definition.items) {
                if (section.head() == ":action" && section.items.size() > 1)
                    names.push_back(section.items[1].word);
            }
        }
    } catch (const scene::FileError&) {
        return {};
    }
    return names;
}

}  // namespace cueline::planner
