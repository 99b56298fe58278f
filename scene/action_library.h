// The actions and postures that a scene can use: the built-in ones, and its own.
#pragma once

#include "scene/action.h"
#include "scene/posture.h"

namespace cueline::scene {

/// Cheap to copy.
class ActionLibrary {
public:
    const Action& operator[](ActionId id) const { return *actions_[id]; }
    const Posture& operator[](PostureId id) const { return *postures_[id]; }
    auto ids() const { return actions_.ids(); }
    const Table<PostureId, std::shared_ptr<const Posture>>& postures() const { return postures_; }

    std::optional<ActionId> find(std::string_view name) const;
    std::optional<PostureId> find_posture(std::string_view name) const;
    std::vector<std::string_view> names() const;
    std::vector<std::string_view> posture_names() const;

    /// What a kind of prop means by that verb. A button's "push" is not the action of that name.
    std::optional<ActionId> find_prop_verb(std::string_view name) const;

    ActionId serving(Need need) const { return serving_[index(need)]; }

    /// The action that ends in that posture, or in one that is called the same.
    std::optional<ActionId> leading_to(PostureId posture) const;

    /// Whether a sentence about `name` is about that action: it is called so, or is in that group.
    bool is_a(ActionId action, std::string_view name) const;

    /// Whether a scene has added or replaced any file.
    bool has_own_files() const { return has_own_files_; }

    /// The id that the action of this name has, or is to have once it is put().
    ActionId reserve(const std::string& name);
    void put(Action action);
    void add_posture(std::shared_ptr<const Posture> posture) { postures_.add(std::move(posture)); }

    /// Gives a kind's verb an action that is no more than a name, unless it has one.
    void add_prop_verb(const std::string& name);

private:
    Table<ActionId, std::shared_ptr<const Action>> actions_;
    Table<PostureId, std::shared_ptr<const Posture>> postures_;
    std::map<std::string, ActionId, std::less<>> by_name_;
    std::map<std::string, ActionId, std::less<>> bare_prop_verbs_;
    std::array<ActionId, count_of<Need>> serving_;
    bool has_own_files_ = false;
};

}  // namespace cueline::scene
