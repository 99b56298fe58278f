#include "director/load/known_traits.h"

#include <set>

#include "director/load/character.h"
#include "scene/json_document.h"

namespace cueline::director {

const std::vector<std::string>& known_traits() {
    static const std::vector<std::string> known = [] {
        std::set<std::string> words;
        scene::JsonDocument document(built_in_traits(), "traits.json");
        for (scene::JsonValue& manner : document.root().items()) {
            for (const scene::JsonValue& trait : manner.at("traits").items()) words.insert(trait.text());
        }
        return std::vector(words.begin(), words.end());
    }();
    return known;
}

}  // namespace cueline::director
