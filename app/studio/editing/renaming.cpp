#include "app/studio/editing/renaming.h"

#include <algorithm>

#include "grammar/english/words.h"
#include "scene/entries.h"
#include "scene/text.h"

namespace cueline::studio {

void respell(std::string& text, const Spellings& spellings) {
    const auto is_in_a_word = [&](std::size_t at) {
        return at < text.size() && (grammar::is_letter_at(text, at) || scene::is_digit(text[at]));
    };
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto stands_here = [&](const auto& spelling) {
            return !spelling.first.empty() && std::string_view(text).substr(at).starts_with(spelling.first) &&
                   (at == 0 || !is_in_a_word(at - 1)) && !is_in_a_word(at + spelling.first.size());
        };
        const auto found = std::find_if(spellings.rbegin(), spellings.rend(), stands_here);
        result += found != spellings.rend() ? found->second : text.substr(at, 1);
        at += found != spellings.rend() ? found->first.size() : 1;
    }
    text = std::move(result);
}

void rename_actor(scene::Scene& scene, const std::string& id, const std::string& name) {
    scene::Actor& actor = *scene::entry_called(scene.actors, id);
    const std::string old = actor.name.value_or(id);
    actor.name = name.empty() ? std::nullopt : std::optional(name);
    const std::string& fresh = name.empty() ? id : name;
    if (old.empty() || std::ranges::count(scene.actors, old, &scene::Actor::name) > 0) return;
    const Spellings spellings{{old, fresh}, {scene::in_capitals(old), scene::in_capitals(fresh)}};
    for (scene::Direction& direction : scene.directions) respell(direction.text, spellings);
    for (scene::Camera& camera : scene.cameras) {
        if (camera.name) respell(*camera.name, spellings);
    }
    for (scene::Shot& shot : scene.shots) {
        if (shot.note) respell(*shot.note, spellings);
    }
}

}  // namespace cueline::studio
