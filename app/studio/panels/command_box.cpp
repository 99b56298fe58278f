#include "app/studio/panels/command_box.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QToolTip>

#include "app/studio/editing/anchoring.h"
#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/editing/tracing.h"
#include "app/studio/qt_types.h"
#include "app/studio/tools/frame_tool.h"
#include "director/narration/conversation.h"
#include "grammar/english/completion.h"

namespace cueline::studio {

CommandBox::CommandBox(Document& document, Playback& playback) : document_(document), playback_(playback) {
    setFocusPolicy(Qt::ClickFocus);
    setStyleSheet(
        "QLineEdit { border: 1px solid #d6d4cf; border-radius: 6px; padding: 5px 8px; background: white; }"
        "QLineEdit:focus { border-color: #7f9fd0; }");
    connect(this, &QLineEdit::returnPressed, this, &CommandBox::give);
    connect(&document, &Document::selection_changed, this, &CommandBox::prompt);
    completer_.setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_.setWidget(this);
    connect(this, &QLineEdit::textEdited, this, &CommandBox::offer_completions);
    connect(&completer_, qOverload<const QString&>(&QCompleter::highlighted), this, &QLineEdit::setText);
    connect(&completer_, qOverload<const QString&>(&QCompleter::activated), this, &QLineEdit::setText);
}

void CommandBox::offer_completions() {
    QStringList offers;
    if (cursorPosition() == text().size()) {
        const grammar::Lexicon lexicon(document_.performance().stage);
        for (const std::string& each : grammar::completions_of(text().toStdString(), lexicon))
            offers += text_of(each);
    }
    completions_.setStringList(offers);
    if (offers.isEmpty()) return completer_.popup()->hide();
    completer_.complete();
    completer_.popup()->setCurrentIndex({});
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
    setPlaceholderText(actor ? tr("Tell %1 what to do, ask a question, call a shot, or paste dialogue (T)")
                                   .arg(text_of(document_.performance().stage.cast[*actor].name))
                             : QString());
}

bool CommandBox::event(QEvent* event) {
    const bool is_a_key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    const int key = is_a_key ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Tab && event->type() == QEvent::KeyPress && completer_.popup()->isVisible()) {
        setText((completions_.stringList().contains(text()) ? text() : completions_.stringList().front()) +
                " ");
        offer_completions();
        event->accept();
        return true;
    }
    if (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter) completer_.popup()->hide();
    if (key != Qt::Key_Escape) return QLineEdit::event(event);
    if (event->type() == QEvent::KeyPress) Q_EMIT finished();
    event->accept();
    return true;
}

void CommandBox::anchor_the_last() {
    const Document::State given = document_.state();
    const std::string& id = given.scene->directions.back().id;
    const auto anchor = [&](scene::Scene& scene, const grammar::ParseTree&) {
        scene = *given.scene;
        if (const std::size_t last = scene.directions.size() - 1; tells_a_shape(*given.performance, last))
            return trace(scene, *given.performance, last);
        split_into_speeches(scene, *given.performance, id);
        anchor_direction(scene, id, rehearsal_with(document_.assets()));
    };
    document_.edit(tr("Direct"), anchor, true);
}

void CommandBox::give() {
    const std::string words = text().trimmed().toStdString();
    if (words.empty()) return Q_EMIT finished();
    const double now = std::ceil(playback_.time() * 1000) / 1000;
    const scene::Direction direction{
        .text = words, .actor = document_.scene().actors[*addressee()].id, .at = now};
    std::string said;
    std::optional<scene::ShotFrame> frame;
    const auto is_followed = [&](const Document::State& state) {
        // A sentence for the camera alone becomes a shot, which can be dragged and changed as any other.
        if (const grammar::Understanding& heard = state.performance->tree.directions.back();
            heard.orders.empty() && heard.shots.size() == 1) {
            frame = heard.shots.front().frame;
            return false;
        }
        const director::Response response = director::response_to_the_last(*state.scene, *state.performance);
        for (const std::string& line : response.lines)
            said += in_plain_words(*state.scene, *state.performance, line) + "   ";
        return response.is_followed;
    };
    if (document_.edit(
            tr("Direct"),
            [&](scene::Scene& scene, const grammar::ParseTree&) {
                director::add_direction(scene, direction);
            },
            false, is_followed)) {
        clear();
        const std::string id = document_.scene().directions.back().id;
        const bool is_traced =
            tells_a_shape(document_.performance(), document_.scene().directions.size() - 1);
        const double done = document_.performance().outcomes.back().done;
        anchor_the_last();
        document_.select(id);
        playback_.play_from(now, is_traced ? done : document_.performance().outcomes.back().done);
        Q_EMIT finished();
    }
    if (frame && add_shot(document_, playback_, *frame)) {
        clear();
        Q_EMIT shot_added();
        Q_EMIT finished();
    }
    if (!text().isEmpty() && !said.empty())
        QToolTip::showText(mapToGlobal(QPoint(0, -2 * height())),
                           "<p>" + text_of(said).toHtmlEscaped() + "</p>", this);
    if (!said.empty()) Q_EMIT document_.noted(text_of(said).trimmed());
}

}  // namespace cueline::studio
