#include "app/studio/document.h"

#include <utility>

#include "app/cli/isolated_import.h"
#include "app/studio/editing/edits.h"
#include "app/studio/long_work.h"
#include "director/load/scene_paths.h"
#include "scene/scene_file.h"

namespace cueline::studio {

namespace {

/// What could not be opened again must not be made. Ink is most of a scene, and what was there before is
/// known to be good.
void check(scene::Scene scene, const scene::Scene& before) {
    for (std::size_t i = 0; i < std::min(scene.strokes.size(), before.strokes.size()); ++i) {
        scene::Stroke& stroke = scene.strokes[i];
        if (stroke.points.empty() || stroke != before.strokes[i]) continue;
        stroke.points = {scene::Vec3::Zero()};
        stroke.times.clear();
        if (stroke.on && scene::has_entry(scene, stroke.on->anchor.of)) stroke.on.reset();
    }
    scene::read_scene(scene::write_scene(scene), "the scene");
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

std::optional<Document::State> Document::performed_patiently(scene::Scene scene) {
    if (window_ == nullptr) return performed(std::move(scene));
    std::optional<State> state;
    do_long_work(
        *window_, tr("Rehearsing…"), [&](const ReportProgress&) { state = performed(std::move(scene)); },
        std::chrono::seconds(1));
    return state;
}

Document::~Document() {
    history_.blockSignals(true);
}

bool Document::edit(const QString& label, const Change& change, bool amend,
                    const std::function<bool(const State&)>& approved) {
    if (!amend) before_last_edit_ = state_;
    std::optional<State> after;
    try {
        scene::Scene scene = *before_last_edit_.scene;
        {
            const scene::Memo::InUse remembering(&memo_);
            change(scene, before_last_edit_.performance->tree);
        }
        check(scene, *before_last_edit_.scene);
        if (!amend && scene == *state_.scene) return false;
        after = performed_patiently(std::move(scene));
        if (!after || (approved && !approved(*after))) return false;
    } catch (const std::exception& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
        return false;
    }
    history_.push(new Edit(label, state_, *after, amend));
    adopt(*std::move(after));
    return true;
}

void Document::undo() {
    if (!history_.canUndo()) return;
    const int index = history_.index() - 1;
    go_through_history(index, *static_cast<const Edit*>(history_.command(index))->before,
                       tr("Nothing was undone: %1"));
}

void Document::redo() {
    if (!history_.canRedo()) return;
    const int index = history_.index();
    go_through_history(index + 1, *static_cast<const Edit*>(history_.command(index))->after,
                       tr("Nothing was redone: %1"));
}

void Document::go_through_history(int index, const scene::Scene& scene, const QString& refusal) {
    std::optional<State> state;
    try {
        state = performed_patiently(scene);
    } catch (const std::exception& error) {  // a file that it names may have changed since
        Q_EMIT failed(refusal.arg(QString::fromUtf8(error.what())));
    }
    if (!state) return;
    history_.setIndex(index);
    adopt(*std::move(state));
}

void Document::remove(const std::vector<std::string>& ids) {
    edit(tr("Delete"),
         [&](scene::Scene& scene, const grammar::ParseTree&) { remove_entries(scene, performance(), ids); });
}

void Document::adopt(State state) {
    state_ = std::move(state);
    if (!has_entry(scene(), selection_)) selection_.clear();
    Q_EMIT changed();
    Q_EMIT selection_changed();
}

void Document::reset(scene::Scene scene) {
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
    selection_.clear();
    history_.clear();
    adopt(opened.state);
    Q_EMIT replaced();
}

void Document::save_as(const std::filesystem::path& file) {
    scene::Scene copy = scene();
    remember_attachments(copy, performance().tree);
    director::rebase(copy, std::filesystem::absolute(file).parent_path());
    scene::save_scene(copy, file);
    file_ = file;
    history_.setClean();
    Q_EMIT saved();
}

void Document::select(const std::string& id) {
    if (std::exchange(selection_, id) != id) Q_EMIT selection_changed();
}

}  // namespace cueline::studio
