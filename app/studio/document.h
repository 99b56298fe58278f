// The scene being edited, its performance, its history and its file.
#pragma once

#include <QUndoStack>
#include <QWidget>
#include <deque>
#include <functional>
#include <memory>

#include "app/studio/editing/vicinity.h"
#include "app/studio/long_work.h"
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

    /// An edit that nobody waits for.
    struct Request {
        QString label;
        /// It runs on the director's thread once those before it are done, so it must own what it captures.
        /// It may read the document's scene and performance, which stay as they are meanwhile.
        Change change;
        bool amends = false;
        std::function<void()> done;        ///< once the document has changed
        std::optional<scene::Stroke> ink;  ///< that it adds
    };

    /// Returns at once. Of the amendments that wait their turn, the newest wins.
    void edit_soon(Request request);

    /// Those that are not done yet, oldest first.
    const std::deque<Request>& requests() const { return requests_; }
    bool is_busy() const { return !requests_.empty(); }

    /// Waits for them. Whatever refers to the scene by anything but ids is to be looked up after this.
    void settle();
    void drop_requests();

    /// With a large cast, what the newest stroke does, until all have been rehearsed. Otherwise null.
    const std::shared_ptr<const Glimpse>& glimpse() const { return glimpse_; }

    /// With all that hangs on them, which noted() names.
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

    /// The id of the entry that was selected last, or nothing.
    const std::string& selection() const;
    void select(const std::string& id);
    void select_several(std::vector<std::string> ids);

    /// Adds an entry to those that are selected, or takes it out again.
    void select_also(const std::string& id);

    /// Entries of any kind, in the order in which they were selected.
    std::vector<std::string> all_selected() const { return selected_; }
    std::vector<std::string> selected_actors() const;
    bool is_selected(const std::string& id) const;

Q_SIGNALS:
    void changed();
    void busy_changed();
    void glimpsed();
    void replaced();  ///< by another scene altogether
    void saved();
    void selection_changed();
    void failed(const QString& message);
    void noted(const QString& message);  ///< something that went well

private:
    class Edit;
    State performed(scene::Scene scene);
    std::optional<State> patiently(const std::function<State()>& make);
    std::optional<scene::Scene> changed_by(const Change& change, bool amend);
    State performed_after_edit(scene::Scene scene);
    void begin_edit(bool amend);
    void record(const QString& label, State after);
    void start_request();
    void finish_request();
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
    std::vector<std::string> selected_;

    bool can_amend_ = false;  ///< the edit that began last is on top of the history
    std::deque<Request> requests_;
    std::shared_ptr<const Glimpse> glimpse_;
    std::optional<State> made_;  ///< by `work_`
    std::size_t turn_ = 0;       ///< what `work_` tells the window is stale once this has moved on
    bool is_settling_ = false;
    std::optional<BackgroundWork> work_;  ///< on the first request; last, since it uses all the rest
};

/// The text of the scene that a first start shows.
std::string_view first_scene();

}  // namespace cueline::studio
