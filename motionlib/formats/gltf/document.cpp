#include "motionlib/formats/gltf/document.h"

#include <utility>

#include "motionlib/formats/model_file.h"

namespace cueline::motionlib::gltf {
namespace {

constexpr std::size_t widest_stride = 4096;  // bytes

/// A file may require these. Those from KHR_lights_punctual on change nothing that Cueline shows.
constexpr auto known_extensions = std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                                                   "EXT_meshopt_compression",
                                                                   "EXT_texture_webp",
                                                                   "KHR_draco_mesh_compression",
                                                                   "KHR_materials_emissive_strength",
                                                                   "KHR_materials_pbrSpecularGlossiness",
                                                                   "KHR_materials_transmission",
                                                                   "KHR_materials_unlit",
                                                                   "KHR_mesh_quantization",
                                                                   "KHR_node_visibility",
                                                                   "KHR_texture_transform",
                                                                   "MSFT_lod",
                                                                   "VRM",
                                                                   "VRMC_vrm",
                                                                   "VRMC_vrm_animation",
                                                                   "KHR_lights_punctual",
                                                                   "KHR_materials_anisotropy",
                                                                   "KHR_materials_clearcoat",
                                                                   "KHR_materials_dispersion",
                                                                   "KHR_materials_ior",
                                                                   "KHR_materials_iridescence",
                                                                   "KHR_materials_sheen",
                                                                   "KHR_materials_specular",
                                                                   "KHR_materials_variants",
                                                                   "KHR_materials_volume",
                                                                   "VRMC_materials_mtoon",
                                                                   "VRMC_node_constraint",
                                                                   "VRMC_springBone"});

std::size_t word_at(std::string_view bytes, std::size_t offset) {
    if (bytes.size() < offset + 4) throw Fault("it is cut short");
    std::size_t word = 0;
    for (std::size_t i = 4; i-- > 0;) word = word << 8 | std::uint8_t(bytes[offset + i]);
    return word;
}

/// Takes a chunk of that type from the front of what is left of a GLB. It is empty if another comes first.
std::string_view take_chunk(std::string_view& rest, std::string_view type) {
    constexpr std::size_t header = 8;
    if (rest.size() < header || rest.substr(4, type.size()) != type) return {};
    const std::size_t length = word_at(rest, 0);
    if (length > rest.size() - header)
        throw Fault("it is cut short: its {} chunk lacks {} bytes", type, length - (rest.size() - header));
    const std::string_view chunk = rest.substr(header, length);
    rest.remove_prefix(header + length);
    return chunk;
}

bool nests_deeper(const Json& json, std::size_t levels) {
    return json.is_structured() &&
           (levels == 0 || std::any_of(json.begin(), json.end(),
                                       [&](const Json& each) { return nests_deeper(each, levels - 1); }));
}

Json parsed(std::string_view text) {
    Json root = Json::parse(text, nullptr, false);
    if (root.is_discarded()) {
        // Some tools write names in their system's encoding. Any other fault is found again here.
        const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
        root = Json::parse(Json::parse(quoted).get<std::string>());
    }
    if (!root.is_object()) throw Fault("it is no glTF");
    if (nests_deeper(root, model_limits::nesting)) throw Fault("its JSON is nested too deep");
    return root;
}

void check_extensions(const Json& root) {
    std::vector<std::string> lacking;
    for (const Json& each : part_of(root, "/extensionsRequired")) {
        const auto name = each.get<std::string>();
        if (std::ranges::count(known_extensions, name) == 0) lacking.push_back(name);
    }
    if (!lacking.empty()) throw Fault("it requires {}, which Cueline does not have", scene::listed(lacking));
}

/// tinygltf refuses indices that have no buffer view, as compressed ones have not. So each accessor that has
/// none is lent a new one, whose number is returned.
int lend_a_view(Json& root) {
    Json& views = root["bufferViews"];
    const int lent = int(views.size());
    views.push_back({{"buffer", 0}, {"byteLength", 1}});
    for (Json& accessor : root["accessors"]) accessor.emplace("bufferView", lent);
    return lent;
}

/// tinygltf refuses a stride that is no multiple of 4, which some tools give to indices.
std::vector<std::size_t> take_strides(Json& root) {
    std::vector<std::size_t> strides;
    for (Json& view : root["bufferViews"]) {
        strides.push_back(view.value("byteStride", std::size_t(0)));
        if (strides.back() > widest_stride)
            throw Fault("buffer view {}: its stride is more than {} bytes", strides.size() - 1,
                        widest_stride);
        view.erase("byteStride");
    }
    return strides;
}

/// tinygltf passes over a primitive that it cannot parse.
void check_primitives(const Json& root, const tinygltf::Model& core) {
    for (std::size_t i = 0; i < core.meshes.size(); ++i) {
        if (core.meshes[i].primitives.size() != part_of(root, fmt::format("/meshes/{}/primitives", i)).size())
            throw Fault("mesh {}: its primitives are not a list of objects with attributes", i);
    }
}

tinygltf::Model core_of(Json root) {
    root.erase("cameras");
    const std::vector<std::size_t> strides = take_strides(root);
    const int lent = lend_a_view(root);
    const std::string text = root.dump();
    tinygltf::TinyGLTF loader;
    loader.SetStoreOriginalJSONForExtrasAndExtensions(true);
    tinygltf::Model core;
    std::string errors;
    std::string warnings;
    if (!loader.LoadASCIIFromString(&core, &errors, &warnings, text.data(), unsigned(text.size()), "")) {
        const std::string_view lines = scene::trimmed(errors);
        if (lines.empty()) throw Fault("it lacks something that glTF requires");
        throw Fault("{}", lines.substr(lines.rfind('\n') + 1));  // those before it were not fatal
    }
    check_primitives(root, core);
    core.bufferViews.resize(strides.size());
    for (std::size_t i = 0; i < strides.size(); ++i) core.bufferViews[i].byteStride = strides[i];
    for (tinygltf::Accessor& accessor : core.accessors) {
        if (accessor.bufferView == lent) accessor.bufferView = -1;
    }
    return core;
}

}  // namespace

std::string_view cause_of(const Json::exception& error) {
    const std::string_view message = error.what();
    return scene::trimmed(message.substr(message.find(']') + 1));
}

const Json& part_of(const Json& json, const std::string& path) {
    static const Json nothing;
    const Json::json_pointer pointer(path);
    return json.contains(pointer) ? json.at(pointer) : nothing;
}

Json member_in(const std::string& text, const char* name) {
    const Json object = text.empty() ? Json() : Json::parse(text);
    return object.contains(name) ? object.at(name) : Json();
}

std::optional<Document> parse_document(std::string_view bytes) {
    Document document;
    std::string_view text = bytes;
    if (bytes.starts_with("glTF")) {
        if (word_at(bytes, 4) == 1) return std::nullopt;
        constexpr std::size_t header = 12;
        std::string_view rest = bytes.substr(std::min(header, bytes.size()));
        text = take_chunk(rest, "JSON");
        if (text.empty()) throw Fault("it has no JSON chunk");
        document.binary = take_chunk(rest, "BIN");
    }
    Json root = parsed(text);
    const Json& given = part_of(root, "/asset/version");
    const std::string version = given.is_string() ? given.get<std::string>() : given.dump();
    if (given.is_null() ? part_of(root, "/nodes").is_object() : version.starts_with('1')) return std::nullopt;
    if (given.is_null()) throw Fault("it is no glTF, as it has no \"asset\" with a version");
    if (!version.starts_with('2')) throw Fault("it is glTF {}, and only 1 and 2 are known", version);
    root["asset"]["version"] = version;
    check_extensions(root);
    document.buffers = std::exchange(root["buffers"], Json::array());
    document.images = std::exchange(root["images"], Json::array());
    document.extensions = std::exchange(root["extensions"], Json::object());
    document.core = core_of(std::move(root));
    return document;
}

}  // namespace cueline::motionlib::gltf
