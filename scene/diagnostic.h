#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "scene/anatomy.h"

namespace cueline::scene {

enum class Severity : std::uint8_t {
    warning,  ///< everything that could be read is performed
    error,    ///< part of the scene cannot be performed
};
template <>
inline constexpr auto names<Severity> = std::to_array<std::string_view>({"warning", "error"});

/// Something to tell the user about a scene that was read.
struct Diagnostic {
    Severity severity = Severity::warning;
    std::vector<std::string> about;  ///< ids of the entries concerned
    std::string message;             ///< a sentence that stands alone
};

using Diagnostics = std::vector<Diagnostic>;

inline bool has_errors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const auto& d) { return d.severity == Severity::error; });
}

/// A place in a text file, counted from 1. Line 0 stands for the file as a whole.
struct TextPlace {
    int line = 0;
    int column = 0;
};

/// A file that cannot be read or written. `what()` is the whole message: "FILE:LINE:COLUMN: cause".
class FileError : public std::runtime_error {
public:
    FileError(const std::string& file, TextPlace place, const std::string& cause);
    explicit FileError(const std::string& whole_message) : std::runtime_error(whole_message) {}
    FileError(const std::string& file, const std::string& cause) : FileError(file, {}, cause) {}
};

}  // namespace cueline::scene
