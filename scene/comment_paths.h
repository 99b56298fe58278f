// What the reader and the writer of comments share: how Comment::key leads to a value.
#pragma once

#include <string>
#include <string_view>

namespace cueline::scene::comment_path {

// A path is the names of JsonItems, from the scene inward. Each ends its line, since no name holds a line
// break.
inline constexpr std::string_view take = "\"take\"\n";
inline constexpr std::string_view takes = "\"takes\"\n";
inline constexpr std::string_view kept_scene = "\"scene\"\n";

inline std::string_view first_name(std::string_view path) {
    return path.substr(0, path.find('\n'));
}

inline std::string_view rest(std::string_view path) {
    return path.substr(path.find('\n') + 1);
}

}  // namespace cueline::scene::comment_path
