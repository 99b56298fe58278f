#include "scene/takes.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_set>

#include <fmt/format.h>

#include "scene/comments.h"
#include "scene/limits.h"
#include "scene/text.h"

namespace cueline::scene {
namespace {

bool names_a_version(const Scene& scene, std::string_view name) {
    return scene.take == name || take_called(scene, name) != nullptr;
}

void require_a_free_name(const Scene& scene, const std::string& name) {
    if (trimmed(name).empty()) throw std::invalid_argument("A take needs a name.");
    if (names_a_version(scene, name))
        throw std::invalid_argument(fmt::format("There is already a take called “{}”.", name));
}

std::vector<KeptScene>::iterator kept_take(Scene& scene, const std::string& name) {
    const auto take = std::ranges::find(scene.takes, name, &KeptScene::name);
    if (take == scene.takes.end())
        throw std::invalid_argument(fmt::format("There is no take called “{}”.", name));
    return take;
}

/// An older scene may have a note of its own under one of the keys that takes need. It gets another key.
void set_notes_aside(Scene& scene) {
    constexpr auto needed = std::to_array<std::string_view>({"take", "takes"});
    for (ForeignKey& note : scene.foreign) {
        if (std::ranges::count(needed, note.key) == 0) continue;
        std::string key = note.key + "_note";
        while (std::ranges::count(scene.foreign, key, &ForeignKey::key) > 0) key += '_';
        note.key = key;
    }
}

}  // namespace

const KeptScene* take_called(const Scene& scene, std::string_view name) {
    const auto take = std::ranges::find(scene.takes, name, &KeptScene::name);
    return take == scene.takes.end() ? nullptr : &*take;
}

std::string fresh_take_name(const Scene& scene, const std::string& wanted) {
    if (!wanted.empty() && !names_a_version(scene, wanted)) return wanted;
    for (std::size_t number = scene.takes.size() + 1;; ++number) {
        if (std::string name = fmt::format("Take {}", number); !names_a_version(scene, name)) return name;
    }
}

Scene present_version(Scene scene) {
    scene.take.reset();
    scene.takes.clear();
    scene.folder.clear();
    std::erase_if(scene.comments, is_about_the_file);
    set_notes_aside(scene);
    return scene;
}

void keep_take(Scene& scene, const std::string& name) {
    Scene changed = scene;
    if (changed.take == name) changed.take.reset();
    keep_take(changed, name, scene);
    scene = std::move(changed);
}

void keep_take(Scene& scene, const std::string& name, const Scene& version) {
    require_a_free_name(scene, name);
    if (scene.takes.size() >= limits::takes)
        throw std::invalid_argument(
            fmt::format("A scene keeps at most {} takes. Delete one first.", limits::takes));
    scene.takes.push_back({name, std::make_shared<const Scene>(present_version(version))});
    set_notes_aside(scene);
}

std::string switch_take(Scene& scene, const std::string& name) {
    const auto take = kept_take(scene, name);
    set_notes_aside(scene);
    KeptScene left{scene.take.value_or(""), std::make_shared<const Scene>(present_version(scene))};
    const auto twin =
        std::ranges::find_if(scene.takes, [&](const KeptScene& each) { return *each.scene == *left.scene; });
    // Work that has no name, and is kept already, is not kept again.
    const bool is_kept = left.name.empty() && twin != scene.takes.end();
    if (left.name.empty()) left.name = is_kept ? twin->name : fresh_take_name(scene);

    Scene next = *take->scene;
    next.take = take->name;
    next.folder = scene.folder;
    for (const ForeignKey& note : take->foreign) next.foreign.push_back({"take_" + note.key, note.json});
    std::ranges::copy_if(scene.comments, std::back_inserter(next.comments), is_about_the_file);
    is_kept ? void(scene.takes.erase(take)) : void(*take = left);
    next.takes = std::move(scene.takes);
    scene = std::move(next);
    return left.name;
}

void rename_take(Scene& scene, const std::string& name, const std::string& new_name) {
    if (new_name == name) return;
    require_a_free_name(scene, new_name);
    (scene.take == name ? *scene.take : kept_take(scene, name)->name) = new_name;
}

void delete_take(Scene& scene, const std::string& name) {
    const auto take = kept_take(scene, name);
    const KeptScene deleted = std::move(*take);
    scene.takes.erase(take);
    std::unordered_set<std::string> known;
    for (const Comment& comment : scene.comments) known.insert(comment.text);
    for (const KeptScene& other : scene.takes) {
        for (const Comment& comment : other.scene->comments) known.insert(comment.text);
    }
    for (const Comment& comment : deleted.scene->comments) {
        if (!known.contains(comment.text)) scene.comments.push_back(left_by_take(comment, deleted.name));
    }
}

void each_version(Scene& scene, const std::function<void(Scene&)>& visit) {
    visit(scene);
    for (KeptScene& take : scene.takes) {
        Scene version = *take.scene;
        version.folder = scene.folder;
        visit(version);
        version.folder.clear();
        if (version != *take.scene) take.scene = std::make_shared<const Scene>(std::move(version));
    }
}

}  // namespace cueline::scene
