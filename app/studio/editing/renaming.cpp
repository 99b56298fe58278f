#include "app/studio/editing/renaming.h"

#include <algorithm>

#include "grammar/english/words.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

/// Only where it stands as a whole word.
void respell(std::string& text, const std::string& old, const std::string& fresh) {
    const auto is_in_a_word = [&](std::size_t at) {
        return at < text.size() && (grammar::is_letter_at(text, at) || scene::is_digit(text[at]));
    };
    const std::array<std::pair<std::string, std::string>, 2> spellings{
        {{old, fresh}, {scene::in_capitals(old), scene::in_capitals(fresh)}}};
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto found = std::ranges::find_if(spellings, [&](const auto& spelling) {
            return std::string_view(text).substr(at).starts_with(spelling.first) &&
                   (at == 0 || !is_in_a_word(at - 1)) && !is_in_a_word(at + spelling.first.size());
        });
        result += found != spellings.end() ? found->second : text.substr(at, 1);
        at += found != spellings.end() ? found->first.size() : 1;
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
