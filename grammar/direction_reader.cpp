#include <fmt/format.h>

#include "grammar/english/listener.h"
#include "grammar/stages.h"

namespace cueline::grammar {

void read_directions(Draft& draft) {
    if (draft.scene.directions.empty()) return;
    std::optional<Listener> listener;
    if (draft.stage.actor_count() > 0) listener.emplace(draft.stage);
    for (const scene::Direction& direction : draft.scene.directions) {
        const std::optional<std::size_t> addressee =
            direction.actor ? std::optional(draft.actor_numbers.at(*direction.actor)) : std::nullopt;
        const Understanding& heard = draft.tree.directions.emplace_back(
            listener ? listener->hear(direction.text, addressee)
                     : Understanding{.objection = "There is no actor to hear it."});
        for (const std::string& doubt : heard.doubts) {
            draft.tree.diagnostics.push_back(
                scene::warning(scene::Code::odd_value, {direction.id},
                               fmt::format("direction \"{}\": {}", direction.id, doubt)));
        }
        if (!heard.passed.empty()) {
            draft.tree.diagnostics.push_back(
                scene::warning(scene::Code::passed_over, {direction.id},
                               fmt::format("direction \"{}\" is followed in part: {}", direction.id,
                                           apology_for(heard.passed))));
        }
        if (heard.objection.empty()) continue;
        draft.tree.diagnostics.push_back(scene::warning(
            scene::Code::not_understood, {direction.id},
            fmt::format("direction \"{}\" is not followed: {}", direction.id, heard.objection)));
    }
}

}  // namespace cueline::grammar
