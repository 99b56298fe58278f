#include "motionlib/formats/gltf/materials.h"

namespace cueline::motionlib::gltf {
namespace {

/// Clear glass is seen by what it reflects and bends. A little of its colour stands for those.
constexpr double opacity_of_glass = 0.2;

scene::Color color_of(std::span<const double> light, double strength = 1) {
    return {scene::channel_of_light(strength * light[0]), scene::channel_of_light(strength * light[1]),
            scene::channel_of_light(strength * light[2])};
}

Mapping mapping_of(const tinygltf::TextureInfo& use) {
    Mapping mapping{use.texCoord};
    const Json change = extension_of(use, "KHR_texture_transform");
    if (change.is_null()) return mapping;
    const auto offset = change.value("offset", std::array{0.0F, 0.0F});
    const auto scale = change.value("scale", std::array{1.0F, 1.0F});
    mapping.uv_set = change.value("texCoord", use.texCoord);
    // The angle is anticlockwise in the picture, whose second axis points down.
    mapping.transform = Eigen::Translation2f(offset[0], offset[1]) *
                        Eigen::Rotation2Df(-change.value("rotation", 0.0F)) *
                        Eigen::Scaling(scale[0], scale[1]);
    return mapping;
}

/// The older sort of material has its colour under other names.
tinygltf::PbrMetallicRoughness base_of(const tinygltf::Material& source) {
    const Json glossy = extension_of(source, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.is_null()) return source.pbrMetallicRoughness;
    tinygltf::PbrMetallicRoughness base;
    const auto factor = glossy.value("diffuseFactor", std::array{1.0, 1.0, 1.0, 1.0});
    base.baseColorFactor.assign(factor.begin(), factor.end());
    const Json use = glossy.value("diffuseTexture", Json::object());
    base.baseColorTexture.index = use.value("index", -1);
    base.baseColorTexture.texCoord = use.value("texCoord", 0);
    base.baseColorTexture.extensions_json_string = part_of(use, "/extensions").dump();
    return base;
}

/// The share of light that passes through. None passes through metal.
double transmission_of(const tinygltf::Material& source) {
    const Json transmission = extension_of(source, "KHR_materials_transmission");
    if (transmission.is_null()) return 0;
    const tinygltf::PbrMetallicRoughness& base = source.pbrMetallicRoughness;
    const double metal = base.metallicRoughnessTexture.index < 0 ? base.metallicFactor : 0;
    return std::clamp(transmission.value("transmissionFactor", 0.0) * (1 - metal), 0.0, 1.0);
}

scene::Sampling::Wrap wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? scene::Sampling::Wrap::clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? scene::Sampling::Wrap::mirror
                                                           : scene::Sampling::Wrap::repeat;
}

}  // namespace

const MappedMaterial& Materials::at(int index) {
    if (!materials_.contains(index) && index != -1) {
        const tinygltf::Material& source = item_of(document_.core.materials, index, "material");
        materials_.emplace(index, within("material", index, [&] { return read(source); }));
    }
    return materials_[index];
}

MappedMaterial Materials::read(const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness base = base_of(source);
    MappedMaterial look{
        {.name = source.name, .color = color_of(base.baseColorFactor), .two_sided = source.doubleSided}};
    scene::Material& material = look.material;
    const double alpha = std::clamp(base.baseColorFactor[3], 0.0, 1.0);
    material.blended = source.alphaMode == "BLEND";
    material.cut_out = source.alphaMode == "MASK";
    if (material.blended) material.opacity = alpha;
    if (material.cut_out) material.cutoff = std::max(source.alphaCutoff, 0.0) / std::max(alpha, 1e-6);
    material.opacity *= std::lerp(1.0, opacity_of_glass, transmission_of(source));
    // In a VRM this stands in for toon shading, which is lit.
    material.unlit = source.extensions.contains("KHR_materials_unlit") && !document_.is_vrm();

    if (const tinygltf::TextureInfo& use = base.baseColorTexture; use.index >= 0) {
        const Picture& picture = picture_of(use.index);
        shelf_.apply(material, picture.reference, picture.bytes);
        material.sampling = sampling_of(use.index);
        look.color = mapping_of(use);
    }
    if (!material.unlit) add_glow(source, look);
    return look;
}

void Materials::add_glow(const tinygltf::Material& source, MappedMaterial& look) {
    const Json boost = extension_of(source, "KHR_materials_emissive_strength");
    scene::Glow glow{
        color_of(source.emissiveFactor, boost.is_null() ? 1 : boost.value("emissiveStrength", 1.0))};
    if (glow.color == scene::Color{}) return;
    if (const tinygltf::TextureInfo& use = source.emissiveTexture; use.index >= 0) {
        const Picture& picture = picture_of(use.index);
        glow.texture = shelf_.find(picture.reference, picture.bytes);
        if (!glow.texture) return;
        glow.sampling = sampling_of(use.index);
        look.glow = mapping_of(use);
    }
    look.material.glow = std::move(glow);
}

const Materials::Picture& Materials::picture_of(int texture) {
    const tinygltf::Texture& source = item_of(document_.core.textures, texture, "texture");
    const Json webp = extension_of(source, "EXT_texture_webp");
    const int index = source.source < 0 && !webp.is_null() ? webp.value("source", -1) : source.source;
    const auto [known, is_new] = pictures_.try_emplace(index, Picture{fmt::format("image {}", index)});
    Picture& picture = known->second;
    if (!is_new) return picture;
    if (index < 0) return picture = {"with no image"};
    const Json& image = item_of(document_.images, index, "image");
    within("image", index, [&] {
        if (image.contains("bufferView")) {
            picture.bytes = buffers_.view(image.at("bufferView").get<int>());
        } else if (const auto& uri = image.at("uri").get_ref<const std::string&>();
                   auto bytes = bytes_in(uri)) {
            picture.bytes = std::move(*bytes);
        } else {
            picture.reference = uri;
        }
    });
    return picture;
}

scene::Sampling Materials::sampling_of(int texture) const {
    const int index = document_.core.textures[texture].sampler;
    if (index < 0) return {};
    const tinygltf::Sampler& sampler = item_of(document_.core.samplers, index, "sampler");
    return {{wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)},
            sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

}  // namespace cueline::motionlib::gltf
