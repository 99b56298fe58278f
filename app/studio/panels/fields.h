// What the inspector shows of an entry, and how each thing is changed. They refer to the scene by ids, so
// they stay good through edits.
#pragma once

#include <QString>
#include <variant>

#include "app/studio/editing/picking.h"

namespace cueline::studio {

struct Field {
    template <class Value>
    using Setter = std::function<void(scene::Scene&, const Value&)>;

    struct Number {
        std::optional<double> value;
        double least = 0;
        double greatest = 0;
        QString otherwise;  ///< what holds if it is left empty; if there is none, it cannot be
        Setter<std::optional<double>> set;
    };
    struct Text {
        std::string value;
        Setter<std::string> set;
        bool is_long = false;
    };
    struct Choice {
        std::vector<std::pair<QString, std::string>> options;  ///< each as it is shown, and as it is set
        std::string value;
        Setter<std::string> set;
        QString
            files;  ///< a file dialog's filter, if a file may be chosen too. It is set by its absolute path
    };
    struct Flag {
        bool value = false;
        Setter<bool> set;
    };
    /// It is given the item that was clicked, as it now is.
    struct Checklist {
        using Item = std::pair<std::string, bool>;  ///< a name, and whether it is ticked
        std::vector<Item> items;
        Setter<Item> set;
    };
    struct Tint {
        scene::Color value;
        Setter<scene::Color> set;
    };
    /// It is given the view as it is when it is pressed.
    struct Button {
        Setter<Sight> set;
    };
    struct Note {};

    QString label;
    std::variant<Number, Text, Choice, Flag, Checklist, Tint, Button, Note> what;
    QString tip;
};

struct Sheet {
    QString title;
    std::vector<Field> fields;
};

/// For an id that names nothing, the scene's own.
Sheet sheet_for(const scene::Scene& scene, const director::Performance& performance, const std::string& id);

Sheet sheet_for_several(const scene::Scene& scene, const director::Performance& performance,
                        const std::vector<std::string>& ids);

}  // namespace cueline::studio
