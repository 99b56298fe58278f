#include "scene/action_library.h"

#include <algorithm>

#include "scene/text.h"

namespace cueline::scene {

std::optional<ActionId> ActionLibrary::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<PostureId> ActionLibrary::find_posture(std::string_view name) const {
    for (const auto& posture : postures_) {
        if (posture->name == name) return posture->id;
    }
    return std::nullopt;
}

std::vector<std::string_view> ActionLibrary::names() const {
    std::vector<std::string_view> all;
    for (const auto& each : by_name_) all.push_back(each.first);
    return all;
}

std::vector<std::string_view> ActionLibrary::posture_names() const {
    std::vector<std::string_view> all;
    for (const auto& posture : postures_) all.push_back(posture->name);
    return all;
}

std::optional<ActionId> ActionLibrary::find_prop_verb(std::string_view name) const {
    if (const std::optional<ActionId> id = find(name); id && actions_[*id]->prop_verb) return id;
    const auto bare = bare_prop_verbs_.find(name);
    return bare == bare_prop_verbs_.end() ? std::nullopt : std::optional(bare->second);
}

std::optional<ActionId> ActionLibrary::leading_to(PostureId posture) const {
    std::optional<ActionId> alike;
    for (const ActionId id : ids()) {
        const std::optional<PostureId>& left = actions_[id]->effects.posture;
        if (left == posture) return id;
        if (left && !alike && postures_[*left]->called == postures_[posture]->called) alike = id;
    }
    return alike;
}

bool ActionLibrary::is_a(ActionId action, std::string_view name) const {
    return actions_[action]->name == name || std::ranges::count(actions_[action]->groups, name) > 0;
}

ActionId ActionLibrary::reserve(const std::string& name) {
    if (const std::optional<ActionId> known = find(name)) return *known;
    return by_name_[name] = actions_.add(std::make_shared<const Action>(Action{.name = name}));
}

void ActionLibrary::put(Action action) {
    const ActionId id = reserve(action.name);
    if (action.serves) serving_[index(*action.serves)] = id;
    has_own_files_ |= !action.file.empty() && !action.is_built_in;
    actions_[id] = std::make_shared<const Action>(std::move(action));
}

void ActionLibrary::add_prop_verb(const std::string& name) {
    if (find_prop_verb(name)) return;
    bare_prop_verbs_[name] =
        actions_.add(std::make_shared<const Action>(Action{.name = name,
                                                           .words = {.verb = spoken(name)},
                                                           .prop_verb = Action::PropVerb(),
                                                           .motion = {Generator::handle}}));
}

}  // namespace cueline::scene
