#include "app/studio/panels/command_box.h"

#include <QKeyEvent>
#include <QToolTip>

#include "app/studio/editing/edits.h"
#include "app/studio/qt_types.h"
#include "director/narration/conversation.h"

namespace cueline::studio {

CommandBox::CommandBox(Document& document, Playback& playback) : document_(document), playback_(playback) {
    setFocusPolicy(Qt::ClickFocus);
    setStyleSheet(
        "QLineEdit { border: 1px solid #d6d4cf; border-radius: 6px; padding: 5px 8px; background: white; }"
        "QLineEdit:focus { border-color: #7f9fd0; }");
    connect(this, &QLineEdit::returnPressed, this, &CommandBox::give);
    connect(&document, &Document::selection_changed, this, &CommandBox::prompt);
}

std::optional<std::size_t> CommandBox::addressee() const {
    if (const auto selected = actor_of(document_.scene(), document_.performance(), document_.selection()))
        return selected;
    if (document_.scene().actors.empty()) return std::nullopt;
    const std::vector<grammar::Understanding>& heard = document_.performance().tree.directions;
    return heard.empty() ? 0 : heard.back().addressee;
}

void CommandBox::prompt() {
    const std::optional<std::size_t> actor = addressee();
    setEnabled(actor.has_value());
    setPlaceholderText(actor ? tr("Tell %1 what to do, ask a question, or paste dialogue (T)")
                                   .arg(text_of(document_.performance().stage.cast[*actor].name))
                             : QString());
}

bool CommandBox::event(QEvent* event) {
    const bool is_a_key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!is_a_key || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) return QLineEdit::event(event);
    if (event->type() == QEvent::KeyPress) Q_EMIT finished();
    event->accept();
    return true;
}

void CommandBox::give() {
    const std::string words = text().trimmed().toStdString();
    if (words.empty()) return Q_EMIT finished();
    const double now = std::ceil(playback_.time() * 1000) / 1000;
    const scene::Direction direction{
        .text = words, .actor = document_.scene().actors[*addressee()].id, .at = now};
    std::string said;
    const auto is_followed = [&](const Document::State& state) {
        const director::Response response = director::response_to_the_last(*state.scene, *state.performance);
        for (const std::string& line : response.lines) said += line + "   ";
        return response.is_followed;
    };
    if (document_.edit(
            tr("Direct"),
            [&](scene::Scene& scene, const grammar::ParseTree&) {
                director::add_direction(scene, direction);
            },
            false, is_followed)) {
        clear();
        document_.select(document_.scene().directions.back().id);
        playback_.play_from(now, document_.performance().outcomes.back().done);
        Q_EMIT finished();
    }
    if (!text().isEmpty())
        QToolTip::showText(mapToGlobal(QPoint(0, -2 * height())),
                           "<p>" + text_of(said).toHtmlEscaped() + "</p>", this);
    if (!said.empty()) Q_EMIT document_.noted(text_of(said).trimmed());
}

}  // namespace cueline::studio
