// A glTF file as it is written, before any of its numbers are read. Only this folder includes its headers.
#pragma once

#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

namespace cueline::motionlib::gltf {

using Json = nlohmann::json;

/// What is wrong with a file, and where in it. `read_gltf` adds the file's name.
struct Fault : std::runtime_error {
    template <class... Values>
    explicit Fault(fmt::format_string<Values...> cause, Values&&... values)
        : std::runtime_error(fmt::format(cause, std::forward<Values>(values)...)) {}
};

/// "type must be number", of "[json.exception.type_error.302] type must be number".
std::string_view cause_of(const Json::exception& error);

/// What `read()` gives. Its faults are said to be in that item, as in "mesh 3: ...".
template <class Read>
decltype(auto) within(std::string_view sort, std::ptrdiff_t index, Read read) {
    try {
        return read();
    } catch (const Fault& fault) {
        throw Fault("{} {}: {}", sort, index, fault.what());
    } catch (const Json::exception& error) {
        throw Fault("{} {}: {}", sort, index, cause_of(error));
    }
}

/// An item of one of the file's lists, by an index that the file gives.
template <class List>
const auto& item_of(const List& list, std::ptrdiff_t index, std::string_view sort) {
    if (index < 0 || index >= std::ssize(list)) throw Fault("there is no {} {}", sort, index);
    return list[std::size_t(index)];
}

/// What is at a path such as "/extras/targetNames", or else null.
const Json& part_of(const Json& json, const std::string& path);

/// A member of the object that the text holds, or else null. tinygltf keeps extensions and extras as text.
Json member_in(const std::string& text, const char* name);

template <class Item>
Json extension_of(const Item& item, const char* name) {
    return member_in(item.extensions_json_string, name);
}

/// tinygltf refuses the buffers of a compressed file, and does not check where an image lies. So it is given
/// neither, and they are read when they are needed.
struct Document {
    tinygltf::Model core;
    Json buffers;
    Json images;
    Json extensions;
    std::string_view binary;  ///< the second chunk of a GLB

    bool is_vrm() const { return extensions.contains("VRM") || extensions.contains("VRMC_vrm"); }
};

/// Of a GLB or of bare JSON, which has to outlive it. None if it is glTF 1, which is another format in all
/// but its name. Throws Fault.
std::optional<Document> parse_document(std::string_view bytes);

}  // namespace cueline::motionlib::gltf
