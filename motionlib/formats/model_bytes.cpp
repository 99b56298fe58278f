#include "motionlib/formats/model_bytes.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {
namespace {

/// Both ends are one build, so what holds no pointer goes as it lies in memory.
template <class Value>
auto plain(Value& value) {
    return binary_data(&value, sizeof value);
}

template <class Archive, class... Item>
void plain_lists(Archive& archive, std::vector<Item>&... lists) {
    const auto pass = [&](auto& list) {
        std::size_t size = list.size();
        archive(size);
        list.resize(size);
        archive(binary_data(list.data(), size * sizeof list[0]));
    };
    (pass(lists), ...);
}

}  // namespace

using cueline::motionlib::Model;

template <class Archive>
void serialize(Archive& archive, cueline::scene::Texture& it) {
    archive(it.encoded, it.width, it.height, it.rgba);
}

template <class Archive>
void serialize(Archive& archive, cueline::scene::Material& it) {
    archive(it.name, plain(it.color), it.tint, it.opacity, it.texture, it.cut_out, it.two_sided);
    archive(it.cutoff, it.blended, it.unlit, plain(it.sampling));
    archive(plain(it.glow.color), it.glow.texture, plain(it.glow.sampling));
}

template <class Archive>
void serialize(Archive& archive, cueline::scene::Morph& it) {
    archive(it.name);
    plain_lists(archive, it.shifts);
}

template <class Archive>
void serialize(Archive& archive, Model::Node& it) {
    archive(it.name, it.parent, plain(it.rest), it.is_joint);
}

template <class Archive>
void serialize(Archive& archive, Model::Part& it) {
    auto& mesh = it.mesh;
    archive(it.node, mesh.name, mesh.material, mesh.morphs);
    plain_lists(archive, it.bones, mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.skin,
                mesh.triangles, mesh.glow_uvs, mesh.alphas);
}

template <class Archive>
void serialize(Archive& archive, Model::Channel& it) {
    archive(it.node);
    plain_lists(archive, it.positions, it.rotations, it.scales);
}

template <class Archive>
void serialize(Archive& archive, Model::Recording& it) {
    archive(it.name, it.duration, it.frame_time, it.channels);
}

template <class Archive>
void serialize(Archive& archive, Model& it) {
    archive(it.file, it.side_files, it.nodes, it.parts, it.recordings, it.declared_roles, it.warnings);
}

}  // namespace cereal

namespace cueline::motionlib {

std::string bytes_of(const Model& model) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(model);
    return std::move(stream).str();
}

Model model_from(std::string bytes) {
    std::istringstream stream(std::move(bytes));
    Model model;
    cereal::BinaryInputArchive{stream}(model);
    return model;
}

}  // namespace cueline::motionlib
