// The ways in which a glTF file can store its numbers, and be wrong about them.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/motionlib/gltf/gltf_file.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

/// Puts the packed bytes behind an accessor, whose own buffer holds nothing.
void pack_behind(GltfFile& file, int accessor, const std::vector<unsigned char>& packed, Json meshopt) {
    const int stored = file.add_view(bytes_of_list(packed));
    meshopt.update(file.json["bufferViews"][stored]);
    Json& view = file.json["bufferViews"][file.json["accessors"][accessor]["bufferView"].get<int>()];
    view["extensions"]["EXT_meshopt_compression"] = meshopt;
    view["buffer"] = 1;
    file.json["buffers"][1] = {{"byteLength", 1000}};
    file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
}

GltfFile meshopt_file() {
    GltfFile file;
    // The exponential filter keeps a power of two in the top byte, and its multiple in the others.
    const std::array<std::uint32_t, 9> filtered{0, 0, 0, 0x01'000001, 0, 0, 0, 0xff'000006, 0};
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
    pack_behind(file, 0, packed,
                {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 3}, {"byteStride", 12}});

    const std::array<unsigned, 3> order{0, 2, 1};
    packed.resize(meshopt_encodeIndexBufferBound(3, 3));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), order.data(), 3));
    const int indices = file.add<std::uint16_t>("SCALAR", {0, 0, 0});
    file.primitive()["indices"] = indices;
    pack_behind(file, indices, packed, {{"mode", "TRIANGLES"}, {"count", 3}, {"byteStride", 2}});
    return file;
}

GltfFile draco_file() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int places = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const std::array<float, 9> at{0, 0, 0, 2, 0, 0, 0, 3, 0};
    const std::array<std::uint8_t, 3> amber{255, 55, 0};
    builder.SetAttributeValuesForFace(places, draco::FaceIndex(0), &at[0], &at[3], &at[6]);
    builder.SetPerFaceAttributeValueForFace(colors, draco::FaceIndex(0), amber.data());
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    GltfFile file;
    file.attribute("COLOR_0") = file.add<std::uint8_t>("VEC3", std::vector<std::uint8_t>(9), true);
    file.primitive()["indices"] = file.add<std::uint16_t>("SCALAR", {0, 0, 0});
    for (Json& accessor : file.json["accessors"]) accessor.erase("bufferView");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.add_view({packed.data(), packed.size()})},
        {"attributes", {{"POSITION", places}, {"COLOR_0", colors}}}};
    file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    return file;
}

}  // namespace

TEST_CASE("integers are scaled only if they are normalised, and may be interleaved") {
    GltfFile file;
    file.attribute("POSITION") =
        file.add<std::int8_t>("VEC3", {0, 0, 0, 9, 9, 127, 0, 0, 9, 9, 0, -128, 0, 9, 9}, true);
    file.json["accessors"].back()["count"] = 3;
    file.json["bufferViews"].back()["byteStride"] = 5;
    CHECK(file.mesh().positions == std::vector<Eigen::Vector3f>{{0, 0, 0}, {1, 0, 0}, {0, -1, 0}});
    file.json["accessors"].back()["normalized"] = false;
    CHECK(file.mesh().positions[2] == Eigen::Vector3f(0, -128, 0));

    file.wear(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
    file.attribute("TEXCOORD_0") = file.add<std::uint16_t>("VEC2", {0, 0, 65535, 0, 0, 32768}, true);
    CHECK(is_near(file.mesh().uvs[2], {0, 0.5F}));
}

TEST_CASE("a sparse accessor changes some items of its buffer view, or of zeros") {
    GltfFile file;
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", file.add_view("\2")}, {"componentType", 5121}}},
                      {"values", {{"bufferView", file.add_view(bytes_of_list<float>({0, 5, 0}))}}}};
    file.json["accessors"][0]["sparse"] = sparse;
    CHECK(file.mesh().positions == std::vector<Eigen::Vector3f>{{0, 0, 0}, {1, 0, 0}, {0, 5, 0}});
    file.json["accessors"][0].erase("bufferView");
    CHECK(file.mesh().positions == std::vector<Eigen::Vector3f>{{0, 0, 0}, {0, 0, 0}, {0, 5, 0}});
    file.json["accessors"][0]["count"] = 2;
    CHECK(contains(file.fault(), "accessor 0: it has 2 items, and a sparse value for item 2"));
}

TEST_CASE("strips and fans face one way, a mesh without normals is flat, and lines are left out") {
    GltfFile file;
    const bool is_a_strip = GENERATE(true, false);
    file.attribute("POSITION") = file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    file.primitive()["mode"] = is_a_strip ? 5 : 6;
    if (!is_a_strip) file.primitive()["indices"] = file.add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    CHECK(file.mesh().normals == std::vector<Eigen::Vector3f>(6, Eigen::Vector3f::UnitZ()));
    file.primitive()["mode"] = 1;
    CHECK(file.read().parts.empty());
}

TEST_CASE("meshopt's vertices, filters and triangles are decoded") {
    const scene::Mesh mesh = meshopt_file().mesh();
    CHECK(is_near(scene::Vec3(scene::bounds_of({mesh}).sizes()), {2, 3, 0}));
    CHECK(is_near(mesh.normals.at(0), {0, 0, -1}));
}

TEST_CASE("a Draco mesh is decoded, and scaled as its accessors say") {
    const scene::Mesh mesh = draco_file().mesh();
    CHECK(is_near(scene::Vec3(scene::bounds_of({mesh}).sizes()), {2, 3, 0}));
    CHECK(is_near(mesh.normals.at(0), {0, 0, 1}));
    CHECK(mesh.colors.at(0) == scene::Color{255, 128, 0});
}

TEST_CASE("a buffer is found by its escaped name, or in a data URI") {
    const TemporaryFolder folder;
    GltfFile file;
    const auto read = [&](const std::string& uri) {
        file.json["buffers"][0]["uri"] = uri;
        scene::write_file(folder.path / "a.gltf", "\xef\xbb\xbf" + file.json.dump());
        return read_model(folder.path / "a.gltf");
    };
    CHECK(contains(refusal([&] { read("my%20l%C3%A9vel+1.bin"); }), "\"my%20l%C3%A9vel+1.bin\" is missing"));
    scene::write_file(folder.path / "my lével+1.bin", file.binary);
    CHECK(read("my%20l%C3%A9vel+1.bin").side_files == std::vector{(folder.path / "my lével+1.bin").string()});
    const Model inside =
        read("data:application/x-any;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgD8AAAAA");
    CHECK(inside.parts.at(0).mesh.positions[1] == Eigen::Vector3f(2, 0, 0));
}

TEST_CASE("an extension that is lacking is refused by its name, if it is required") {
    GltfFile file;
    file.json["extensionsUsed"] = {"KHR_lights_punctual", "KHR_texture_basisu"};
    CHECK(file.fault().empty());
    file.json["extensionsRequired"] = file.json["extensionsUsed"];
    CHECK(contains(file.fault(), "made.glb: cannot be read: it requires KHR_texture_basisu, which"));
}

TEST_CASE("a fault is told with its place") {
    const auto [path, value, message] = GENERATE(table<std::string, std::string, std::string>(
        {{"/accessors/0/count", "4", "node 0: mesh 0: accessor 0: it reaches past the end of buffer view 0"},
         {"/accessors/0/count", "4000000000", "accessor 0: it has 4000000000 items; the limit is"},
         {"/accessors/0/byteOffset", "18446744073709551612", "it reaches past the end of buffer view 0"},
         {"/accessors/0/type", "\"VEC2\"", "its items have 2 numbers, and 3 are needed"},
         {"/bufferViews/0/byteOffset", "4", "buffer view 0: it reaches past the end of buffer 0"},
         {"/meshes/0/primitives/0/material", "3", "mesh 0: there is no material 3"},
         {"/meshes/0/primitives/0/attributes", "7", "mesh 0: its primitives are not a list of objects"},
         {"/bufferViews/0/byteStride", "9223372036854775808", "buffer view 0: its stride is more than"},
         {"/nodes/0/children", "[0]", "node 0 is under itself"},
         {"/nodes/0/scale", "[1, 2]", "node 0: its scale has 2 numbers, and 3 are needed"},
         {"/nodes/0/extensions", R"({"KHR_node_visibility": {"visible": 1}})",
          "node 0: type must be boolean"},
         {"/asset/version", "\"3.0\"", "it is glTF 3.0"}}));
    GltfFile file;
    file.json[Json::json_pointer(path)] = Json::parse(value);
    const std::string fault = file.fault();
    INFO(fault);
    CHECK(contains(fault, message));
}

TEST_CASE("a file that is cut short, or nested without end, is refused") {
    const std::string whole = GltfFile().glb();
    for (std::size_t size = 0; size < whole.size(); ++size)
        CHECK(!refusal([&] { read_gltf(whole.substr(0, size), "a.glb"); }).empty());
    const std::string deep = R"({"extras": )" + std::string(100'000, '[') + std::string(100'000, ']') + "}";
    CHECK(contains(refusal([&] { read_gltf(deep, "a.gltf"); }), "nested too deep"));
    CHECK(contains(refusal([] { read_gltf("{\n\"asset\": ,}", "a.gltf"); }), "line 2, column 10"));
}

TEST_CASE("a triangle with a vertex that is not there is left out, with a warning") {
    GltfFile file;
    file.primitive()["indices"] = file.add<std::uint32_t>("SCALAR", {0, 1, 3, 0, 1, 2, 0, 1, UINT32_MAX});
    CHECK(file.mesh().triangles.size() == 1);
    CHECK(contains(file.read().warnings.at(0), "made.glb: triangles with a vertex that their mesh lacks"));
}

TEST_CASE("a compressed file that is garbled anywhere is read or refused") {
    const std::string sound = (GENERATE(true, false) ? meshopt_file() : draco_file()).glb();
    std::mt19937 random(5);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string bytes = sound;
        bytes[random() % bytes.size()] = "0129-\xff"[random() % 6];
        refused += refusal([&] { checked(read_gltf(bytes, "a.glb")); }).empty() ? 0 : 1;
    }
    CHECK(refused > 500);
}
