#include "app/studio/editing/renaming.h"

#include <algorithm>

#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

std::string in_capitals(std::string text) {
    for (char& c : text) c = c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c;
    return text;
}

/// Only where it stands as a whole word.
void respell(std::string& text, const std::string& old, const std::string& fresh) {
    const std::string capitals = in_capitals(text);
    const auto is_in_a_word = [&](std::size_t at) {
        const char c = at < capitals.size() ? capitals[at] : ' ';
        const auto byte = static_cast<unsigned char>(c);
        // Of what lies beyond ASCII, typographic quotes and dashes start with 0xE2, and the rest is letters.
        return (c >= 'A' && c <= 'Z') || scene::is_digit(c) || (byte >= 0x80 && byte != 0xE2);
    };
    const auto follows_a_word = [&](std::size_t at) {
        while (at > 1 && (text[at - 1] & 0xC0) == 0x80) --at;
        return at > 0 && is_in_a_word(at - 1);
    };
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view word = std::string_view(text).substr(at, old.size());
        const bool is_it = (word == old || word == in_capitals(old)) && !follows_a_word(at) &&
                           !is_in_a_word(at + old.size());
        result += !is_it ? text.substr(at, 1) : word == old ? fresh : in_capitals(fresh);
        at += is_it ? old.size() : 1;
    }
    text = std::move(result);
}

}  // namespace

void rename_actor(scene::Scene& scene, const std::string& id, const std::string& name) {
    scene::Actor& actor = *scene::entry_called(scene.actors, id);
    const std::string old = actor.name.value_or(id);
    actor.name = name.empty() ? std::nullopt : std::optional(name);
    const std::string& fresh = name.empty() ? id : name;
    if (old.empty() || std::ranges::count(scene.actors, old, &scene::Actor::name) > 0) return;
    for (scene::Direction& direction : scene.directions) respell(direction.text, old, fresh);
    for (scene::Camera& camera : scene.cameras) {
        if (camera.name) respell(*camera.name, old, fresh);
    }
    for (scene::Shot& shot : scene.shots) {
        if (shot.note) respell(*shot.note, old, fresh);
    }
}

}  // namespace cueline::studio
