#include "motionlib/formats/gltf_writer.h"

#include <set>
#include <sstream>

#include <fmt/format.h>
#include <tiny_gltf.h>

namespace cueline::motionlib {
namespace {

using Floats = std::vector<float>;

constexpr float hidden_scale = 1e-5F;  // a scale of 0 cannot be inverted, which importers trip over
/// The share of a frame by which a step comes early, so that no rounding makes it a whole frame late.
constexpr float step_lead = 0.05F;

template <class Vector>
Vector as_written(const Vector& scale) {
    return scale.isZero(0) ? Vector::Constant(hidden_scale) : scale;
}

template <class Value>
bool stays_at(const Value& value, const std::vector<Value>& values) {
    return std::ranges::all_of(
        values, [&](const Value& each) { return (each - value).norm() <= 1e-7F + 3e-7F * value.norm(); });
}

/// A property of a node, which is left out if it is the `usual`.
template <class Value>
Value property(const std::vector<double>& numbers, const Value& usual) {
    return numbers.empty() ? usual
                           : Value(Eigen::VectorXd::Map(numbers.data(), usual.size()).template cast<float>());
}

/// Names from model files may be in any encoding, and glTF takes UTF-8 alone.
std::string printable(std::string name) {
    for (std::size_t i = 0; i < name.size();) {
        const auto lead = std::uint8_t(name[i]);
        const std::size_t size = lead < 0x80   ? 1
                                 : lead < 0xc2 ? 0
                                 : lead < 0xe0 ? 2
                                 : lead < 0xf0 ? 3
                                 : lead < 0xf5 ? 4
                                               : 0;
        const std::string_view rest = std::string_view(name).substr(i + 1, size - 1);
        const bool whole = size > 0 && rest.size() == size - 1 &&
                           std::ranges::all_of(rest, [](char c) { return (c & 0xc0) == 0x80; });
        if (!whole || lead < ' ') name[i] = '_';
        i += whole ? size : 1;
    }
    return name;
}

template <class Numbers>
std::vector<double> listed(const Numbers& numbers) {
    return {numbers.begin(), numbers.end()};
}

template <class List>
int append(List& list, typename List::value_type item) {
    list.push_back(std::move(item));
    return int(list.size()) - 1;
}

}  // namespace

struct GltfWriter::Parts {
    tinygltf::Model file;
    tinygltf::Animation take;
    Floats times;
    std::map<Floats, int> time_accessors;
    std::set<std::string> names;
    std::map<const scene::Texture*, int> textures;
    std::map<const scene::Mesh*, tinygltf::Primitive> primitives;
    std::map<std::tuple<const scene::Mesh*, int, int, int>, int> meshes;

    int add_view(const void* data, std::size_t size, int target) {
        std::vector<unsigned char>& bytes = file.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = bytes.size();
        view.byteLength = size;
        view.target = target;
        bytes.insert(bytes.end(), static_cast<const unsigned char*>(data),
                     static_cast<const unsigned char*>(data) + size);
        bytes.resize((bytes.size() + 3) / 4 * 4);
        return append(file.bufferViews, view);
    }

    template <class Item>
    int add_accessor(const std::vector<Item>& items, int component, int type, int target = 0) {
        tinygltf::Accessor accessor;
        const std::size_t size = items.size() * sizeof(Item);
        accessor.bufferView = add_view(items.data(), size, target);
        accessor.componentType = component;
        accessor.type = type;
        accessor.count = size / std::size_t(tinygltf::GetComponentSizeInBytes(component) *
                                            tinygltf::GetNumComponentsInType(type));
        return append(file.accessors, accessor);
    }

    template <class Item>
    int add_attribute(const std::vector<Item>& items, int type,
                      int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        return add_accessor(items, component, type, TINYGLTF_TARGET_ARRAY_BUFFER);
    }

    int image_of(const scene::Texture& source) {
        const auto [known, is_new] = textures.try_emplace(&source);
        if (!is_new) return known->second;
        tinygltf::Image image;
        image.mimeType = source.is_jpeg() ? "image/jpeg" : "image/png";
        image.bufferView = add_view(source.encoded.data(), source.encoded.size(), 0);
        return known->second = append(file.images, image);
    }

    template <class List>
    static int append_once(List& list, typename List::value_type item) {
        const auto known = std::find(list.begin(), list.end(), item);
        return known != list.end() ? int(known - list.begin()) : append(list, std::move(item));
    }

    int texture_of(const scene::Texture& source, const scene::Sampling& sampling) {
        tinygltf::Texture texture;
        texture.source = image_of(source);
        if (sampling != scene::Sampling{}) {
            constexpr std::array wraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                       TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
            tinygltf::Sampler sampler;
            sampler.wrapS = wraps[std::size_t(sampling.wrap[0])];
            sampler.wrapT = wraps[std::size_t(sampling.wrap[1])];
            if (sampling.nearest) sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
            texture.sampler = append_once(file.samplers, sampler);
        }
        return append_once(file.textures, texture);
    }

    int material_of(const scene::Material& source, scene::Color owner) {
        const scene::Color color = source.worn_by(owner);
        tinygltf::Material material;
        material.name = printable(source.name);
        material.doubleSided = source.two_sided;
        material.alphaMode = source.opacity < 1 || source.blended ? "BLEND"
                             : source.cut_out                     ? "MASK"
                                                                  : "OPAQUE";
        if (material.alphaMode == "MASK") material.alphaCutoff = source.cutoff;
        const scene::Glow& glow = source.glow;
        material.emissiveFactor = {scene::light_of(glow.color.red), scene::light_of(glow.color.green),
                                   scene::light_of(glow.color.blue)};
        if (glow.texture) material.emissiveTexture.index = texture_of(*glow.texture, glow.sampling);
        if (glow.texture && source.texture) material.emissiveTexture.texCoord = 1;
        if (source.unlit) {
            material.extensions["KHR_materials_unlit"] = tinygltf::Value(tinygltf::Value::Object());
            append_once(file.extensionsUsed, "KHR_materials_unlit");
        }
        tinygltf::PbrMetallicRoughness& look = material.pbrMetallicRoughness;
        look.baseColorFactor = {scene::light_of(color.red), scene::light_of(color.green),
                                scene::light_of(color.blue), source.opacity};
        look.metallicFactor = 0;
        look.roughnessFactor = 0.75;
        if (source.texture) look.baseColorTexture.index = texture_of(*source.texture, source.sampling);
        return append_once(file.materials, material);
    }

    int add_places(const std::vector<Eigen::Vector3f>& places) {
        const int accessor = add_attribute(places, TINYGLTF_TYPE_VEC3);
        Eigen::AlignedBox3f bounds;
        for (const Eigen::Vector3f& place : places) bounds.extend(place);
        file.accessors.back().minValues = listed(bounds.min());
        file.accessors.back().maxValues = listed(bounds.max());
        return accessor;
    }

    tinygltf::Primitive primitive_of(const scene::Mesh& mesh, const std::vector<std::string>& morphs) {
        const auto [known, is_new] = primitives.try_emplace(&mesh);
        tinygltf::Primitive& primitive = known->second;
        if (!is_new) return primitive;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.indices = add_accessor(mesh.triangles, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                         TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
        primitive.attributes["POSITION"] = add_places(mesh.positions);
        for (const std::string& name : morphs) {
            const auto morph = std::ranges::find(mesh.morphs, name, &scene::Morph::name);
            primitive.targets.emplace_back()["POSITION"] =
                add_places(morph != mesh.morphs.end() ? morph->shifts
                                                      : std::vector<Eigen::Vector3f>(
                                                            mesh.positions.size(), Eigen::Vector3f::Zero()));
        }
        primitive.attributes["NORMAL"] = add_attribute(mesh.normals, TINYGLTF_TYPE_VEC3);
        if (!mesh.uvs.empty())
            primitive.attributes["TEXCOORD_0"] = add_attribute(mesh.uvs, TINYGLTF_TYPE_VEC2);
        if (!mesh.glow_uvs.empty())
            primitive.attributes[mesh.uvs.empty() ? "TEXCOORD_0" : "TEXCOORD_1"] =
                add_attribute(mesh.glow_uvs, TINYGLTF_TYPE_VEC2);

        Floats lights;
        for (std::size_t i = 0; const auto& [red, green, blue] : mesh.colors) {
            for (const std::uint8_t channel : {red, green, blue})
                lights.push_back(float(scene::light_of(channel)));
            if (!mesh.alphas.empty()) lights.push_back(mesh.alphas[i++]);
        }
        if (!lights.empty())
            primitive.attributes["COLOR_0"] =
                add_attribute(lights, mesh.alphas.empty() ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4);
        if (mesh.skin.empty()) return primitive;
        std::vector<std::uint16_t> joints;
        Floats weights;
        for (const scene::SkinWeights& skin : mesh.skin) {
            for (int k = 0; k < 4; ++k)
                joints.push_back(weights.emplace_back(std::max(skin.weights[k], 0.0F)) > 0 ? skin.joints[k]
                                                                                           : 0);
        }
        primitive.attributes["JOINTS_0"] =
            add_attribute(joints, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        primitive.attributes["WEIGHTS_0"] = add_attribute(weights, TINYGLTF_TYPE_VEC4);
        return primitive;
    }

    template <class Value>
    void add_channel(int node, const char* path, const Floats& when, const std::vector<Value>& values,
                     int type, const char* interpolation = "LINEAR") {
        const auto [known, is_new] = time_accessors.try_emplace(when);
        if (is_new) {
            known->second = add_accessor(when, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_SCALAR);
            file.accessors.back().minValues = {when.front()};
            file.accessors.back().maxValues = {when.back()};
        }
        tinygltf::AnimationSampler sampler;
        sampler.input = known->second;
        sampler.output = add_accessor(values, TINYGLTF_COMPONENT_TYPE_FLOAT, type);
        sampler.interpolation = interpolation;
        tinygltf::AnimationChannel channel;
        channel.sampler = append(take.samplers, sampler);
        channel.target_node = node;
        channel.target_path = path;
        take.channels.push_back(channel);
    }

    Floats times_from(std::size_t first, std::size_t count) const {
        const std::span part = std::span(times).subspan(first, count);
        return {part.begin(), part.end()};
    }

    /// One that never changes has a key at each end only.
    template <class Value>
    void add_curve(int node, const char* path, const std::vector<Value>& values) {
        const int type = Value::SizeAtCompileTime == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4;
        if (times.size() > 2 && stays_at(values.front(), values))
            return add_channel(node, path, {times.front(), times.back()}, std::vector(2, values.front()),
                               type);
        add_channel(node, path, times, values, type);
    }

    void add_scales(int node, const std::vector<Eigen::Vector3f>& scales) {
        std::vector<Eigen::Vector3f> seen = scales;
        if (std::erase(seen, Eigen::Vector3f::Zero()) == 0) return add_curve(node, "scale", scales);
        // A node that also grows or shrinks is interpolated, and has a key of its own just before each step.
        const bool only_steps = seen.empty() || stays_at(seen.front(), seen);
        Floats when;
        std::vector<Eigen::Vector3f> values;
        for (std::size_t i = 0; i < scales.size(); ++i) {
            const bool steps = i > 0 && scales[i].isZero(0) != scales[i - 1].isZero(0);
            const float lead = steps ? step_lead * (times[i] - times[i - 1]) : 0;
            if (const float before = times[i] - 2 * lead; steps && !only_steps && before < times[i] - lead) {
                when.push_back(before);
                values.push_back(values.back());
            }
            when.push_back(times[i] - lead);
            values.push_back(as_written(scales[i]));
        }
        add_channel(node, "scale", when, values, TINYGLTF_TYPE_VEC3, only_steps ? "STEP" : "LINEAR");
    }
};

void GltfWriter::Track::add(const Trs& place) {
    // Of the two quaternions for a rotation, the one that is the short way from the last.
    const Eigen::Vector4f rotation = place.frame.rotation.normalized().coeffs().cast<float>();
    const bool is_far = rotations.empty() ? rotation.w() < 0 : rotation.dot(rotations.back()) < 0;
    positions.emplace_back(place.frame.position.cast<float>());
    rotations.push_back(is_far ? Eigen::Vector4f(-rotation) : rotation);
    scales.emplace_back(place.scale.cast<float>());
}

Trs GltfWriter::Track::front() const {
    return {{positions.front().cast<double>(), Quat(Eigen::Vector4d(rotations.front().cast<double>()))},
            scales.front().cast<double>()};
}

GltfWriter::GltfWriter(std::size_t frames, double frame_time, const std::string& animation)
    : parts_(std::make_unique<Parts>()) {
    parts_->file.asset.generator = "Cueline";
    parts_->file.buffers.emplace_back();
    parts_->file.scenes.emplace_back().name = "scene";
    parts_->file.defaultScene = 0;
    parts_->take.name = printable(animation);
    for (std::size_t i = 0; i < frames; ++i) parts_->times.push_back(float(double(i) * frame_time));
}

GltfWriter::~GltfWriter() = default;

int GltfWriter::add_node(const std::string& name, int parent, const Trs& place, const std::string& original) {
    std::string unique = printable(name);
    for (int twin = 2; parts_->names.contains(unique); ++twin)
        unique = fmt::format("{}_{}", printable(name), twin);
    const int node = copy_node(unique, parent, place);
    if (!original.empty())
        parts_->file.nodes[node].extras =
            tinygltf::Value(tinygltf::Value::Object{{"original_name", tinygltf::Value(printable(original))}});
    return node;
}

int GltfWriter::copy_node(const std::string& name, int parent, const Trs& place) {
    tinygltf::Node node;
    node.name = *parts_->names.insert(printable(name)).first;
    const auto& [position, rotation] = place.frame;
    if (!position.isZero()) node.translation = listed(position);
    if (!rotation.isApprox(Quat::Identity())) node.rotation = listed(rotation.normalized().coeffs());
    if (!place.scale.isOnes(1e-7)) node.scale = listed(as_written(place.scale));
    const int number = append(parts_->file.nodes, node);
    (parent < 0 ? parts_->file.scenes[0].nodes : parts_->file.nodes[parent].children).push_back(number);
    return number;
}

void GltfWriter::set_meshes(int node, std::span<const scene::Mesh> meshes, scene::Color owner,
                            const std::vector<std::string>& morphs) {
    if (meshes.empty()) return;
    if (std::ranges::all_of(meshes, [](const scene::Mesh& each) { return each.material.tint == 0; }))
        owner = {};
    const auto [known, is_new] =
        parts_->meshes.try_emplace({meshes.data(), owner.red, owner.green, owner.blue});
    if (is_new) {
        tinygltf::Mesh mesh;
        mesh.name = parts_->file.nodes[node].name;
        for (const scene::Mesh& each : meshes)
            mesh.primitives.emplace_back(parts_->primitive_of(each, morphs)).material =
                parts_->material_of(each.material, owner);
        tinygltf::Value::Array names;
        for (const std::string& name : morphs) names.emplace_back(printable(name));
        if (!names.empty())
            mesh.extras = tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
        known->second = append(parts_->file.meshes, mesh);
    }
    parts_->file.nodes[node].mesh = known->second;
}

void GltfWriter::add_skin(const std::string& name, const std::vector<int>& nodes, std::span<const Bone> bones,
                          int skeleton) {
    tinygltf::Skin skin;
    skin.name = printable(name);
    skin.skeleton = skeleton;
    std::vector<Eigen::Matrix4f> matrices;
    for (const Bone& bone : bones) {
        skin.joints.push_back(bone.node);
        matrices.emplace_back(bone.offset.matrix().cast<float>()).row(3) = Eigen::RowVector4f::UnitW();
    }
    skin.inverseBindMatrices =
        parts_->add_accessor(matrices, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_MAT4);
    const int number = append(parts_->file.skins, skin);
    for (const int node : nodes) parts_->file.nodes[node].skin = number;
}

void GltfWriter::animate(int node, const Track& track, Keep keep) {
    const tinygltf::Node& rest = parts_->file.nodes[node];
    if (keep == Keep::all ||
        !stays_at(property<Eigen::Vector3f>(rest.translation, {0, 0, 0}), track.positions))
        parts_->add_curve(node, "translation", track.positions);
    if (keep != Keep::nothing ||
        !stays_at(property<Eigen::Vector4f>(rest.rotation, {0, 0, 0, 1}), track.rotations))
        parts_->add_curve(node, "rotation", track.rotations);
    if (keep == Keep::all || !stays_at(property<Eigen::Vector3f>(rest.scale, {1, 1, 1}), track.scales))
        parts_->add_scales(node, track.scales);
}

void GltfWriter::animate_from(std::size_t first_frame, int node, const Track& track) {
    const Floats when = parts_->times_from(first_frame, track.positions.size());
    if (!stays_at(track.positions.front(), track.positions))
        parts_->add_channel(node, "translation", when, track.positions, TINYGLTF_TYPE_VEC3);
    if (!stays_at(track.rotations.front(), track.rotations))
        parts_->add_channel(node, "rotation", when, track.rotations, TINYGLTF_TYPE_VEC4);
}

void GltfWriter::morph(int node, const Floats& weights) {
    parts_->file.nodes[node].weights =
        listed(std::span(weights).first(weights.size() / parts_->times.size()));
    parts_->add_channel(node, "weights", parts_->times, weights, TINYGLTF_TYPE_SCALAR);
}

void GltfWriter::set_camera(int node, const Lens& lens, std::size_t first_frame) {
    using tinygltf::Value;
    tinygltf::Camera camera;
    camera.name = parts_->file.nodes[node].name;
    camera.type = "perspective";
    camera.perspective.aspectRatio = lens.aspect;
    camera.perspective.yfov = lens.fields_of_view.front();
    camera.perspective.znear = 0.05;
    camera.perspective.zfar = 1000;
    Value::Array shots;
    for (const auto& [start, end] : lens.shots) shots.emplace_back(Value::Array{Value(start), Value(end)});
    Value::Object extras{
        {"id", Value(printable(lens.id))}, {"lens", Value(lens.millimetres)}, {"sensor", Value(lens.sensor)}};
    if (!shots.empty()) extras["shots"] = Value(shots);
    parts_->file.nodes[node].extras = Value(extras);
    parts_->file.nodes[node].camera = append(parts_->file.cameras, camera);

    const Floats angles(lens.fields_of_view.begin(), lens.fields_of_view.end());
    if (std::ranges::count(angles, angles.front()) == std::ssize(angles)) return;
    parts_->add_channel(-1, "pointer", parts_->times_from(first_frame, angles.size()), angles,
                        TINYGLTF_TYPE_SCALAR);
    const std::string pointer =
        "/cameras/" + std::to_string(parts_->file.nodes[node].camera) + "/perspective/yfov";
    parts_->take.channels.back().target_extensions["KHR_animation_pointer"] =
        Value(Value::Object{{"pointer", Value(pointer)}});
    Parts::append_once(parts_->file.extensionsUsed, "KHR_animation_pointer");
}

void GltfWriter::set_copyright(const std::string& text) {
    parts_->file.asset.copyright = text;
}

void GltfWriter::set_light(int node, const Light& light) {
    using tinygltf::Value;
    tinygltf::Light written;
    written.name = parts_->file.nodes[node].name;
    written.color = {scene::light_of(light.color.red), scene::light_of(light.color.green),
                     scene::light_of(light.color.blue)};
    written.intensity = light.intensity;
    written.range = light.reach.value_or(0);
    // No spot is wider than a half sphere.
    const bool is_a_spot = light.cone && *light.cone <= scene::pi / 2;
    written.type = !light.reach ? "directional" : is_a_spot ? "spot" : "point";
    if (is_a_spot) {
        written.spot.outerConeAngle = *light.cone;
        written.spot.innerConeAngle = 0.55 * *light.cone;
    }
    parts_->file.nodes[node].extensions["KHR_lights_punctual"] =
        Value(Value::Object{{"light", Value(append(parts_->file.lights, written))}});
    Parts::append_once(parts_->file.extensionsUsed, "KHR_lights_punctual");
    Value::Array spans;
    for (const auto& [start, end] : light.spans) spans.emplace_back(Value::Array{Value(start), Value(end)});
    if (!spans.empty()) parts_->file.nodes[node].extras = Value(Value::Object{{"on", Value(spans)}});
}

std::string GltfWriter::finish(bool binary) {
    tinygltf::Model& file = parts_->file;
    if (!parts_->take.channels.empty()) file.animations.push_back(parts_->take);
    if (file.buffers[0].data.empty()) file.buffers.clear();
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    std::ostringstream stream;
    writer.WriteGltfSceneToStream(&file, stream, false, binary);
    std::string bytes = std::move(stream).str();
    // tinygltf gives every channel a node, and a pointer may have none. Spaces keep a GLB's lengths right.
    constexpr std::string_view no_node = R"("node":-1,)";
    auto left = std::ranges::count(parts_->take.channels, -1, &tinygltf::AnimationChannel::target_node);
    for (std::size_t at = 0; left > 0 && (at = bytes.find(no_node, at)) != std::string::npos; --left)
        bytes.replace(at, no_node.size(), no_node.size(), ' ');
    return bytes;
}

}  // namespace cueline::motionlib
