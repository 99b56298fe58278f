// What is read of a material. tests/app/cli/materials_test.py looks at how it is drawn.
#include <webp/encode.h>

#include "tests/motionlib/gltf/gltf_file.h"

using namespace cueline;
using namespace cueline::motionlib;
using namespace cueline::test;

namespace {

const std::string textured = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";

scene::Material material_from(const std::string& text) {
    GltfFile file;
    file.wear(text);
    return file.mesh().material;
}

}  // namespace

TEST_CASE("a texture has its own set of coordinates, transform and sampler") {
    GltfFile file;
    file.wear(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
                  "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}})");
    file.attribute("TEXCOORD_1") = file.add<float>("VEC2", {0, 0, 3, 0, 0, 5});
    CHECK(file.mesh().uvs[1] == Eigen::Vector2f(3, 0));
    CHECK(file.mesh().glow_uvs[1] == Eigen::Vector2f(1, 0));

    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"]
             ["KHR_texture_transform"] = {
        {"texCoord", 0}, {"scale", {2, 1}}, {"rotation", scene::pi / 2}, {"offset", {0.5, 0}}};
    CHECK(is_near(file.mesh().uvs[1], {0.5F, -2}));

    file.json["textures"][0]["sampler"] =
        file.append("samplers", {{"wrapS", 33071}, {"wrapT", 33648}, {"magFilter", 9728}});
    using Wrap = scene::Sampling::Wrap;
    CHECK(file.mesh().material.sampling == scene::Sampling{{Wrap::clamp, Wrap::mirror}, true});
}

TEST_CASE("a WebP texture is decoded, and kept as a PNG for export") {
    const std::vector<std::uint8_t> pixels{10, 20, 30, 255, 200, 100, 50, 128};
    std::uint8_t* encoded = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(pixels.data(), 2, 1, 8, &encoded);
    GltfFile file;
    file.wear(textured, {reinterpret_cast<const char*>(encoded), size});
    WebPFree(encoded);
    file.json["textures"][0] = Json::parse(R"({"extensions": {"EXT_texture_webp": {"source": 0}}})");
    file.json["extensionsRequired"] = {"EXT_texture_webp"};
    const std::shared_ptr<const scene::Texture> texture = file.mesh().material.texture;
    REQUIRE(texture);
    CHECK(texture->rgba == pixels);
    CHECK(texture->encoded.starts_with("\x89PNG"));
}

TEST_CASE("a picture that cannot be had costs only the texture") {
    GltfFile file;
    file.wear(textured, "no picture");
    CHECK(contains(file.read().warnings.at(0), "texture \"image 0\" is no PNG"));
    file.json["images"][0] = {{"uri", "gone.png"}};
    CHECK(contains(file.read().warnings.at(0), "texture \"gone.png\" is missing"));
    CHECK(file.mesh().uvs.empty());
}

TEST_CASE("alpha counts as its mode says") {
    const std::string half = R"("pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}})";
    const scene::Material opaque = material_from("{" + half);
    CHECK((opaque.opacity == 1 && !opaque.blended && !opaque.cut_out));
    const scene::Material blended = material_from(R"({"alphaMode": "BLEND", )" + half);
    CHECK((blended.opacity == 0.5 && blended.blended && !blended.cut_out));
    const scene::Material masked = material_from(R"({"alphaMode": "MASK", "alphaCutoff": 0.2, )" + half);
    CHECK((masked.opacity == 1 && !masked.blended && masked.cut_out));
    CHECK(masked.cutoff == Approx(0.4));
}

TEST_CASE("vertex colours are kept beside a texture") {
    GltfFile file;
    file.wear(textured);
    file.attribute("COLOR_0") =
        file.add<std::uint8_t>("VEC4", {255, 0, 0, 255, 0, 255, 0, 51, 0, 0, 255, 0}, true);
    CHECK(file.mesh().material.texture);
    CHECK(file.mesh().colors.at(1) == scene::Color{0, 255, 0});
    CHECK(file.mesh().alphas.empty());
    file.json["materials"][0]["alphaMode"] = "BLEND";
    CHECK(file.mesh().alphas.at(1) == Approx(0.2));
}

TEST_CASE("what transmits light is see-through, unless it is metal") {
    const std::string glass = R"("extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})";
    CHECK(material_from(R"({"pbrMetallicRoughness": {"metallicFactor": 0}, )" + glass).opacity < 0.3);
    CHECK(material_from("{" + glass).opacity == 1);
}

TEST_CASE("emission has its strength, and an older sort of material its colour") {
    const scene::Material material = material_from(R"({"emissiveFactor": [0.25, 0, 0], "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1], "diffuseTexture": {"index": 0}}}})");
    CHECK(material.glow.color == scene::Color{255, 0, 0});
    CHECK(material.color == scene::Color{0, 255, 0});
    CHECK(material.texture);
}
