// Adds the fields of one entry to a sheet, by its members. Only the sources that list fields include this.
#pragma once

#include <QObject>

#include "app/studio/panels/fields.h"
#include "app/studio/qt_types.h"
#include "scene/entries.h"
#include "scene/file_keys.h"

namespace cueline::studio {

inline QString tr(const char* text) {
    return QObject::tr(text);
}

inline QString tr(std::string_view text) {
    return tr(std::string(text).c_str());
}

/// The declaration of the key that a member is saved under.
template <class Entry, class Value>
const scene::FileKey& file_key(const Entry& entry, Value Entry::* member) {
    return keys_of(entry).key_for(&entry, const_cast<Value*>(&(entry.*member)));
}

/// With the key's label and unit, and its help as the tooltip.
inline Field field_for(const scene::FileKey& key, decltype(Field::what) what, std::string_view unit = {}) {
    QString label = tr(key.label.empty() ? key.name : key.label).replace('_', ' ');
    label[0] = label[0].toUpper();
    if (key.range) unit = key.range->unit;
    if (!unit.empty()) label += " (" + text_of(unit) + ")";
    return {label, std::move(what), tr(key.help).remove('`')};
}

inline std::optional<std::string> unless_empty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

/// A field's label, range, placeholder and tooltip come from the declaration of its member's key.
template <class Entry>
class SheetWriter {
public:
    SheetWriter(Sheet& sheet, std::vector<Entry> scene::Scene::* list, const Entry& entry)
        : sheet_(sheet), entry_(entry), find_([list, id = entry.id](scene::Scene& scene) -> Entry& {
              return *scene::entry_called(scene.*list, id);
          }) {}

    /// For an object inside an entry, which `find` leads to.
    SheetWriter(Sheet& sheet, const Entry& entry, std::function<Entry&(scene::Scene&)> find)
        : sheet_(sheet), entry_(entry), find_(std::move(find)) {}

    /// For the scene's own keys.
    SheetWriter(Sheet& sheet, const Entry& scene)
        : sheet_(sheet), entry_(scene), find_([](Entry& changed) -> Entry& { return changed; }) {}

    /// Makes a setter of `change(entry, value)`.
    template <class Change>
    auto setter(Change change) const {
        return [find = find_, change](scene::Scene& scene, const auto& value) { change(find(scene), value); };
    }

    /// A field that is no one key's.
    void add(const QString& label, decltype(Field::what) what, const QString& tip = {}) {
        sheet_.fields.push_back({label, std::move(what), tip});
    }

    /// A key that is shown or set in a way of its own.
    template <class Value>
    void add(Value Entry::* member, decltype(Field::what) what) {
        constexpr bool is_a_moment =
            std::is_same_v<Value, scene::Moment> || std::is_same_v<Value, std::optional<scene::Moment>>;
        sheet_.fields.push_back(field_for(file_key(entry_, member), std::move(what), is_a_moment ? "s" : ""));
    }

    void add(double Entry::* member) {
        const scene::Range& range = file_key(entry_, member).range.value();
        add(member,
            Field::Number{entry_.*member,
                          range.least,
                          range.greatest,
                          {},
                          setter([=](Entry& each, std::optional<double> value) { each.*member = *value; })});
    }

    /// `otherwise` is for when the performance can say better than the key what holds without a value.
    void add(std::optional<double> Entry::* member, const QString& otherwise = {}) {
        const scene::FileKey& key = file_key(entry_, member);
        add(member,
            Field::Number{entry_.*member, key.range.value().least, key.range->greatest,
                          otherwise.isEmpty() ? tr(key.otherwise) : otherwise,
                          setter([=](Entry& each, std::optional<double> value) { each.*member = value; })});
    }

    void add(bool Entry::* member) {
        add(member,
            Field::Flag{entry_.*member, setter([=](Entry& each, bool value) { each.*member = value; })});
    }

    /// Left empty, there is none.
    void add(std::optional<std::string> Entry::* member, const std::string& otherwise = {}) {
        add(member, Field::Text{(entry_.*member).value_or(otherwise),
                                setter([=](Entry& each, const std::string& value) {
                                    each.*member = unless_empty(value);
                                })});
    }

    void add(std::optional<scene::Color> Entry::* member, scene::Color shown) {
        add(member,
            Field::Tint{shown, setter([=](Entry& each, scene::Color color) { each.*member = color; })});
    }

private:
    Sheet& sheet_;
    const Entry& entry_;
    std::function<Entry&(scene::Scene&)> find_;
};

/// Of an actor who has no model. `shown` is what they look like with the choices that are left open.
void describe_body(Sheet& sheet, const scene::Actor& actor, const scene::Appearance& shown);

/// How that actor starts, and when they enter and leave.
void describe_presence(Sheet& sheet, const scene::Scene& scene, std::size_t actor,
                       const director::Performance& performance);

/// Their role, traits and voice.
void describe_character(Sheet& sheet, const scene::Scene& scene, const scene::Actor& actor);

/// Of a shot that has a frame.
void describe_frame(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                    const scene::Shot& shot);

// Where things are: an actor or a prop, a camera, and a room or a crowd.
void describe_mark(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                   const std::string& id);
void describe_viewpoint(Sheet& sheet, const director::Performance& performance, std::size_t camera);
void describe_area(Sheet& sheet, const director::Performance& performance, const std::string& id,
                   const std::vector<Vec2>& outline);

// Each returns false if the id is not of its kinds.
bool describe_staging(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                      const std::string& id);
bool describe_action(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                     const std::string& id);
bool describe_film(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                   const std::string& id);

}  // namespace cueline::studio
