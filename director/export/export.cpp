#include "director/export/export.h"

#include <fmt/format.h>

#include "director/export/captions.h"
#include "director/export/gltf_export.h"
#include "director/export/shot_list.h"
#include "director/export/timeline.h"
#include "motionlib/formats/bvh_writer.h"
#include "motionlib/import/own_rig.h"
#include "scene/files.h"
#include "scene/text.h"

namespace cueline::director {
namespace {

constexpr double most_gltf_bytes = 2e9;
constexpr double bytes_of_a_pose = 1250;
constexpr double bytes_of_a_node = 40;

std::string format_of(const std::filesystem::path& file) {
    return scene::lowered(file.extension().string());
}

bool is_gltf(const std::filesystem::path& file) {
    return format_of(file) == ".glb" || format_of(file) == ".gltf";
}

void check_options(const Performance& performance, const ExportOptions& options,
                   const std::filesystem::path& file) {
    const auto refuse = [&](const std::string& cause) {
        throw scene::FileError(file.string(), "is not written: " + cause);
    };
    check_export_format(file);
    if (!is_gltf(file) && (options.on_original_rig || options.root_motion))
        refuse(fmt::format("only a .glb or a .gltf can hold {}",
                           options.root_motion ? "root motion" : "the original rig"));
    if (options.on_original_rig && !options.actor)
        refuse("the original rig is one actor's, and none is named");
    if (options.on_original_rig && !performance.take.body(*options.actor).rig)
        refuse(fmt::format("the actor \"{}\" wears no model, and so has no original rig",
                           performance.stage.cast[*options.actor].id));
}

void write_bvh(const Take& take, const ExportOptions& options, scene::PendingFile& file) {
    const Frames& frames = options.frames;
    const std::size_t actor = options.actor.value_or(0);
    const motionlib::Body& body = take.body(actor);
    ik::Skeleton skeleton = body.skeleton;
    for (std::size_t i = 0; body.rig && i < skeleton.joints.size(); ++i)
        skeleton.joints[i].offset += body.rig->shifts()[i];
    motionlib::BvhWriter writer(skeleton);
    std::string text = writer.header(frames.count(), 1 / frames.fps);
    ik::Pose pose;
    for (std::size_t frame = 0; frame < frames.count(); ++frame) {
        take.sample(actor, frames.time(frame), pose);
        text += writer.frame(pose);
        if (text.size() > 1 << 20) {
            file.write(text);
            text.clear();
        }
        options.progress(double(frame + 1) / double(frames.count()));
    }
    file.write(text);
}

}  // namespace

void check_export_format(const std::filesystem::path& file) {
    const std::vector<std::string> formats{".glb", ".gltf", ".bvh", ".json", ".srt", ".csv"};
    if (std::ranges::count(formats, format_of(file)) > 0) return;
    throw scene::FileError(
        file.string(),
        fmt::format("export writes {} files{}", scene::listed(formats),
                    format_of(file) == ".fbx" ? "; Blender, Unity, Unreal and Godot all read .glb" : ""));
}

void export_file(const scene::Scene& scene, const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file) {
    check_options(performance, options, file);
    const std::string format = format_of(file);
    if (format == ".json") return write_timeline(scene, performance, options, file);
    if (format == ".srt") return scene::write_file(file, captions_as_srt(performance, options));
    if (format == ".csv") return scene::write_file(file, shot_list_as_csv(scene, performance, options));
    ExportOptions lit = options;
    lit.hour = scene.time_of_day;
    export_take(performance, lit, file);
}

void export_take(const Performance& performance, const ExportOptions& options,
                 const std::filesystem::path& file) {
    check_options(performance, options, file);
    const auto is_a_person = [](const scene::CastMember& member) { return !member.prop; };
    const auto actors =
        std::size_t(options.actor ? 1 : std::ranges::count_if(performance.stage.cast, is_a_person));
    const bool has_a_set =
        is_gltf(file) && options.with_set && !options.animation_only && !performance.stage.set.empty();
    if (actors == 0 && !has_a_set)
        throw scene::FileError(file.string(), "is not written: the scene has no actor to export");
    const double bytes_of_a_frame =
        options.on_original_rig
            ? bytes_of_a_node * double(performance.take.body(*options.actor).rig->model().nodes.size())
            : bytes_of_a_pose * double(actors);
    if (is_gltf(file) && double(options.frames.count()) * bytes_of_a_frame > most_gltf_bytes)
        throw scene::FileError(file.string(), "would be larger than 2 GB; export fewer frames, or one actor");
    scene::PendingFile pending(file);
    if (is_gltf(file)) {
        pending.write(take_as_gltf(performance, options, format_of(file) == ".glb"));
    } else {
        write_bvh(performance.take, options, pending);
    }
    options.progress(1);
    pending.commit();
}

}  // namespace cueline::director
