#include "motionlib/formats/gltf_writer.h"

#include <optional>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <tiny_gltf.h>

namespace cueline::motionlib {
namespace {

using Floats = std::vector<float>;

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
    std::optional<int> times_accessor;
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

    int texture_of(const scene::Texture& source) {
        const auto [known, is_new] = textures.try_emplace(&source);
        if (!is_new) return known->second;
        tinygltf::Image image;
        image.mimeType = source.is_jpeg() ? "image/jpeg" : "image/png";
        image.bufferView = add_view(source.encoded.data(), source.encoded.size(), 0);
        tinygltf::Texture texture;
        texture.source = append(file.images, image);
        return known->second = append(file.textures, texture);
    }

    int material_of(const scene::Material& source, scene::Color owner) {
        const scene::Color color = source.worn_by(owner);
        tinygltf::Material material;
        material.name = printable(source.name);
        material.doubleSided = source.two_sided;
        material.alphaMode = source.opacity < 1                 ? "BLEND"
                             : source.cut_out && source.texture ? "MASK"
                                                                : "OPAQUE";
        material.emissiveFactor = {0, 0, 0};
        tinygltf::PbrMetallicRoughness& look = material.pbrMetallicRoughness;
        look.baseColorFactor = {scene::light_of(color.red), scene::light_of(color.green),
                                scene::light_of(color.blue), source.opacity};
        look.metallicFactor = 0;
        look.roughnessFactor = 0.75;
        if (source.texture) look.baseColorTexture.index = texture_of(*source.texture);
        const auto known = std::ranges::find_if(
            file.materials, [&](const tinygltf::Material& each) { return each == material; });
        return known != file.materials.end() ? int(known - file.materials.begin())
                                             : append(file.materials, material);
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

        Floats lights;
        for (const auto& [red, green, blue] : mesh.colors) {
            for (const std::uint8_t channel : {red, green, blue})
                lights.push_back(float(scene::light_of(channel)));
        }
        if (!lights.empty()) primitive.attributes["COLOR_0"] = add_attribute(lights, TINYGLTF_TYPE_VEC3);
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

    void add_channel(int node, const char* path, const Floats& values, int type) {
        if (!times_accessor) {
            times_accessor = add_accessor(times, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_SCALAR);
            file.accessors.back().minValues = {times.front()};
            file.accessors.back().maxValues = {times.back()};
        }
        tinygltf::AnimationSampler sampler;
        sampler.input = *times_accessor;
        sampler.output = add_accessor(values, TINYGLTF_COMPONENT_TYPE_FLOAT, type);
        tinygltf::AnimationChannel channel;
        channel.sampler = append(take.samplers, sampler);
        channel.target_node = node;
        channel.target_path = path;
        take.channels.push_back(channel);
    }
};

GltfWriter::GltfWriter(std::size_t frames, double frame_time) : parts_(std::make_unique<Parts>()) {
    parts_->file.asset.generator = "Cueline";
    parts_->file.buffers.emplace_back();
    parts_->file.scenes.emplace_back().name = "scene";
    parts_->file.defaultScene = 0;
    parts_->take.name = "take";
    for (std::size_t i = 0; i < frames; ++i) parts_->times.push_back(float(double(i) * frame_time));
}

GltfWriter::~GltfWriter() = default;

int GltfWriter::add_node(const std::string& name, int parent, const ik::Frame& place,
                         const std::string& original) {
    tinygltf::Node node;
    node.name = printable(name);
    for (int twin = 2; !parts_->names.insert(node.name).second; ++twin)
        node.name = fmt::format("{}_{}", printable(name), twin);
    if (!place.position.isZero()) node.translation = listed(place.position);
    if (!place.rotation.isApprox(ik::Quat::Identity()))
        node.rotation = listed(place.rotation.normalized().coeffs());
    if (!original.empty())
        node.extras =
            tinygltf::Value(tinygltf::Value::Object{{"original_name", tinygltf::Value(printable(original))}});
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

void GltfWriter::set_skin(const std::vector<int>& nodes, std::vector<int> joints,
                          std::span<const ik::Frame> bind) {
    Floats matrices;
    for (const ik::Frame& frame : bind) {
        const Eigen::Isometry3d pose = Eigen::Translation3d(frame.position) * frame.rotation.normalized();
        const Eigen::Matrix4f inverse = pose.inverse().matrix().cast<float>();
        matrices.insert(matrices.end(), inverse.data(), inverse.data() + inverse.size());
    }
    tinygltf::Skin skin;
    skin.name = parts_->file.nodes[nodes.front()].name;
    skin.skeleton = joints.front();
    skin.joints = std::move(joints);
    skin.inverseBindMatrices =
        parts_->add_accessor(matrices, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TYPE_MAT4);
    const int number = append(parts_->file.skins, skin);
    for (const int node : nodes) parts_->file.nodes[node].skin = number;
}

void GltfWriter::animate(int node, std::span<const ik::Frame> frames) {
    const tinygltf::Node& rest = parts_->file.nodes[node];
    const ik::Vec3 position = rest.translation.empty() ? ik::Vec3::Zero() : ik::Vec3(rest.translation.data());
    const ik::Quat rotation = rest.rotation.empty() ? ik::Quat::Identity() : ik::Quat(rest.rotation.data());
    Floats positions;
    Floats rotations;
    bool moves = false;
    bool turns = false;
    Eigen::Vector4d last = rotation.coeffs();
    for (const ik::Frame& frame : frames) {
        moves |= (frame.position - position).norm() > 1e-7;
        turns |= frame.rotation.angularDistance(rotation) > 1e-7;
        // Of the two quaternions for a rotation, the one that is the short way from the last.
        last = frame.rotation.normalized().coeffs() * (frame.rotation.coeffs().dot(last) < 0 ? -1 : 1);
        positions.insert(positions.end(), frame.position.begin(), frame.position.end());
        rotations.insert(rotations.end(), last.begin(), last.end());
    }
    if (moves) parts_->add_channel(node, "translation", positions, TINYGLTF_TYPE_VEC3);
    if (turns) parts_->add_channel(node, "rotation", rotations, TINYGLTF_TYPE_VEC4);
}

void GltfWriter::morph(int node, const Floats& weights) {
    parts_->add_channel(node, "weights", weights, TINYGLTF_TYPE_SCALAR);
}

void GltfWriter::scale(int node, std::span<const double> scales) {
    if (std::ranges::count(scales, 1) == std::ssize(scales)) return;
    Floats values;
    for (const double scale : scales) values.insert(values.end(), 3, std::max(float(scale), 1e-5F));
    parts_->add_channel(node, "scale", values, TINYGLTF_TYPE_VEC3);
}

void GltfWriter::set_camera(int node, const Lens& lens) {
    using tinygltf::Value;
    tinygltf::Camera camera;
    camera.name = parts_->file.nodes[node].name;
    camera.type = "perspective";
    camera.perspective.aspectRatio = lens.aspect;
    camera.perspective.yfov = lens.field_of_view;
    camera.perspective.znear = 0.05;
    camera.perspective.zfar = 1000;
    Value::Array shots;
    for (const auto& [start, end] : lens.shots) shots.emplace_back(Value::Array{Value(start), Value(end)});
    Value::Object extras{{"lens", Value(lens.millimetres)}, {"sensor", Value(lens.sensor)}};
    if (!shots.empty()) extras["shots"] = Value(shots);
    parts_->file.nodes[node].extras = Value(extras);
    parts_->file.nodes[node].camera = append(parts_->file.cameras, camera);
}

std::string GltfWriter::finish(bool binary) {
    tinygltf::Model& file = parts_->file;
    if (!parts_->take.channels.empty()) file.animations.push_back(parts_->take);
    if (file.buffers[0].data.empty()) file.buffers.clear();
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    std::ostringstream stream;
    writer.WriteGltfSceneToStream(&file, stream, false, binary);
    return std::move(stream).str();
}

}  // namespace cueline::motionlib
