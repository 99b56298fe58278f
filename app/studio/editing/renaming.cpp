#include "app/studio/editing/renaming.h"

#include <algorithm>

#include "grammar/english/words.h"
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
    const auto is_in_a_word = [&](std::size_t at) {
        return at < text.size() && (grammar::is_letter_at(text, at) || scene::is_digit(text[at]));
    };
    const std::string old_in_capitals = in_capitals(old);
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view word = std::string_view(text).substr(at, old.size());
        const bool is_it = (word == old || word == old_in_capitals) && (at == 0 || !is_in_a_word(at - 1)) &&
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
