#include "director/load/opening_moods.h"

#include "scene/text.h"

namespace cueline::director {
namespace {

std::optional<ActionId> mood_called(const scene::ActionLibrary& actions, const std::string& name) {
    const std::optional<ActionId> found = actions.find(scene::lowered(name));
    return found && actions[*found].mood ? found : std::nullopt;
}

scene::Diagnostic unknown_mood(const scene::ActionLibrary& actions, const scene::Actor& actor) {
    std::vector<std::string> moods;
    for (const ActionId id : actions.ids()) {
        if (actions[id].mood) moods.push_back(actions[id].name);
    }
    return scene::warning(scene::Code::odd_value, {actor.id},
                          fmt::format("actor \"{}\": the mood \"{}\" is left out, as it is not {}", actor.id,
                                      *actor.mood, scene::listed(moods, "or")));
}

bool has_a_time(const Setup& setup, std::size_t number) {
    const scene::Direction& direction = setup.scene.directions[number];
    return direction.at || direction.delay > 0 ||
           std::ranges::any_of(setup.tree.cues, [&](const grammar::Cue& cue) {
               return std::ranges::count(cue.directions, number) > 0;
           });
}

}  // namespace

void find_opening_moods(Setup& setup) {
    const scene::ActionLibrary& actions = setup.actions();
    for (const ActorId id : scene::ids_between<ActorId>(0, setup.scene.actors.size())) {
        const scene::Actor& actor = setup.scene.actors[id];
        std::optional<ActionId>& mood = setup.actors[id].mood;
        if (actor.mood) mood = mood_called(actions, *actor.mood);
        if (actor.mood && !mood) setup.tree.diagnostics.push_back(unknown_mood(actions, actor));
        for (const std::string& trait : actor.traits) mood = mood ? mood : mood_called(actions, trait);
    }
    std::vector<bool> has_been_told(setup.actors.size());
    for (std::size_t number = 0; number < setup.tree.directions.size(); ++number) {
        if (setup.scene.directions[number].at) continue;
        for (const grammar::Order& order : setup.tree.directions[number].orders) {
            if (order.is_line) return;
            const auto* command = std::get_if<grammar::Command>(&order.meaning);
            if (command == nullptr || has_been_told[order.actor]) continue;
            has_been_told[order.actor] = true;
            const std::optional<ActionId> mood = mood_called(actions, command->action);
            if (!mood || command->uses || !command->meanwhile.empty() || command->seconds ||
                has_a_time(setup, number))
                continue;
            setup.actors[ActorId(order.actor)].mood = mood;
            setup.opening_moods.push_back(order.node);
        }
    }
}

}  // namespace cueline::director
