#include "app/cli/actions_command.h"

#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "director/load/example_scene.h"
#include "grammar/english/lexicon.h"
#include "grammar/sketch_grammar.h"
#include "motionlib/actions/action_files.h"
#include "planner/objects/kinds.h"
#include "scene/scene_file.h"
#include "scene/text.h"

namespace cueline::cli {
namespace {

std::vector<std::string> roles_of(const scene::Action& action) {
    std::vector<std::string> roles{"actor"};
    if (action.partner) roles.emplace_back("partner");
    if (action.prop) roles.emplace_back("prop");
    return roles;
}

/// A verb of a kind is drawn by a stroke that ends on such a prop, if it is that kind's first.
bool is_drawn(const grammar::Grammar& grammar, const scene::ActionLibrary& actions, scene::ActionId id) {
    const auto leads_to_it = [&](scene::ActionId other) {
        return actions[other].instead.with_full_hand == id;
    };
    const auto is_its_first_verb = [&](const auto& kind) {
        return !kind.second->uses.empty() && kind.second->uses[0].verb == actions[id].name;
    };
    return can_be_drawn(grammar, actions[id]) || std::ranges::any_of(actions.ids(), leads_to_it) ||
           (actions[id].prop_verb && std::ranges::any_of(planner::built_in_kinds(), is_its_first_verb));
}

/// It takes the scene's actions along, by paths that hold wherever it is saved.
void print_example(const scene::Scene& scene, const scene::ActionLibrary& actions, const std::string& name) {
    const std::optional<scene::ActionId> id = actions.find(name);
    if (!id)
        throw UsageError(fmt::format("--example: there is no action \"{}\"{}", name,
                                     scene::suggestion(name, actions.names())));
    if (actions[*id].example.empty())
        throw UsageError(fmt::format("--example: {} has no \"example\"", actions[*id].file.string()));
    scene::Scene example = director::example_scene(actions[*id]);
    for (const std::string& path : scene.actions)
        example.actions.push_back(std::filesystem::absolute(scene.folder / path).lexically_normal().string());
    std::cout << scene::write_scene(example);
}

}  // namespace

int list_actions(const Invocation& call) {
    const scene::LoadedScene loaded =
        call.scene.empty() ? scene::LoadedScene() : scene::load_scene(call.scene);
    tell(loaded.diagnostics);
    const std::shared_ptr<const scene::ActionLibrary> library = motionlib::load_actions(loaded.scene);
    const scene::ActionLibrary& actions = *library;
    const std::shared_ptr<const grammar::Grammar> grammar = grammar::sketch_grammar(loaded.scene, actions);
    grammar::english_for(actions);
    const int status = call.status_after(loaded.diagnostics);
    if (call.example) {
        print_example(loaded.scene, actions, *call.example);
        return status;
    }

    using Json = nlohmann::ordered_json;
    Json report{{"actions", Json::array()}, {"others", Json::array()}, {"moods", Json::array()}};
    std::map<std::string, std::string> tables;
    for (const std::string_view name : actions.names()) {
        const scene::ActionId id = *actions.find(name);
        const scene::Action& action = actions[id];
        const bool drawn = is_drawn(*grammar, actions, id) ||
                           std::ranges::any_of(loaded.scene.signs, [&](const scene::Sign& sign) {
                               return scene::Stroke{.as = sign.as}.action() == name;
                           });
        const std::string list = action.mood ? "moods" : action.is_a_step() ? "actions" : "others";
        report[list].push_back({{"name", name},
                                {"file", action.file.filename().string()},
                                {"example", action.example},
                                {"roles", roles_of(action)},
                                {"drawn", drawn}});
        const std::string row =
            fmt::format("{:<16} {:<20} {:<6} {}", name, fmt::to_string(fmt::join(roles_of(action), " ")),
                        drawn ? "drawn" : "", action.example);
        tables[list].append(scene::trimmed(row)).append("\n");
    }
    std::cout << (call.json ? report.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"
                            : tables["actions"] +
                                  "\nThese are played as other actions, or only as a part of one:\n" +
                                  tables["others"] + "\nMoods:\n" + tables["moods"]);
    return status;
}

}  // namespace cueline::cli
