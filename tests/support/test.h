// What every test includes: Catch2, version 2 or 3, and the way to the project's files.
#pragma once

#include <filesystem>
#include <map>
#include <random>

#include <fmt/format.h>

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

namespace cueline::test {

inline std::filesystem::path source_dir() {
    return CUELINE_SOURCE_DIR;
}

}  // namespace cueline::test
