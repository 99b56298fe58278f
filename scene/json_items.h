// Where the members of an object, or the items of a list, stand in a text that is known to be strict JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cueline::scene {

struct JsonItem {
    /// A member's key as JSON; for an item of a list, "#" and its id as JSON, or else its number.
    std::string name;
    std::size_t start = 0;  ///< of its key, if it has one
    std::size_t value = 0;
    std::size_t end = 0;

    bool is_bracketed(std::string_view json) const { return json[value] == '{' || json[value] == '['; }
};

/// The name of an opening bracket, which counts as an item so that something can be said to follow it.
inline constexpr std::string_view opening_bracket = "(";

/// Those inside the bracket at that offset, between an item for that bracket and one for its partner.
std::vector<JsonItem> json_items(std::string_view json, std::size_t opening);

}  // namespace cueline::scene
