// A scene's entries by their ids, and the anchors by which they refer to each other.
#pragma once

#include <algorithm>
#include <functional>

#include "scene/scene.h"

namespace cueline::scene {

template <class Entry>
std::optional<std::size_t> find_entry(const std::vector<Entry>& entries, std::string_view id) {
    const auto found = std::ranges::find(entries, id, &Entry::id);
    return found == entries.end() ? std::nullopt : std::optional<std::size_t>(found - entries.begin());
}

/// Null if there is none.
template <class Entries>
auto* entry_called(Entries& entries, std::string_view id) {
    const std::optional<std::size_t> place = find_entry(entries, id);
    return place ? &entries[*place] : nullptr;
}

/// Calls `visit` with each list of entries.
template <class AnyScene, class Visit>
void each_list(AnyScene& scene, Visit visit) {
    visit(scene.actors), visit(scene.rooms), visit(scene.props), visit(scene.crowds);
    visit(scene.strokes), visit(scene.directions), visit(scene.cameras), visit(scene.shots),
        visit(scene.keys), visit(scene.signs), visit(scene.panels);
}

bool has_entry(const Scene& scene, std::string_view id);

/// The prefix and the first number with which no entry has it.
std::string fresh_id(const Scene& scene, std::string_view prefix);

/// Calls `visit` with every anchor, which it may change.
void each_anchor(Scene& scene, const std::function<void(Anchor&)>& visit);

/// A moment that names no shot, and the seconds that follow it.
struct PlainMoment {
    Moment moment;
    double delay = 0;
};

/// A shot starts at its `start`, and ends at that of the next in the list. So an anchor on one can be told in
/// other terms before anything is performed, unless shots wait for each other, or it is in the middle of a
/// shot whose ends are not both in seconds.
std::optional<PlainMoment> plain_moment(const Scene& scene, const Moment& moment);

}  // namespace cueline::scene
