// A glTF file that a test puts together.
#pragma once

#include <cstring>

#include <nlohmann/json.hpp>

#include "motionlib/formats/model_bytes.h"
#include "motionlib/formats/model_file.h"
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

namespace cueline::test {

using Json = nlohmann::json;

template <class Item>
std::string bytes_of_list(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <class Component>
inline constexpr int component_type =
    std::is_same_v<Component, float> ? 5126
    : sizeof(Component) == 4         ? 5125
                                     : 5118 + 2 * int(sizeof(Component)) + int(std::is_unsigned_v<Component>);

/// It starts as one triangle on a node called "shape", with corners at the origin and at 1 on X and on Y.
struct GltfFile {
    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "buffers": [{}],
        "nodes": [{"name": "shape", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {}}]}]})");
    std::string binary;

    GltfFile() { attribute("POSITION") = add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }

    int append(const char* list, Json item) {
        json[list].push_back(std::move(item));
        return int(json[list].size()) - 1;
    }

    /// `text` is the node as JSON. It is added to the scene.
    int add_root(const std::string& text) {
        const int node = append("nodes", Json::parse(text));
        json["scenes"][0]["nodes"].push_back(node);
        return node;
    }

    int add_view(const std::string& bytes) {
        const int view = append("bufferViews",
                                {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes + std::string(-bytes.size() % 4, '\0');
        json["buffers"][0]["byteLength"] = binary.size();
        return view;
    }

    template <class Component>
    int add(const std::string& type, const std::vector<Component>& numbers, bool normalised = false) {
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : std::size_t(type.back() - '0');
        return append("accessors", {{"bufferView", add_view(bytes_of_list(numbers))},
                                    {"componentType", component_type<Component>},
                                    {"normalized", normalised},
                                    {"type", type},
                                    {"count", numbers.size() / width}});
    }

    /// Gives the triangle the material in `text`, for which texture 0 is a picture of one red pixel.
    void wear(const std::string& text, const std::string& picture = "P6 1 1 255 \xff\x01\x02") {
        append("textures", {{"source", append("images", {{"bufferView", add_view(picture)}})}});
        attribute("TEXCOORD_0") = add<float>("VEC2", {0, 0, 1, 0, 0, 1});
        primitive()["material"] = append("materials", Json::parse(text));
    }

    std::string glb() const {
        const auto word = [](std::size_t number) {
            return bytes_of_list<std::uint32_t>({std::uint32_t(number)});
        };
        std::string text = json.dump();
        text.append(-text.size() % 4, ' ');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(binary.size()) + "BIN" + '\0' + binary;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    /// As the programs get it from their importer.
    motionlib::Model read(const std::string& name = "made.glb") const {
        const TemporaryFolder folder;
        scene::write_file(folder.path / name, glb());
        return motionlib::model_from(bytes_of(motionlib::read_model(folder.path / name)));
    }

    scene::Mesh mesh() const { return read().parts.at(0).mesh; }

    std::string fault() const {
        return refusal([&] { read(); });
    }
};

template <class Vector>
bool is_near(const Vector& given, const std::type_identity_t<Vector>& wanted, double margin = 1e-4) {
    return (given - wanted).norm() < margin;
}

}  // namespace cueline::test
