#include "director/load/assets.h"

#include <set>

#include <fmt/format.h>

#include "motionlib/import/character.h"
#include "motionlib/import/own_rig.h"
#include "motionlib/import/retargeting.h"
#include "scene/diagnostic.h"

namespace cueline::director {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 4000;

/// Changes when the file does.
std::string stamp_of(const fs::path& file) {
    std::error_code ignored;
    return fmt::format("{} {} {}", fs::absolute(file).lexically_normal().string(),
                       fs::file_size(file, ignored),
                       fs::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace

std::shared_ptr<const void> Assets::recall(const std::string& key,
                                           const std::function<std::shared_ptr<const void>()>& make) {
    std::unique_lock lock(mutex_);
    if (!entries_.contains(key)) {
        lock.unlock();
        Entry entry;
        try {
            entry.value = make();
        } catch (const scene::FileError&) {
            entry.failure = std::current_exception();
        }
        lock.lock();
        if (entries_.size() >= most_entries)
            entries_.erase(std::ranges::min_element(entries_, {},
                                                    [](const auto& each) { return each.second.last_use; }));
        entries_.emplace(key, std::move(entry));
    }
    Entry& entry = entries_.at(key);
    entry.last_use = ++uses_;
    if (entry.failure) std::rethrow_exception(entry.failure);
    return entry.value;
}

std::string Assets::key_of(const Source& source) {
    std::string key = source.model->version;
    for (const auto& [role, name] : source.joints) key += fmt::format("\n{}\n{}", role, name);
    return key;
}

std::shared_ptr<const motionlib::Model> Assets::model(const fs::path& file) {
    return remember<motionlib::Model>("model " + stamp_of(file), [&] {
        motionlib::Model model = read_(fs::absolute(file).lexically_normal());
        model.version = stamp_of(file);
        return model;
    });
}

std::shared_ptr<const motionlib::Model> Assets::without(const std::shared_ptr<const motionlib::Model>& model,
                                                        const std::vector<std::string>& meshes) {
    if (meshes.empty()) return model;
    const std::set<std::string> names(meshes.begin(), meshes.end());
    std::string version = model->version;
    for (const std::string& name : names) version += "\nwithout " + name;
    return remember<motionlib::Model>("model " + version, [&] {
        motionlib::Model rest = *model;
        rest.version = version;
        std::erase_if(rest.parts, [&](const auto& part) { return names.contains(part.mesh.name); });
        if (rest.parts.empty() && !model->parts.empty())
            throw scene::FileError(model->file, "has no mesh that is not hidden");
        return rest;
    });
}

void Assets::forget(const fs::path& file) {
    const std::scoped_lock lock(mutex_);
    const std::string stamp = file.empty() ? "" : stamp_of(file);
    std::erase_if(entries_, [&](const auto& each) { return each.first.find(stamp) != std::string::npos; });
}

std::shared_ptr<const motionlib::Humanoid> Assets::humanoid(const Source& source) {
    return remember<motionlib::Humanoid>("humanoid " + key_of(source),
                                         [&] { return humanoid_of(*source.model, source.joints); });
}

std::shared_ptr<const motionlib::Body> Assets::character(const Source& source, double height) {
    return remember<motionlib::Body>(fmt::format("character {} {}", height, key_of(source)), [&] {
        motionlib::Body body = make_character(*source.model, *humanoid(source), height);
        body.rig = std::make_shared<const motionlib::OwnRig>(source.model, *humanoid(source), body);
        return body;
    });
}

std::shared_ptr<const motionlib::Clip> Assets::clip(const Source& source, std::size_t recording) {
    return remember<motionlib::Clip>(fmt::format("clip {} {}", recording, key_of(source)), [&] {
        return make_clip(*source.model, *humanoid(source), source.model->recordings[recording]);
    });
}

std::shared_ptr<const motionlib::Clip> Assets::clip_on(const motionlib::Body& body, const Source& source,
                                                       std::size_t recording) {
    std::shared_ptr<const motionlib::Clip> plain = clip(source, recording);
    if (!body.rig) return plain;
    // The entry keeps the rig, so that no other can come to have its address.
    using OwnClip = std::pair<std::shared_ptr<const motionlib::OwnRig>, std::optional<motionlib::Clip>>;
    const auto own = remember<OwnClip>(
        fmt::format("own clip {} {} {} {}", recording, key_of(source), fmt::ptr(body.rig.get()),
                    body.rig->model().version),
        [&] {
            return OwnClip{body.rig,
                           as_own_clip(*plain, *source.model, source.model->recordings[recording], body.rig)};
        });
    return own->second ? std::shared_ptr<const motionlib::Clip>(own, &*own->second) : plain;
}

}  // namespace cueline::director
