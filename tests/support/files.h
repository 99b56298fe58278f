#pragma once

#include <filesystem>
#include <random>
#include <string>

#include "scene/diagnostic.h"

namespace cueline::test {

class TemporaryFolder {
public:
    TemporaryFolder() { std::filesystem::create_directory(path); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder() { std::filesystem::remove_all(path); }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("cueline-test-" + std::to_string(std::random_device()()));
};

/// The message of the FileError that `act` throws, or nothing.
template <class Act>
std::string refusal(Act act) {
    try {
        act();
    } catch (const scene::FileError& error) {
        return error.what();
    }
    return {};
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace cueline::test
