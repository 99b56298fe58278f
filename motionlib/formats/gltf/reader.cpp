// glTF 2, GLB, VRM and VRM animations. A file is parsed, and then read in the order in which its parts depend
// on each other: nodes, meshes, animations, and what makes it an avatar.
#include "motionlib/formats/gltf/animations.h"
#include "motionlib/formats/gltf/avatar.h"
#include "motionlib/formats/gltf/parts.h"
#include "motionlib/formats/model_file.h"

namespace cueline::motionlib {
namespace gltf {
namespace {

/// Gives what `read` finds wrong to `report`.
template <class Read, class Report>
auto attempt(Read read, Report report) {
    try {
        return read();
    } catch (const Fault& fault) {
        return report(fault.what());
    } catch (const Json::exception& error) {
        return report(cause_of(error));
    }
}

Model model_of(const Document& document, const std::filesystem::path& file) {
    Model model;
    Buffers buffers(document, model, file);
    Accessors accessors(document, buffers);
    Materials materials(document, buffers, model, file);
    const auto warn = [&](std::string_view what) {
        const std::string warning = fmt::format("{}: {}", file.string(), what);
        if (std::ranges::count(model.warnings, warning) == 0) model.warnings.push_back(warning);
    };
    const NodeNumbers numbers = add_nodes(document, file.stem().string(), model);
    add_parts({document, buffers, accessors, materials, warn}, numbers, model);
    for (int index = 0; const tinygltf::Animation& animation : document.core.animations) {
        Model::Recording recording = within(
            "animation", index++, [&] { return read_animation(document, animation, numbers, accessors); });
        recording.name = name_for_clip(recording.name, file, model.recordings.size());
        if (!recording.channels.empty()) model.recordings.push_back(std::move(recording));
    }
    attempt([&] { apply_avatar(document, numbers, model); },
            [&](std::string_view cause) {
                warn(fmt::format("its VRM data is damaged ({}); joints and morphs are told by their names",
                                 cause));
            });
    return model;
}

}  // namespace
}  // namespace gltf

Model read_gltf(std::string_view bytes, const std::filesystem::path& file) {
    if (bytes.empty()) throw scene::FileError(file.string(), "is empty");
    return gltf::attempt(
        [&] {
            const std::optional<gltf::Document> document = gltf::parse_document(bytes);
            return document ? gltf::model_of(*document, file) : read_through_assimp(file);
        },
        [&](std::string_view cause) -> Model {
            throw scene::FileError(file.string(), fmt::format("cannot be read: {}", cause));
        });
}

}  // namespace cueline::motionlib
