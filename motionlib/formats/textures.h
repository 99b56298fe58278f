// Finds and decodes the pictures that a model refers to.
#pragma once

#include <filesystem>
#include <optional>

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// A file that is at the path given, from the model's folder, or else under that name where tools put such
/// files, in any case. Paths in models are often those of their maker's machine.
std::optional<std::filesystem::path> find_side_file(const std::filesystem::path& model,
                                                    std::string reference);

class TextureShelf {
public:
    /// Side files and warnings go into `model`.
    TextureShelf(Model& model, std::filesystem::path file) : model_(model), file_(std::move(file)) {}

    /// Gives the material that texture: from `embedded` bytes if there are any, or else from a file. If it
    /// cannot be had, a plain colour stands in, with a warning.
    void apply(scene::Material& material, const std::string& reference, std::string_view embedded = {});

    /// The same texture, or else null and the same warning.
    std::shared_ptr<const scene::Texture> find(const std::string& reference, std::string_view embedded = {});

private:
    std::shared_ptr<const scene::Texture> load(const std::string& reference, std::string bytes);

    Model& model_;
    std::filesystem::path file_;
    std::map<std::string, std::shared_ptr<const scene::Texture>> loaded_;
};

}  // namespace cueline::motionlib
