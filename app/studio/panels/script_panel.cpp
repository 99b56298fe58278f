#include "app/studio/panels/script_panel.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <QTextBlock>

#include "app/studio/qt_types.h"
#include "director/board/script_times.h"
#include "grammar/screenplay/screenplay.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

struct Style {
    int left = 0;  ///< pixels
    int above = 0;
    bool is_bold = false;
    bool is_a_note = false;
    Qt::Alignment alignment = Qt::AlignLeft;
};
constexpr Style heading_style{.above = 10, .is_bold = true};
constexpr Style action_style{.above = 8};
constexpr Style speaker_style{.left = 90, .above = 8};
constexpr Style aside_style{.left = 60};
constexpr Style speech_style{.left = 30};
constexpr Style transition_style{.above = 8, .alignment = Qt::AlignRight};
constexpr Style note_style{.is_a_note = true};

void add_block(QTextCursor& cursor, const QString& text, const Style& style) {
    QTextBlockFormat block;
    block.setLeftMargin(style.left);
    block.setTopMargin(style.above);
    block.setAlignment(style.alignment);
    QTextCharFormat letters;
    letters.setFontWeight(style.is_bold ? QFont::Bold : QFont::Normal);
    letters.setFontItalic(style.is_a_note);
    if (style.is_a_note) letters.setForeground(QColor(0xb0, 0x74, 0x2a));
    cursor.atStart() ? cursor.setBlockFormat(block) : cursor.insertBlock(block);
    cursor.insertText(text, letters);
}

void add_passage(QTextCursor& cursor, const scene::ScriptPassage& passage) {
    using enum scene::PassageKind;
    if (passage.speaker) add_block(cursor, text_of(*passage.speaker), speaker_style);
    const bool is_all_a_note = passage.note == passage.text;
    for (const std::string_view line : grammar::lines_of(passage.text)) {
        Style style = passage.kind == heading      ? heading_style
                      : passage.kind == action     ? action_style
                      : passage.kind == transition ? transition_style
                      : grammar::is_an_aside(line) ? aside_style
                                                   : speech_style;
        style.is_a_note = is_all_a_note;
        add_block(cursor, text_of(std::string(line)), style);
    }
    if (passage.note && !is_all_a_note)
        add_block(cursor, QObject::tr("Not staged: %1").arg(text_of(*passage.note)), note_style);
}

}  // namespace

ScriptPanel::ScriptPanel(Document& document, Playback& playback) : document_(document), playback_(playback) {
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the keys belong to the view
    setTextInteractionFlags(Qt::NoTextInteraction);
    viewport()->setCursor(Qt::PointingHandCursor);
    setPlaceholderText(tr("File › Import a screenplay stages one, and shows it here."));
    connect(&document, &Document::changed, this, &ScriptPanel::set_in_type);
    connect(&playback, &Playback::moved, this, &ScriptPanel::follow_the_playhead);
}

void ScriptPanel::set_in_type() {
    times_ = director::script_times(document_.scene(), document_.performance());
    if (shown_ != document_.scene().script) {
        shown_ = document_.scene().script;
        current_.reset();
        starts_.clear();
        clear();
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        for (const scene::ScriptPassage& passage : shown_) {
            starts_.push_back(cursor.atStart() ? 0 : cursor.position() + 1);
            add_passage(cursor, passage);
        }
        starts_.push_back(cursor.position() + 1);
        cursor.endEditBlock();
    }
    follow_the_playhead();
}

QTextCursor ScriptPanel::cursor_at(int position) const {
    QTextCursor cursor(document());
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    return cursor;
}

QPoint ScriptPanel::place_of(std::size_t passage) const {
    return {viewport()->width() / 2, cursorRect(cursor_at(starts_.at(passage))).center().y()};
}

/// Of those that start together, it is the one that has something to play.
void ScriptPanel::follow_the_playhead() {
    std::optional<std::size_t> now = times_.empty() ? std::nullopt : std::optional<std::size_t>(0);
    for (std::size_t i = 0; i < times_.size(); ++i) {
        if (times_[i] <= playback_.time() + 1e-3 && times_[i] >= times_[*now] &&
            !shown_[i].directions.empty())
            now = i;
    }
    if (!now || now == current_) return;
    current_ = now;
    ExtraSelection highlight{cursor_at(starts_[*now])};
    highlight.cursor.setPosition(starts_[*now + 1] - 1, QTextCursor::KeepAnchor);
    highlight.format.setBackground(palette().highlight());
    setExtraSelections({highlight});
    const int y = place_of(*now).y();
    if (y < 0 || y > viewport()->height() * 2 / 3)
        verticalScrollBar()->setValue(verticalScrollBar()->value() + y - viewport()->height() / 4);
}

void ScriptPanel::mouseReleaseEvent(QMouseEvent* event) {
    if (shown_.empty() || event->button() != Qt::LeftButton) return;
    const auto after =
        std::upper_bound(starts_.begin() + 1, starts_.end() - 1, cursorForPosition(event->pos()).position());
    const auto passage = std::size_t(after - starts_.begin() - 1);
    playback_.seek(times_[passage]);
    const std::vector<std::string>& ids = shown_[passage].directions;
    document_.select(!ids.empty() && has_entry(document_.scene(), ids.back()) ? ids.back() : "");
}

}  // namespace cueline::studio
