// The scene being edited, its performance, its history and its file.
#pragma once

#include <QUndoStack>
#include <QWidget>
#include <functional>
#include <memory>

#include "director/perform.h"

namespace cueline::studio {

class Document : public QObject {
    Q_OBJECT

public:
    /// With a window, an edit that takes long is made on another thread, behind a progress bar.
    explicit Document(QWidget* window = nullptr);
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

    /// With all that hangs on them.
    void remove(const std::vector<std::string>& ids);

    director::Assets& assets() { return assets_; }
    const QUndoStack& history() const { return history_; }

    /// If the scene that they lead to can no longer be performed, nothing changes and failed() says why.
    void undo();
    void redo();

    /// Says whether the scene, as it now is, is what its file holds.
    void set_saved(bool is_saved) { is_saved ? history_.setClean() : history_.resetClean(); }

    /// Starts afresh, with no file. Throws FileError.
    void reset(scene::Scene scene);

    struct Opened {
        State state;
        std::filesystem::path file;
        scene::Diagnostics warnings;
    };
    /// Reads a scene and all that it refers to, on any thread. Its paths are made relative to `folder`, if
    /// there is one. Throws FileError.
    Opened prepare(const std::filesystem::path& file, const std::filesystem::path& folder = {});
    void open(const Opened& opened);

    /// Throws FileError, and then leaves everything as it was.
    void save_as(const std::filesystem::path& file);

    /// Empty for a scene that has never been saved.
    const std::filesystem::path& file() const { return file_; }

    const scene::Diagnostics& file_warnings() const { return file_warnings_; }

    /// The id of an entry, or nothing.
    const std::string& selection() const { return selection_; }
    void select(const std::string& id);

Q_SIGNALS:
    void changed();
    void replaced();  ///< by another scene altogether
    void saved();
    void selection_changed();
    void failed(const QString& message);
    void noted(const QString& message);  ///< something that went well

private:
    class Edit;
    State performed(scene::Scene scene);
    std::optional<State> performed_patiently(scene::Scene scene);
    void go_through_history(int index, const scene::Scene& scene, const QString& refusal);
    void adopt(State state);

    QWidget* window_;
    director::Assets assets_;
    scene::Memo memo_;
    State state_;
    State before_last_edit_;
    QUndoStack history_;
    std::filesystem::path file_;
    scene::Diagnostics file_warnings_;
    std::string selection_;
};

/// The text of the scene that a first start shows.
std::string_view first_scene();

}  // namespace cueline::studio
