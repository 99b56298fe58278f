// Working on the words of one direction, or of one speech in a block of dialogue, where it is on the
// timeline.
#include <QKeyEvent>
#include <QLineEdit>

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/panels/timeline.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

/// It goes away on Esc, or when it loses the keys.
class WordsEditor : public QLineEdit {
public:
    using QLineEdit::QLineEdit;

protected:
    bool event(QEvent* event) override {
        const bool is_a_key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        const bool is_escape = is_a_key && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
        const bool is_left = event->type() == QEvent::FocusOut &&
                             static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason;
        if (is_escape || is_left) deleteLater();
        if (!is_escape) return QLineEdit::event(event);
        event->accept();
        return true;
    }
};

}  // namespace

void Timeline::mouseDoubleClickEvent(QMouseEvent* event) {
    const Block* block = event->button() == Qt::LeftButton ? layout_.block_at(event->position()) : nullptr;
    if (block == nullptr || block->step == nullptr || !find_entry(shown_.scene->directions, block->id))
        return mousePressEvent(event);
    edit_words(*block);
}

void Timeline::edit_words(const Block& block) {
    constexpr int least_width = 420;  // pixels
    const Document::State state = shown_;
    const std::vector<Speech> speeches =
        speeches_of(*state.scene, *state.performance, *find_entry(state.scene->directions, block.id));
    const QString old = text_of(speeches[speech_with(speeches, *block.step)].text);
    auto* editor = new WordsEditor(old, viewport());
    QRect box = layout_.box_of(block).toRect().adjusted(0, -3, 0, 3);
    box.setWidth(std::min(std::max(box.width(), least_width), viewport()->width()));
    box.moveLeft(std::clamp(box.left(), 0, viewport()->width() - box.width()));
    editor->setGeometry(box);
    editor->show();
    editor->setFocus();
    connect(&document_, &Document::changed, editor, &QObject::deleteLater);
    connect(editor, &QLineEdit::returnPressed, this, [=, this] {
        if (editor->text() == old) return editor->deleteLater();
        std::string id = block.id;
        const auto reword = [&](scene::Scene& scene, const grammar::ParseTree&) {
            change_alone(scene, *state.performance, block, rehearsal_with(document_.assets()),
                         [&](const director::Performance&, const Block& alone) {
                             id = alone.id;
                             entry_called(scene.directions, id)->text =
                                 editor->text().trimmed().toStdString();
                         });
        };
        const auto is_understood = [&](const Document::State& after) {
            const std::string& objection =
                after.performance->tree.directions[*find_entry(after.scene->directions, id)].objection;
            if (!objection.empty()) Q_EMIT document_.failed(text_of(objection));
            return objection.empty();
        };
        if (document_.edit(tr("Reword"), reword, false, is_understood)) document_.select(id);
    });
}

void Timeline::offer_for_direction(QMenu& menu, const Block& block) {
    const Document::State state = shown_;
    const std::optional<std::size_t> number = find_entry(state.scene->directions, block.id);
    if (!number || block.step == nullptr) return;
    menu.addAction(tr("Reword"), [this, state, block] { edit_words(block); });
    const std::optional<scene::Moment>& at = state.scene->directions[*number].at;
    if (at && std::holds_alternative<double>(*at)) {
        menu.addAction(tr("Anchor to the action"), [this, id = block.id] {
            const auto anchor = [&](scene::Scene& scene, const grammar::ParseTree&) {
                anchor_direction(scene, id, rehearsal_with(document_.assets()));
            };
            if (!document_.edit(tr("Anchor"), anchor))
                Q_EMIT document_.noted(
                    tr("There is nothing there for it to follow, so it goes by the clock."));
        });
    }
    if (speeches_of(*state.scene, *state.performance, *number).size() == 1) return;
    menu.addAction(tr("Delete this line"), [this, state, block] {
        std::string note;
        const auto remove = [&](scene::Scene& scene, const grammar::ParseTree&) {
            change_alone(scene, *state.performance, block, rehearsal_with(document_.assets()),
                         [&](const director::Performance& now, const Block& alone) {
                             const scene::Scene before = scene;
                             remove_entries(scene, now, {alone.id});
                             note = what_else_went(before, now, scene, {alone.id});
                         });
        };
        if (document_.edit(tr("Delete"), remove) && !note.empty()) Q_EMIT document_.noted(text_of(note));
    });
}

}  // namespace cueline::studio
