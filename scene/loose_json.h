// What people type in JSON, and its parsers refuse.
#pragma once

#include <functional>
#include <string>

namespace cueline::scene {

/// Turns comments and trailing commas to spaces, so that every offset stays what it was. `on_comment` is told
/// where each comment starts and ends.
std::string strict_json(std::string text,
                        const std::function<void(std::size_t start, std::size_t end)>& on_comment = {});

}  // namespace cueline::scene
