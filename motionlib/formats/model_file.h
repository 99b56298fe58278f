// Reading models and clips. docs/import-export.md lists the formats.
#pragma once

#include <filesystem>

#include "motionlib/import/model.h"
#include "scene/text.h"

namespace cueline::motionlib {

/// By its extension. Throws FileError. Assimp can crash or hang on a damaged file, so a program that has work
/// to lose calls this in a process of its own, and passes the result on through model_bytes.h.
Model read_model(const std::filesystem::path& file);

// The readers that it chooses from. Each throws FileError.
Model read_bvh(std::string_view text, const std::filesystem::path& file);
Model read_vrml(std::string_view text, const std::filesystem::path& file);
Model read_gltf(std::string_view bytes, const std::filesystem::path& file);  ///< also GLB, VRM and VRMA
Model read_through_assimp(const std::filesystem::path& file);

/// What they have read is used only through this, which leaves out clips that make no sense. Throws
/// FileError.
Model checked(Model model);

/// What the next clip of that file is called, if its file calls it `given`.
std::string name_for_clip(std::string given, const std::filesystem::path& file, std::size_t clips_before);

inline constexpr auto model_extensions =
    std::to_array<std::string_view>({".glb", ".gltf", ".vrm", ".vrma", ".fbx", ".dae", ".obj", ".stl", ".ply",
                                     ".3ds", ".wrl", ".vrml", ".bvh"});

/// By its extension.
inline bool is_model_file(const std::filesystem::path& file) {
    return std::ranges::count(model_extensions, scene::lowered(file.extension().string())) > 0;
}

namespace model_limits {
inline constexpr std::size_t nodes = 60'000;
inline constexpr std::size_t triangles = 5'000'000;
inline constexpr std::size_t nesting = 200;
inline constexpr int texture_side = 16'384;  ///< pixels
inline constexpr double coordinate = 1e9;    ///< in the file's units
}  // namespace model_limits

}  // namespace cueline::motionlib
