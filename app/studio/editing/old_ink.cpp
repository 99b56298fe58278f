#include "app/studio/editing/old_ink.h"

#include <set>
#include <unordered_map>

#include "app/studio/editing/carrying.h"
#include "app/studio/editing/edits.h"
#include "grammar/parse.h"

namespace cueline::studio {
namespace {

using grammar::ParseTree;
using scene::Scene;
using scene::Stroke;

/// The numbers of one stroke in a scene, and in that scene before an edit.
struct SameStroke {
    std::size_t now = 0;
    std::size_t old = 0;
};

std::vector<SameStroke> strokes_in_both(const Scene& scene, const Scene& old_scene) {
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (std::size_t i = 0; i < old_scene.strokes.size(); ++i) numbers.emplace(old_scene.strokes[i].id, i);
    std::vector<SameStroke> both;
    for (std::size_t i = 0; i < scene.strokes.size(); ++i) {
        if (const auto old = numbers.find(scene.strokes[i].id); old != numbers.end())
            both.push_back({i, old->second});
    }
    return both;
}

std::string_view performer_of(const Scene& scene, const grammar::Reading& reading) {
    return reading.actor && *reading.actor < scene.actors.size()
               ? std::string_view(scene.actors[*reading.actor].id)
               : std::string_view();
}

template <class Entry>
bool has_any_moved(const std::vector<Entry>& entries, const std::vector<Entry>& old) {
    return std::ranges::any_of(entries, [&](const Entry& entry) {
        const auto place = std::size_t(&entry - entries.data());
        return place < old.size() && old[place].id == entry.id &&
               (old[place].at != entry.at || old[place].facing != entry.facing);
    });
}

/// The ways to hold a stroke to its old reading, the mildest first. `remembered` has its attachments.
std::vector<Stroke> pinned_versions(Stroke stroke, const Stroke& remembered, const Scene& scene,
                                    const ParseTree& old_tree, std::size_t old, std::string_view performer) {
    if (!stroke.on && remembered.on && has_entry(scene, remembered.on->anchor.of)) stroke.on = remembered.on;
    if (!stroke.target && remembered.target && has_entry(scene, *remembered.target))
        stroke.target = remembered.target;
    if (!stroke.joins && remembered.joins && has_entry(scene, (*remembered.joins)[0].of) &&
        has_entry(scene, (*remembered.joins)[1].of))
        stroke.joins = remembered.joins;
    std::vector<Stroke> versions{stroke};
    for (const grammar::Motion* motion :
         stroke.as ? decltype(motions_of(old_tree, old))() : motions_of(old_tree, old))
        versions.emplace_back(stroke).as = motion->action;
    // Ink whose target is its own actor ends on nothing else.
    for (std::size_t i = 0, count = versions.size(); i < count && !stroke.target && !performer.empty(); ++i)
        versions.emplace_back(Stroke(versions[i])).target = std::string(performer);
    return versions;
}

}  // namespace

std::vector<std::string> strokes_concerned(const Scene& scene, const ParseTree& tree, const Scene& old_scene,
                                           const ParseTree& old_tree) {
    const std::vector<SameStroke> both = strokes_in_both(scene, old_scene);
    const bool is_a_move =
        has_any_moved(scene.actors, old_scene.actors) || has_any_moved(scene.props, old_scene.props);
    std::set<std::string_view> reshaped;
    for (const auto& [now, old] : both) {
        if (!is_a_move && scene.strokes[now].points != old_scene.strokes[old].points)
            reshaped.insert(scene.strokes[now].id);
    }
    const auto ids_of_ticks = [](const Scene& whose, const ParseTree& its_tree, std::size_t stroke) {
        std::vector<std::string> ids;
        for (const std::size_t tick : ticks_on(its_tree, stroke)) ids.push_back(whose.strokes[tick].id);
        return ids;
    };
    std::vector<std::string> concerned;
    for (const auto& [now, old] : both) {
        const Stroke& stroke = scene.strokes[now];
        const Stroke& was = old_scene.strokes[old];
        const std::optional<scene::Attachment>& on = old_tree.readings[old].on;
        const bool is_carried = on && reshaped.contains(on->anchor.of);
        bool is_concerned = stroke.as != was.as || stroke.mode != was.mode ||
                            (was.target && stroke.target != was.target) ||
                            (reshaped.contains(stroke.id) && !is_carried);
        if (!is_concerned && tree.readings[now].label != old_tree.readings[old].label) {
            is_concerned = std::ranges::any_of(ids_of_ticks(scene, tree, now),
                                               [&](const auto& id) { return !has_entry(old_scene, id); }) ||
                           std::ranges::any_of(ids_of_ticks(old_scene, old_tree, old),
                                               [&](const auto& id) { return !has_entry(scene, id); });
        }
        if (is_concerned) concerned.push_back(stroke.id);
    }
    return concerned;
}

bool keep_readings(Scene& scene, const director::Performance& performance, const Scene& old_scene,
                   const ParseTree& old_tree, const std::vector<std::string>& concerned) {
    const auto is_kept = [&](const ParseTree& tree, const SameStroke& stroke) {
        const grammar::Reading& now = tree.readings[stroke.now];
        const grammar::Reading& old = old_tree.readings[stroke.old];
        return now.label == old.label && performer_of(scene, now) == performer_of(old_scene, old);
    };
    std::vector<SameStroke> changed = strokes_in_both(scene, old_scene);
    std::erase_if(changed, [&](const SameStroke& stroke) {
        return old_tree.readings[stroke.old].label.empty() || is_kept(performance.tree, stroke) ||
               std::ranges::count(concerned, scene.strokes[stroke.now].id) > 0;
    });
    if (changed.empty()) return false;

    Scene remembered = old_scene;
    remember_attachments(remembered, old_tree);
    // What is drawn on a stroke may only be unread because that one is.
    const auto turn_of = [&](const SameStroke& stroke) {
        return std::ranges::find(old_tree.motions, stroke.old, &grammar::Motion::stroke);
    };
    std::ranges::stable_sort(changed, {}, turn_of);
    std::optional<ParseTree> mended;
    for (const SameStroke& each : changed) {
        if (mended && is_kept(*mended, each)) continue;
        Stroke& stroke = scene.strokes[each.now];
        const Stroke unpinned = stroke;
        for (const Stroke& version :
             pinned_versions(stroke, remembered.strokes[each.old], scene, old_tree, each.old,
                             performer_of(old_scene, old_tree.readings[each.old]))) {
            if (version == unpinned) continue;
            stroke = version;
            if (ParseTree tree = grammar::parse(scene, performance.stage); is_kept(tree, each)) {
                mended = std::move(tree);
                break;
            }
            stroke = unpinned;
        }
    }
    return mended.has_value();
}

}  // namespace cueline::studio
