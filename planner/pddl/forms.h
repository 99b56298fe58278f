// PDDL's syntax: words and bracketed lists of them, each knowing where it came from.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cueline::planner {

struct Source {
    std::string name;  ///< for messages
    std::string text;
};

struct Form {
    const Source* source = nullptr;
    std::size_t offset = 0;
    std::string word;  ///< in lower case; empty for a list
    std::vector<Form> items;

    bool is_list() const { return word.empty(); }

    /// The first item of a list, if that is a word.
    std::string_view head() const { return items.empty() ? std::string_view() : items.front().word; }
    std::span<const Form> tail() const { return std::span(items).subspan(items.empty() ? 0 : 1); }

    // Each throws FileError.
    [[noreturn]] void fail(const std::string& cause) const;
    const std::string& expect_word(std::string_view wanted) const;
    const Form& expect_list(std::string_view wanted) const;
    std::span<const Form> operands(std::size_t count) const;
};

/// All the forms of a source, as one list. They refer to `source`. Throws FileError.
Form read_forms(const Source& source);

/// Those of a domain's actions. None if it cannot be read, which whoever plans with it will be told.
std::vector<std::string> action_names(const Source& domain);

}  // namespace cueline::planner
