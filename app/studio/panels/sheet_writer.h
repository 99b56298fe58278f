// Adds the fields of one entry to a sheet, by its members. Only the sources that list fields include this.
#pragma once

#include <QObject>

#include "app/studio/panels/fields.h"
#include "app/studio/qt_types.h"
#include "scene/entries.h"

namespace cueline::studio {

template <class Entry>
class SheetWriter {
public:
    SheetWriter(Sheet& sheet, std::vector<Entry> scene::Scene::* list, const Entry& entry)
        : sheet_(sheet), list_(list), entry_(entry) {}

    /// Makes a setter of `change(entry, value)`.
    template <class Change>
    auto setter(Change change) const {
        return [list = list_, id = entry_.id, change](scene::Scene& scene, const auto& value) {
            change(*scene::entry_called(scene.*list, id), value);
        };
    }

    void add(const QString& label, decltype(Field::what) what, const QString& tip = {}) {
        sheet_.fields.push_back({label, std::move(what), tip});
    }

    void number(const QString& label, double Entry::* member, double least, double greatest,
                const QString& tip = {}) {
        add(label,
            Field::Number{
                entry_.*member, least, greatest, {}, setter([=](Entry& each, std::optional<double> value) {
                    each.*member = *value;
                })},
            tip);
    }

    void number(const QString& label, std::optional<double> Entry::* member, double least, double greatest,
                const QString& otherwise, const QString& tip = {}) {
        add(label,
            Field::Number{entry_.*member, least, greatest, otherwise,
                          setter([=](Entry& each, std::optional<double> value) { each.*member = value; })},
            tip);
    }

    /// Left empty, there is none.
    void text(const QString& label, std::optional<std::string> Entry::* member,
              const std::string& otherwise = {}) {
        add(label, Field::Text{(entry_.*member).value_or(otherwise),
                               setter([=](Entry& each, const std::string& value) {
                                   each.*member = value.empty() ? std::nullopt : std::optional(value);
                               })});
    }

private:
    Sheet& sheet_;
    std::vector<Entry> scene::Scene::* list_;
    const Entry& entry_;
};

// Each returns false if the id is not of its kinds.
bool describe_staging(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                      const std::string& id);
bool describe_action(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                     const std::string& id);
bool describe_film(Sheet& sheet, const scene::Scene& scene, const director::Performance& performance,
                   const std::string& id);

inline QString tr(const char* text) {
    return QObject::tr(text);
}

}  // namespace cueline::studio
