#include "scene/diagnostic.h"

#include <fmt/format.h>

namespace cueline::scene {

FileError::FileError(const std::string& file, TextPlace place, const std::string& cause)
    : std::runtime_error(place.line > 0 ? fmt::format("{}:{}:{}: {}", file, place.line, place.column, cause)
                                        : fmt::format("{}: {}", file, cause)) {}

}  // namespace cueline::scene
