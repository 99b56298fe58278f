#include "library/cueline/cueline.h"

#include <fmt/format.h>

#include "director/export/export.h"
#include "director/perform.h"
#include "scene/entries.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline {
namespace {

template <class Work>
auto with_our_errors(Work work) {
    try {
        return work();
    } catch (const scene::FileError& error) {
        throw Error(error.what());
    }
}

template <class Entry>
std::vector<std::string> ids_of(const std::vector<Entry>& entries) {
    std::vector<std::string> ids;
    for (const Entry& entry : entries) ids.push_back(entry.id);
    return ids;
}

template <class Entry>
std::size_t number_of(const std::vector<Entry>& entries, const std::string& id, std::string_view kind) {
    if (const auto number = scene::find_entry(entries, id)) return *number;
    const std::vector<std::string> ids = ids_of(entries);
    throw Error(fmt::format("the scene has no {} \"{}\"{}", kind, id,
                            scene::suggestion(id, {ids.begin(), ids.end()})));
}

double checked(double time) {
    if (!(std::abs(time) < 1e9)) throw Error(fmt::format("{} is no time to sample at", time));
    return time;
}

Placement placement_of(const scene::Vec3& at, const scene::Quat& turn) {
    return {{at.x(), at.y(), at.z()}, {turn.x(), turn.y(), turn.z(), turn.w()}};
}

}  // namespace

struct Performance::Parts {
    scene::LoadedScene loaded;
    director::Performance performed = director::perform(loaded.scene);
};

Performance Performance::from_file(const std::filesystem::path& file) {
    return with_our_errors(
        [&] { return Performance(std::make_shared<const Parts>(scene::load_scene(file))); });
}

Performance Performance::from_text(const std::string& scene, const std::filesystem::path& folder) {
    return with_our_errors([&] {
        scene::LoadedScene loaded = scene::read_scene(scene::decoded(scene, "the scene"), "the scene");
        loaded.scene.folder = folder;
        return Performance(std::make_shared<const Parts>(std::move(loaded)));
    });
}

double Performance::duration() const {
    return parts_->performed.take.duration();
}

std::vector<std::string> Performance::actors() const {
    return ids_of(parts_->performed.stage.cast);
}

std::vector<std::string> Performance::props() const {
    return ids_of(parts_->loaded.scene.props);
}

std::vector<Step> Performance::steps() const {
    std::vector<Step> steps;
    for (const director::Step& step : parts_->performed.steps) {
        steps.push_back({parts_->performed.stage[step.actor].id, step.action, step.target.value_or(""),
                         step.start, step.end, step.source, step.because, step.text});
    }
    return steps;
}

std::vector<Diagnostic> Performance::diagnostics() const {
    std::vector<Diagnostic> diagnostics;
    for (const scene::Diagnostics* list : {&parts_->loaded.diagnostics, &parts_->performed.diagnostics}) {
        for (const scene::Diagnostic& each : *list)
            diagnostics.push_back({each.severity == scene::Severity::error, each.about, each.message});
    }
    return diagnostics;
}

std::map<std::string, Placement> Performance::pose(const std::string& actor, double time) const {
    const std::size_t number = number_of(parts_->performed.stage.cast, actor, "actor");
    const director::Take& take = parts_->performed.take;
    std::map<std::string, Placement> joints;
    if (!take.presence(number).at(checked(time))) return joints;
    ik::Pose pose;
    take.sample(number, time, pose);
    const ik::Skeleton& skeleton = take.body(number).skeleton;
    const std::vector<ik::Frame> frames = forward_kinematics(skeleton, pose);
    for (std::size_t i = 0; i < frames.size(); ++i)
        joints[skeleton.joints[i].name] = placement_of(frames[i].position, frames[i].rotation);
    return joints;
}

Placement Performance::prop(const std::string& id, double time) const {
    const scene::PropPose pose =
        parts_->performed.take.prop(number_of(parts_->loaded.scene.props, id, "prop"), checked(time));
    return placement_of(pose.mark.at, pose.rotation());
}

void Performance::export_to(const std::filesystem::path& file, const std::string& actor, double fps) const {
    if (!(fps >= 0.1 && fps <= 1000)) throw Error("frames a second have to be from 0.1 to 1000");
    director::ExportOptions options{.frames = {0, duration(), fps}};
    if (!actor.empty()) options.actor = number_of(parts_->performed.stage.cast, actor, "actor");
    with_our_errors([&] { export_file(parts_->loaded.scene, parts_->performed, options, file); });
}

}  // namespace cueline
