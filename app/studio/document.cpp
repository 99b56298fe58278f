#include "app/studio/document.h"

#include <QScopeGuard>
#include <QScopedValueRollback>
#include <utility>

#include "app/cli/isolated_import.h"
#include "app/studio/editing/consequences.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/plain_messages.h"
#include "director/load/scene_paths.h"
#include "scene/scene_file.h"

namespace cueline::studio {

namespace {

constexpr std::chrono::seconds patience(1);  // before a progress bar

/// What could not be opened again must not be made. Ink is most of a scene, and what was there before is
/// known to be good. So are the kept takes, until they change.
void check(scene::Scene scene, const scene::Scene& before) {
    if (scene.takes == before.takes) scene.takes.clear();
    scene.comments.clear();
    for (std::size_t i = 0; i < std::min(scene.strokes.size(), before.strokes.size()); ++i) {
        scene::Stroke& stroke = scene.strokes[i];
        if (stroke.points.empty() || stroke != before.strokes[i]) continue;
        stroke.points = {scene::Vec3::Zero()};
        stroke.times.clear();
        if (stroke.on && scene::has_entry(scene, stroke.on->anchor.of)) stroke.on.reset();
    }
    try {
        scene::read_scene(scene::write_scene(scene), "the scene");
    } catch (const scene::FileError& error) {
        throw std::runtime_error(refusal_in_plain_words(error));
    }
}

}  // namespace

/// Keeps only the two scenes. A performance is far larger, and is made again from them. That can fail, and a
/// QUndoStack cannot be told so. So the command itself does nothing, and the document moves the stack.
class Document::Edit : public QUndoCommand {
public:
    Edit(const QString& label, const State& from, const State& to, bool amends)
        : QUndoCommand(label), before(from.scene), after(to.scene), amends_(amends) {}

    int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Edit&>(*other);
        if (next.amends_) after = next.after;
        if (next.amends_) setText(next.text());
        return next.amends_;
    }

    std::shared_ptr<const scene::Scene> before;
    std::shared_ptr<const scene::Scene> after;

private:
    bool amends_;
};

Document::Document(QWidget* window)
    : window_(window),
      assets_([](const std::filesystem::path& file) {
          return cli::import_in_isolation(file, stop_if_called_off);
      }),
      state_(performed({})) {}

Document::State Document::performed(scene::Scene scene) {
    const scene::Memo::InUse remembering(&memo_);
    memo_.age();
    auto performance =
        std::make_shared<const director::Performance>(director::perform(scene, assets_, stop_if_called_off));
    return {std::make_shared<const scene::Scene>(std::move(scene)), std::move(performance)};
}

std::optional<Document::State> Document::patiently(const std::function<State()>& make) {
    if (window_ == nullptr) return make();
    std::optional<State> state;
    do_long_work(*window_, tr("Rehearsing…"), [&](const ReportProgress&) { state = make(); }, patience);
    return state;
}

Document::~Document() {
    history_.blockSignals(true);
}

void Document::begin_edit(bool amend) {
    if (amend) return;
    before_last_edit_ = state_;
    can_amend_ = false;
}

/// None if there is nothing to do.
std::optional<scene::Scene> Document::changed_by(const Change& change, bool amend) {
    const scene::Memo::InUse remembering(&memo_);
    scene::Scene scene = *before_last_edit_.scene;
    change(scene, before_last_edit_.performance->tree);
    complete_edit(scene, *before_last_edit_.scene, *before_last_edit_.performance);
    check(scene, *before_last_edit_.scene);
    if (!amend && scene == *state_.scene) return std::nullopt;
    return scene;
}

Document::State Document::performed_after_edit(scene::Scene scene) {
    State after = performed(scene);
    for (int round = 0; round < most_mendings; ++round) {
        if (!mend_side_effects(scene, *after.performance, *before_last_edit_.scene,
                               *before_last_edit_.performance))
            break;
        after = performed(scene);
    }
    return after;
}

void Document::record(const QString& label, State after) {
    history_.push(new Edit(label, state_, after, std::exchange(can_amend_, true)));
    adopt(std::move(after));
}

bool Document::edit(const QString& label, const Change& change, bool amend,
                    const std::function<bool(const State&)>& approved) {
    settle();
    begin_edit(amend);
    std::optional<State> after;
    try {
        if (std::optional<scene::Scene> scene = changed_by(change, amend))
            after = patiently([&] { return performed_after_edit(*std::move(scene)); });
        if (!after || (approved && !approved(*after))) return false;
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
        return false;
    }
    record(label, *std::move(after));
    return true;
}

void Document::edit_soon(Request request) {
    if (request.amends && requests_.size() > 1) {
        request.amends = requests_.back().amends;
        requests_.pop_back();
    }
    requests_.push_back(std::move(request));
    start_request();
    Q_EMIT busy_changed();
}

void Document::start_request() {
    if (work_ || requests_.empty()) return;
    begin_edit(requests_.front().amends);
    const auto tell_the_window = [this, turn = ++turn_](auto news) {
        const auto if_fresh = [=, this] {
            if (turn == turn_ && !is_settling_) news();
        };
        QMetaObject::invokeMethod(this, if_fresh, Qt::QueuedConnection);
    };
    work_.emplace([=, this, &request = requests_.front()](const ReportProgress&) {
        const auto ending = qScopeGuard([&] { tell_the_window([this] { finish_request(); }); });
        const scene::Memo::InUse remembering(&memo_);
        if (auto glimpse = request.ink ? glimpse_of(*before_last_edit_.scene, *before_last_edit_.performance,
                                                    *request.ink, assets_, stop_if_called_off)
                                       : nullptr) {
            tell_the_window([=, this] {
                glimpse_ = glimpse;
                Q_EMIT glimpsed();
            });
        }
        if (std::optional<scene::Scene> scene = changed_by(request.change, request.amends))
            made_ = performed_after_edit(*std::move(scene));
    });
}

void Document::finish_request() {
    try {
        if (!work_->finish()) return drop_requests();
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
    ++turn_;
    work_.reset();
    const Request request = std::move(requests_.front());
    requests_.pop_front();
    const auto going_on = qScopeGuard([this] {
        glimpse_.reset();
        start_request();
        Q_EMIT busy_changed();
    });
    if (!made_) return;
    record(request.label, *std::exchange(made_, std::nullopt));
    if (request.done) request.done();
}

void Document::settle() {
    if (is_settling_) return;
    while (is_busy()) {
        start_request();
        if (window_ != nullptr) {
            const QScopedValueRollback settling(is_settling_, true);
            work_->wait(*window_, tr("Rehearsing…"), patience);
        }
        finish_request();
    }
}

void Document::drop_requests() {
    ++turn_;
    work_.reset();
    made_.reset();
    glimpse_.reset();
    requests_.clear();
    Q_EMIT busy_changed();
}

void Document::undo() {
    settle();
    if (!history_.canUndo()) return;
    const int index = history_.index() - 1;
    go_through_history(index, *static_cast<const Edit*>(history_.command(index))->before,
                       tr("Nothing was undone: %1"));
}

void Document::redo() {
    settle();
    if (!history_.canRedo()) return;
    const int index = history_.index();
    go_through_history(index + 1, *static_cast<const Edit*>(history_.command(index))->after,
                       tr("Nothing was redone: %1"));
}

void Document::go_through_history(int index, const scene::Scene& scene, const QString& refusal) {
    std::optional<State> state;
    try {
        state = patiently([&] { return performed(scene); });
    } catch (const std::exception& error) {  // a file that it names may have changed since
        Q_EMIT failed(refusal.arg(QString::fromUtf8(error.what())));
    }
    if (!state) return;
    can_amend_ = false;
    history_.setIndex(index);
    adopt(*std::move(state));
}

void Document::remove(const std::vector<std::string>& ids) {
    const State before = state_;
    std::string note;
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        remove_entries(scene, *before.performance, ids);
        note = what_else_went(*before.scene, *before.performance, scene, ids);
    };
    if (edit(tr("Delete"), change) && !note.empty()) Q_EMIT noted(QString::fromStdString(note));
}

void Document::adopt(State state) {
    state_ = std::move(state);
    std::erase_if(selected_, [&](const std::string& id) { return !has_entry(scene(), id); });
    Q_EMIT changed();
    Q_EMIT selection_changed();
}

void Document::reset(scene::Scene scene) {
    drop_requests();
    open({performed(std::move(scene))});
}

Document::Opened Document::prepare(const std::filesystem::path& file, const std::filesystem::path& folder) {
    scene::LoadedScene loaded = scene::load_scene(std::filesystem::absolute(file));
    if (!folder.empty()) director::rebase(loaded.scene, folder);
    assets_.forget();
    return {performed(std::move(loaded.scene)), file, std::move(loaded.diagnostics)};
}

void Document::open(const Opened& opened) {
    file_ = opened.file;
    file_warnings_ = opened.warnings;
    selected_.clear();
    history_.clear();
    adopt(opened.state);
    Q_EMIT replaced();
}

void Document::save_as(const std::filesystem::path& file) {
    settle();
    scene::Scene copy = scene();
    remember_attachments(copy, performance().tree);
    director::rebase(copy, std::filesystem::absolute(file).parent_path());
    scene::save_scene(copy, file);
    file_ = file;
    history_.setClean();
    Q_EMIT saved();
}

const std::string& Document::selection() const {
    static const std::string nothing;
    return selected_.empty() ? nothing : selected_.back();
}

void Document::select(const std::string& id) {
    select_several(id.empty() ? std::vector<std::string>() : std::vector{id});
}

void Document::select_several(std::vector<std::string> ids) {
    if (ids == selected_) return;
    selected_ = std::move(ids);
    Q_EMIT selection_changed();
}

void Document::select_also(const std::string& id) {
    std::vector<std::string> ids = selected_;
    if (std::erase(ids, id) == 0 && has_entry(scene(), id)) ids.push_back(id);
    select_several(std::move(ids));
}

std::vector<std::string> Document::selected_actors() const {
    std::vector<std::string> ids = selected_;
    std::erase_if(ids, [&](const std::string& id) { return !find_actor(scene(), id); });
    return ids;
}

bool Document::is_selected(const std::string& id) const {
    return std::ranges::count(selected_, id) > 0;
}

}  // namespace cueline::studio
