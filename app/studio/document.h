// The scene being edited, its performance, its history and its file.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>

#include "director/performance.h"

namespace cueline::studio {

class Document : public QObject {
    Q_OBJECT

public:
    Document();
    ~Document() override;

    const scene::Scene& scene() const { return *state_.scene; }
    const director::Performance& performance() const { return *state_.performance; }

    /// A scene and its performance, which never change once made.
    struct State {
        std::shared_ptr<const scene::Scene> scene;
        std::shared_ptr<const director::Performance> performance;
    };
    const State& state() const { return state_; }

    using Change = std::function<void(scene::Scene&, const grammar::ParseTree&)>;

    /// Makes a change that can be undone. With `amend` it takes the place of the last one, as each move of
    /// a drag does. If the result cannot be performed, nothing changes and failed() says why. Nor does
    /// anything if it is not `approved`.
    bool edit(const QString& label, const Change& change, bool amend = false,
              const std::function<bool(const State&)>& approved = {});

    director::Assets& assets() { return assets_; }
    QUndoStack& history() { return history_; }

    /// Starts afresh, with no file. Throws FileError.
    void reset(scene::Scene scene);

    struct Opened {
        State state;
        std::filesystem::path file;
        scene::Diagnostics warnings;
    };
    /// Reads a scene and all that it refers to, on any thread. Throws FileError.
    Opened prepare(const std::filesystem::path& file);
    void open(const Opened& opened);

    /// Throws FileError, and then leaves everything as it was.
    void save_as(const std::filesystem::path& file);

    /// Empty for a scene that has never been saved.
    const std::filesystem::path& file() const { return file_; }

    /// The id of an actor or a stroke, or nothing.
    const std::string& selection() const { return selection_; }
    void select(const std::string& id);

Q_SIGNALS:
    void changed();
    void replaced();  ///< by another scene altogether
    void selection_changed();
    void failed(const QString& message);
    void noted(const QString& message);  ///< something that went well

private:
    class Edit;
    State performed(scene::Scene scene);
    void adopt(State state);

    director::Assets assets_;
    State state_;
    State before_last_edit_;
    QUndoStack history_;
    std::filesystem::path file_;
    std::string selection_;
};

/// The text of the scene that a first start shows.
std::string_view first_scene();

}  // namespace cueline::studio
