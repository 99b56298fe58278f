#include "scene/json_items.h"

#include <unordered_set>

#include <nlohmann/json.hpp>

namespace cueline::scene {
namespace {

std::size_t end_of_json_text(std::string_view json, std::size_t at) {
    for (++at; json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
    return at + 1;
}

std::size_t end_of_json_value(std::string_view json, std::size_t at) {
    if (json[at] != '"' && json[at] != '{' && json[at] != '[') return json.find_first_of(",]} \t\r\n", at);
    int depth = 0;
    do {
        const char c = json[at];
        depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
        at = c == '"' ? end_of_json_text(json, at) : at + 1;
    } while (depth > 0);
    return at;
}

/// The text that starts there, with the same escapes however it was typed.
std::string usual_spelling(std::string_view json, std::size_t at) {
    const std::string_view text = json.substr(at, end_of_json_text(json, at) - at);
    return text.find('\\') == text.npos ? std::string(text) : nlohmann::json::parse(text).dump();
}

}  // namespace

std::vector<JsonItem> json_items(std::string_view json, std::size_t opening) {
    const auto next_after = [&](std::size_t at) { return json.find_first_not_of(",: \t\r\n", at); };
    std::vector<JsonItem> items{{std::string(opening_bracket), opening, opening, opening + 1}};
    std::unordered_set<std::string> ids;
    std::size_t at = next_after(opening + 1);
    for (; json[at] != '}' && json[at] != ']'; at = next_after(items.back().end)) {
        JsonItem item{std::to_string(items.size() - 1), at, at};
        if (json[opening] == '{') {
            item.name = usual_spelling(json, at);
            item.value = next_after(end_of_json_text(json, at));
        } else if (json[at] == '{') {
            for (const JsonItem& member : json_items(json, at)) {
                if (member.name != "\"id\"" || json[member.value] != '"') continue;
                if (const auto [id, is_new] = ids.insert(usual_spelling(json, member.value)); is_new)
                    item.name = "#" + *id;
            }
        }
        item.end = end_of_json_value(json, item.value);
        items.push_back(std::move(item));
    }
    items.push_back({"", at, at, at + 1});
    return items;
}

}  // namespace cueline::scene
