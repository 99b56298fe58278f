#include "director/load/character.h"

#include <algorithm>

#include "scene/json_document.h"

namespace cueline::director {

const std::string* Character::ruled_out_by(const scene::ActionLibrary& actions, ActionId action) const {
    const auto found =
        std::ranges::find_if(limits, [&](const Limit& limit) { return actions.is_a(action, limit.action); });
    return found == limits.end() ? nullptr : &found->trait;
}

Character character_of(const std::vector<std::string>& traits, const scene::ActionLibrary& actions) {
    using scene::JsonValue;
    Character character{actions.serving(scene::Need::travelling)};
    if (traits.empty()) return character;
    scene::JsonDocument document(built_in_traits(), "traits.json");
    const auto has = [&](const JsonValue& trait) {
        return std::ranges::count(traits, trait.text(), scene::lowered) > 0;
    };
    bool has_a_gait = false;
    for (JsonValue& manner : document.root().items()) {
        const std::vector<JsonValue> needed = manner.at("traits").items();
        if (!std::ranges::all_of(needed, has)) continue;
        if (const auto goes = manner.find("goes"); goes && !has_a_gait) {
            const ActionId gait = actions.find(goes->text()).value();
            has_a_gait = character.ruled_out_by(actions, gait) == nullptr &&
                         actions[gait].motion.generator == scene::Generator::gait;
            if (has_a_gait) character.gait = gait;
        }
        if (const auto speed = manner.find("speed")) character.speed *= speed->number(0.1, 5);
        if (const auto cannot = manner.find("cannot")) {
            for (const JsonValue& action : cannot->items())
                character.limits.push_back({action.text(), needed[0].text()});
        }
    }
    return character;
}

}  // namespace cueline::director
