#include "app/studio/document.h"

#include <utility>

#include "app/studio/editing/edits.h"
#include "planner/objects/kinds.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

Document::State performed(scene::Scene scene) {
    auto performance = std::make_shared<const director::Performance>(director::perform(scene));
    return {std::make_shared<const scene::Scene>(std::move(scene)), std::move(performance)};
}

}  // namespace

/// Keeps only the two scenes. A performance is far larger, and is made again from them.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& label, State after, bool amends)
        : QUndoCommand(label),
          document_(document),
          before_(document.state_.scene),
          after_(std::move(after)),
          amends_(amends) {}

    int id() const override { return 1; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = static_cast<const Edit&>(*other);
        if (next.amends_) after_ = next.after_;
        if (next.amends_) setText(next.text());
        return next.amends_;
    }

    void undo() override { restore(*before_); }

    void redo() override {
        if (!after_.performance) return restore(*after_.scene);
        document_.adopt(after_);
        after_.performance.reset();
    }

private:
    void restore(scene::Scene scene) {
        try {
            document_.adopt(performed(std::move(scene)));
        } catch (const scene::FileError& error) {  // its rule file has changed since
            Q_EMIT document_.failed(QString::fromUtf8(error.what()));
        }
    }

    Document& document_;
    std::shared_ptr<const scene::Scene> before_;
    State after_;
    bool amends_;
};

Document::Document() : state_(performed({})) {}

Document::~Document() {
    history_.blockSignals(true);
}

bool Document::edit(const QString& label, const Change& change, bool amend) {
    if (!amend) before_last_edit_ = state_;
    try {
        scene::Scene scene = *before_last_edit_.scene;
        change(scene, before_last_edit_.performance->tree);
        // What could not be opened again must not be made.
        scene::read_scene(scene::write_scene(scene), "the scene");
        history_.push(new Edit(*this, label, performed(std::move(scene)), amend));
        return true;
    } catch (const scene::FileError& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
        return false;
    }
}

void Document::adopt(State state) {
    state_ = std::move(state);
    if (!has_entry(scene(), selection_)) selection_.clear();
    Q_EMIT changed();
    Q_EMIT selection_changed();
}

void Document::reset(scene::Scene scene) {
    State state = performed(std::move(scene));
    file_.clear();
    selection_.clear();
    history_.clear();
    adopt(std::move(state));
    Q_EMIT replaced();
}

scene::Diagnostics Document::open(const std::filesystem::path& file) {
    scene::LoadedScene loaded = scene::load_scene(std::filesystem::absolute(file));
    reset(std::move(loaded.scene));
    file_ = file;
    Q_EMIT changed();
    return loaded.diagnostics;
}

void Document::save_as(const std::filesystem::path& file) {
    scene::Scene saved = scene();
    remember_attachments(saved, performance().tree);
    const auto from_new_folder = [&,
                                  folder = std::filesystem::absolute(file).parent_path()](std::string& path) {
        path = (saved.folder / path).lexically_normal().lexically_proximate(folder).generic_string();
    };
    if (saved.rules) from_new_folder(*saved.rules);
    for (scene::Prop& prop : saved.props) {
        if (!planner::built_in_kinds().contains(prop.kind)) from_new_folder(prop.kind);
    }
    scene::save_scene(saved, file);
    file_ = file;
    history_.setClean();
    Q_EMIT changed();
}

void Document::select(const std::string& id) {
    if (std::exchange(selection_, id) != id) Q_EMIT selection_changed();
}

}  // namespace cueline::studio
