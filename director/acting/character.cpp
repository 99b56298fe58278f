#include "director/acting/character.h"

#include <algorithm>

#include "scene/json_document.h"

namespace cueline::director {
namespace {

using scene::JsonValue;

void rule_out(Character& character, JsonValue& hierarchy, const std::string& action,
              const std::string& trait) {
    character.cannot.try_emplace(action, trait);
    if (const std::optional<JsonValue> under = hierarchy.find(action)) {
        for (const JsonValue& each : under->items()) rule_out(character, hierarchy, each.text(), trait);
    }
}

}  // namespace

Character character_of(const std::vector<std::string>& traits) {
    Character character;
    if (traits.empty()) return character;
    scene::JsonDocument document(built_in_traits(), "traits.json");
    JsonValue hierarchy = document.root().at("actions");
    const auto has = [&](const JsonValue& trait) {
        return std::ranges::count(traits, trait.text(), scene::lowered) > 0;
    };
    bool has_a_gait = false;
    for (JsonValue& manner : document.root().at("manners").items()) {
        const std::vector<JsonValue> needed = manner.at("traits").items();
        if (!std::ranges::all_of(needed, has)) continue;
        if (const auto go = manner.find("go"); go && !has_a_gait && !character.cannot.contains(go->text())) {
            character.gait = go->choice<motionlib::Gait>();
            has_a_gait = true;
        }
        if (const auto speed = manner.find("speed")) character.speed *= speed->number(0.1, 5);
        if (const auto cannot = manner.find("cannot")) {
            for (const JsonValue& action : cannot->items())
                rule_out(character, hierarchy, action.text(), needed[0].text());
        }
    }
    return character;
}

}  // namespace cueline::director
