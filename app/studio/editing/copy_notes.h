// What a copy has to tell a paste, besides its entries. Each note is a key that the scene format does not
// know, so the text on the clipboard is still a scene that any Cueline opens.
#pragma once

#include <algorithm>

#include "scene/scene.h"

namespace cueline::studio::copy_note {

/// On an entry that was not copied, and is there only because one that was names it.
inline constexpr std::string_view context = "copy_context";

/// On an anchor: the seconds at which it was passed.
inline constexpr std::string_view time = "copy_time";

/// On a tick, whose `on` names its path only for the paste.
inline constexpr std::string_view tick = "copy_tick";

/// On a stroke that was copied without its figure: `{"at", "facing"}` of that, in metres and radians.
inline constexpr std::string_view figure = "copy_figure";

inline void put(scene::ForeignKeys& keys, std::string_view note, std::string json = "true") {
    keys.push_back({std::string(note), std::move(json)});
}

/// Removes the note, and returns its JSON.
inline std::optional<std::string> take(scene::ForeignKeys& keys, std::string_view note) {
    const auto found = std::ranges::find(keys, note, &scene::ForeignKey::key);
    if (found == keys.end()) return std::nullopt;
    std::string json = std::move(found->json);
    keys.erase(found);
    return json;
}

}  // namespace cueline::studio::copy_note
