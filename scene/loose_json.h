// What people type in JSON, and its parsers refuse.
#pragma once

#include <string>

namespace cueline::scene {

/// Turns comments and trailing commas to spaces, so that every offset stays what it was.
std::string strict_json(std::string text);

bool has_comments(const std::string& text);

}  // namespace cueline::scene
