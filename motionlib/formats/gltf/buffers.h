// The bytes of a glTF file, wherever they are kept: in its binary chunk, in a URI, beside it, or compressed.
#pragma once

#include "motionlib/formats/gltf/document.h"
#include "motionlib/import/model.h"

namespace cueline::motionlib::gltf {

/// The bytes that a URI holds, if it is of the sort "data:". Throws Fault.
std::optional<std::string> bytes_in(const std::string& uri);

class Buffers {
public:
    /// Side files go into `model`.
    Buffers(const Document& document, Model& model, std::filesystem::path file)
        : document_(document), model_(model), file_(std::move(file)) {}

    /// The bytes of a buffer view, which last as long as this does. Throws Fault.
    std::string_view view(int index);

private:
    std::string_view slice(int buffer, std::size_t offset, std::size_t length);
    std::string load(const std::string& uri);
    std::string expanded(const Json& meshopt);

    const Document& document_;
    Model& model_;
    std::filesystem::path file_;
    std::map<int, std::string> loaded_;    ///< by buffer
    std::map<int, std::string> expanded_;  ///< by view
};

}  // namespace cueline::motionlib::gltf
