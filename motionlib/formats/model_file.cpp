#include "motionlib/formats/model_file.h"

#include <fmt/format.h>

#include "motionlib/formats/shown_meshes.h"
#include "motionlib/import/sanity.h"
#include "scene/files.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::motionlib {
namespace {

template <class Numbers>
bool is_sane(const Numbers& numbers) {
    return (numbers.array().abs() < model_limits::coordinate).all();
}

bool is_sane(const Quat& rotation) {
    return std::abs(rotation.norm() - 1) < 0.01;
}

template <class Value>
bool are_sane(const std::vector<Model::Key<Value>>& keys) {
    return !keys.empty() && std::ranges::is_sorted(keys, {}, &Model::Key<Value>::time) &&
           std::ranges::all_of(keys,
                               [](const auto& key) { return std::isfinite(key.time) && is_sane(key.value); });
}

/// What is wrong, if anything is, that the rest of the program could trip over.
std::string fault_of(const Model& model) {
    if (model.nodes.size() > model_limits::nodes)
        return fmt::format("it has {} nodes; the limit is {}", model.nodes.size(), model_limits::nodes);
    const NodePoses poses = rest_pose(model);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (!is_sane(poses[i].matrix()))
            return fmt::format("node \"{}\" has no finite place", model.nodes[i].name);
    }
    std::size_t triangles = 0;
    for (const auto& [node, mesh, bones] : model.parts) {
        const auto sane = [](const auto& each) { return is_sane(each); };
        const auto exist = [count = mesh.positions.size()](const auto& corners) {
            return std::ranges::max(corners) < count;
        };
        if (!std::ranges::all_of(mesh.positions, sane) || !std::ranges::all_of(mesh.uvs, sane) ||
            !std::ranges::all_of(mesh.glow_uvs, sane) || !std::ranges::all_of(mesh.triangles, exist) ||
            !std::ranges::all_of(
                mesh.morphs, [&](const scene::Morph& it) { return std::ranges::all_of(it.shifts, sane); }) ||
            !std::ranges::all_of(bones, sane, [](const Model::Bone& bone) { return bone.offset.matrix(); }))
            return fmt::format("mesh \"{}\" holds numbers that make no sense", mesh.name);
        triangles += mesh.triangles.size();
    }
    if (triangles > model_limits::triangles)
        return fmt::format("it has {} triangles; the limit is {}", triangles, model_limits::triangles);
    return {};
}

std::string fault_of(const Model::Recording& recording) {
    if (!(recording.duration <= scene::limits::seconds))
        return fmt::format("is longer than {} s", scene::limits::seconds);
    const bool sane = std::ranges::all_of(recording.channels, [](const Model::Channel& each) {
        return are_sane(each.positions) && are_sane(each.rotations) && are_sane(each.scales);
    });
    return sane ? "" : "holds numbers that make no sense";
}

Model read_by_extension(const std::filesystem::path& file) {
    const std::string extension = scene::lowered(file.extension().string());
    if (extension == ".bvh") return read_bvh(scene::read_text(file), file);
    if (extension == ".wrl" || extension == ".vrml") return read_vrml(scene::read_text(file), file);
    if (extension == ".glb" || extension == ".gltf" || extension == ".vrm" || extension == ".vrma")
        return read_gltf(scene::read_bytes(file), file);
    if (is_model_file(file)) return read_through_assimp(file);
    throw scene::FileError(file.string(),
                           "is in no format that can be imported; those are " +
                               scene::listed({model_extensions.begin(), model_extensions.end()}));
}

}  // namespace

Model read_model(const std::filesystem::path& file) {
    Model model = read_by_extension(file);
    model.file = file.string();
    drop_engine_meshes(model);
    return checked(std::move(model));
}

std::string name_for_clip(std::string given, const std::filesystem::path& file, std::size_t clips_before) {
    // FBX puts the rig's name first. The names that tools make up say less than the file's.
    given.erase(0, given.rfind('|') + 1);
    const bool is_made_up = given.empty() || given == "mixamo.com" || given.starts_with("Take 0") ||
                            given.starts_with("combinedAnim");
    if (!is_made_up) return given;
    return file.stem().string() + (clips_before > 0 ? fmt::format("_{}", clips_before + 1) : "");
}

Model checked(Model model) {
    if (const std::string fault = fault_of(model); !fault.empty())
        throw scene::FileError(model.file, "cannot be used: " + fault);
    std::erase_if(model.recordings, [&](const Model::Recording& recording) {
        const std::string fault = fault_of(recording);
        if (!fault.empty())
            model.warnings.push_back(
                fmt::format("{}: clip \"{}\" {}, and is left out", model.file, recording.name, fault));
        return !fault.empty();
    });
    std::ranges::copy(doubts_about(model), std::back_inserter(model.warnings));
    std::ranges::sort(model.side_files);
    model.side_files.erase(std::ranges::unique(model.side_files).begin(), model.side_files.end());
    std::erase(model.side_files, model.file);
    return model;
}

}  // namespace cueline::motionlib
