#include "motionlib/formats/gltf/buffers.h"

#include <meshoptimizer.h>

#include "motionlib/formats/textures.h"
#include "scene/files.h"

namespace cueline::motionlib::gltf {
namespace {

/// No item is packed tighter than this, so a view that claims more is damaged.
constexpr std::size_t greatest_expansion = 128;

/// meshoptimizer asserts on a size that does not suit the mode, so each is checked here.
bool decode_meshopt(std::string& out, std::string_view packed, const std::string& mode, std::size_t stride) {
    const auto* in = reinterpret_cast<const unsigned char*>(packed.data());
    const std::size_t count = out.size() / stride;
    const bool is_an_index = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride % 4 == 0)
        return meshopt_decodeVertexBuffer(out.data(), count, stride, in, packed.size()) == 0;
    if (mode == "TRIANGLES" && is_an_index && count % 3 == 0)
        return meshopt_decodeIndexBuffer(out.data(), count, stride, in, packed.size()) == 0;
    if (mode == "INDICES" && is_an_index)
        return meshopt_decodeIndexSequence(out.data(), count, stride, in, packed.size()) == 0;
    return false;
}

void undo_filter(std::string& bytes, const std::string& filter, std::size_t stride) {
    const std::size_t count = bytes.size() / stride;
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter != "NONE") {
        throw Fault("meshopt has no filter {} for items of {} bytes", filter, stride);
    }
}

}  // namespace

std::optional<std::string> bytes_in(const std::string& uri) {
    if (!uri.starts_with("data:")) return std::nullopt;
    // tinygltf knows only some types of media, and the bytes tell their type anyway.
    const std::size_t start = uri.find(";base64,");
    std::vector<unsigned char> bytes;
    std::string type;
    if (start == uri.npos ||
        !tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(start), 0, false))
        throw Fault("its data URI is not in base 64");
    return std::string(bytes.begin(), bytes.end());
}

std::string_view Buffers::view(int index) {
    const tinygltf::BufferView& view = item_of(document_.core.bufferViews, index, "buffer view");
    return within("buffer view", index, [&]() -> std::string_view {
        const Json meshopt = extension_of(view, "EXT_meshopt_compression");
        if (meshopt.is_null()) return slice(view.buffer, view.byteOffset, view.byteLength);
        if (!expanded_.contains(index)) expanded_.emplace(index, expanded(meshopt));
        return expanded_.at(index);
    });
}

std::string_view Buffers::slice(int buffer, std::size_t offset, std::size_t length) {
    const Json& entry = item_of(document_.buffers, buffer, "buffer");
    if (entry.contains("uri") && !loaded_.contains(buffer))
        loaded_.emplace(buffer, load(entry.at("uri").get_ref<const std::string&>()));
    const std::string_view bytes = entry.contains("uri") ? loaded_.at(buffer)
                                   : buffer == 0         ? document_.binary
                                                         : std::string_view();
    if (offset > bytes.size() || length > bytes.size() - offset)
        throw Fault("it reaches past the end of buffer {}, which has {} bytes", buffer, bytes.size());
    return bytes.substr(offset, length);
}

std::string Buffers::load(const std::string& uri) {
    if (std::optional<std::string> bytes = bytes_in(uri)) return std::move(*bytes);
    const std::optional<std::filesystem::path> found = find_side_file(file_, uri);
    if (!found) throw Fault("its file \"{}\" is missing", uri);
    model_.side_files.push_back(found->string());
    return scene::read_bytes(*found);
}

std::string Buffers::expanded(const Json& meshopt) {
    const std::string_view packed =
        slice(meshopt.at("buffer").get<int>(), meshopt.value("byteOffset", std::size_t(0)),
              meshopt.at("byteLength").get<std::size_t>());
    const auto count = meshopt.at("count").get<std::size_t>();
    const auto stride = meshopt.at("byteStride").get<std::size_t>();
    const std::size_t most = std::min(greatest_expansion * packed.size(), scene::most_model_bytes);
    if (stride == 0 || stride > 256 || count > most / stride)
        throw Fault("{} bytes of meshopt data cannot hold {} items of {} bytes", packed.size(), count,
                    stride);
    std::string bytes(count * stride, '\0');
    if (!decode_meshopt(bytes, packed, meshopt.at("mode").get<std::string>(), stride))
        throw Fault("its meshopt data is damaged");
    undo_filter(bytes, meshopt.value("filter", "NONE"), stride);
    return bytes;
}

}  // namespace cueline::motionlib::gltf
