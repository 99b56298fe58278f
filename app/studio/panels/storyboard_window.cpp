#include "app/studio/panels/storyboard_window.h"

#include <QBoxLayout>
#include <QPainter>
#include <QShortcut>
#include <QStyledItemDelegate>

#include "app/studio/editing/board_edits.h"
#include "app/studio/files/rendering.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

constexpr int slate_role = Qt::UserRole;

/// A panel as the page has it: its number, its picture, and its words.
class PanelPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return PanelPictures::size + QSize(2 * border, 3 * border + 4 * option.fontMetrics.lineSpacing());
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const bool is_chosen = option.state.testFlag(QStyle::State_Selected);
        const QRect inside = option.rect.adjusted(border, border / 2, -border, -border);
        const QRect frame(inside.topLeft() + QPoint(0, option.fontMetrics.lineSpacing() + 2),
                          PanelPictures::size);
        painter->save();
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        if (is_chosen) painter->fillRect(option.rect, option.palette.highlight());
        painter->fillRect(frame, option.palette.mid());
        if (const auto picture = index.data(Qt::DecorationRole).value<QPixmap>(); !picture.isNull()) {
            QRect fitted({}, picture.size().scaled(frame.size(), Qt::KeepAspectRatio));
            fitted.moveCenter(frame.center());
            painter->drawPixmap(fitted, picture);
        }
        painter->setPen(option.palette.color(is_chosen ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(inside, Qt::TextSingleLine, index.data(slate_role).toString());
        painter->drawText(
            QRect(frame.bottomLeft() + QPoint(0, border), inside.bottomRight() + QPoint(0, border / 2)),
            Qt::TextWordWrap, index.data().toString());
        painter->restore();
    }

private:
    static constexpr int border = 6;  // pixels
};

QString summary_of(const director::Beat& beat) {
    constexpr qsizetype longest = 300;  // letters
    QStringList parts{text_of(beat.action)};
    if (beat.move) parts.prepend(text_of(sentence_of(*beat.move)));
    for (const director::Speech& speech : beat.dialogue)
        parts << text_of(speech.speaker).toUpper() + ": " + text_of(speech.text);
    return parts.join(' ').simplified().left(longest);
}

QLabel* label_for(QWidget* field, const QString& text) {
    auto* label = new QLabel(text);
    label->setBuddy(field);
    return label;
}

}  // namespace

void StoryboardWindow::show_for(QWidget& window, Document& document, Playback& playback) {
    auto* board = window.findChild<StoryboardWindow*>();
    if (board == nullptr) board = new StoryboardWindow(window, document, playback);
    board->show();
    board->raise();
    board->activateWindow();
}

StoryboardWindow::StoryboardWindow(QWidget& window, Document& document, Playback& playback)
    : QDialog(&window), document_(document), playback_(playback) {
    setWindowTitle(tr("Storyboard"));
    layout_->addItems({tr("1 to a page"), tr("2 to a page"), tr("4 to a page"), tr("6 to a page"),
                       tr("12 to a page"), tr("Rows, with the words beside")});
    automatic_->setToolTip(
        tr("Without them, the board has only the panels that you have added, moved or captioned."));
    caption_->setPlaceholderText(tr("Leave it empty for the automatic words"));
    list_->setItemDelegate(new PanelPainter(list_));
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setVerticalScrollMode(QListView::ScrollPerPixel);
    list_->setSpacing(3);
    trouble_->setTextFormat(Qt::PlainText);
    trouble_->setWordWrap(true);
    lay_out();
    connect_board_fields();
    connect_panel_fields();
    connect(&document, &Document::changed, this, &StoryboardWindow::refresh);
    connect(&document, &QObject::destroyed, this, [this] { delete this; });
    connect(&pictures_, &PanelPictures::drawn, this, &StoryboardWindow::show_pictures);
    connect(&pictures_, &PanelPictures::failed, this, [this](const QString& cause) {
        trouble_->setText(tr("The pictures cannot be drawn: %1").arg(cause));
        trouble_->show();
    });
    new QShortcut(QKeySequence::Undo, this, [this] { document_.undo(); });
    new QShortcut(QKeySequence::Redo, this, [this] { document_.redo(); });
    resize(830, 620);
}

StoryboardWindow::~StoryboardWindow() {
    // A field that loses the focus as it goes would make an edit.
    for (const QLineEdit* each : {title_, caption_}) each->disconnect(this);
}

void StoryboardWindow::lay_out() {
    auto* column = new QVBoxLayout(this);
    const auto add_row = [&](std::initializer_list<QWidget*> widgets) {
        auto* row = new QHBoxLayout;
        for (QWidget* each : widgets) each != nullptr ? row->addWidget(each) : row->addStretch();
        column->addLayout(row);
    };
    add_row({label_for(title_, tr("&Title")), title_, layout_, style_, automatic_});
    column->addWidget(list_);
    column->addWidget(trouble_);
    add_row({label_for(caption_, tr("&Caption")), caption_});
    add_row({add_, move_, drop_, restore_, nullptr, export_});
    for (QPushButton* each : {add_, move_, drop_, restore_, export_}) each->setAutoDefault(false);
    list_->setFocus();
}

void StoryboardWindow::connect_board_fields() {
    connect(title_, &QLineEdit::editingFinished, this, [this] {
        if (!title_->isModified()) return;
        title_->setModified(false);
        const std::string title = title_->text().trimmed().toStdString();
        change_board(tr("Title"), [&](scene::Scene& scene) {
            scene.title = title.empty() ? std::nullopt : std::optional(title);
        });
    });
    connect(layout_, &QComboBox::activated, this, [this](int choice) {
        change_board(tr("Layout"),
                     [&](scene::Scene& scene) { scene.board_layout = scene::BoardLayout(choice); });
    });
    connect(automatic_, &QCheckBox::clicked, this, [this](bool is_on) {
        change_board(tr("Automatic panels"), [&](scene::Scene& scene) { scene.automatic_panels = is_on; });
    });
    connect(style_, &QComboBox::activated, this, &StoryboardWindow::refresh);
    connect(restore_, &QPushButton::clicked, this,
            [this] { change_board(tr("Restore panels"), restore_dropped_panels); });
    connect(add_, &QPushButton::clicked, this, [this] {
        const double time = chosen_time_ =
            std::min(playback_.time(), document_.performance().take.duration());
        change_board(tr("Add a panel"),
                     [&](scene::Scene& scene) { add_panel(scene, document_.performance(), time); });
    });
    connect(export_, &QPushButton::clicked, this,
            [this] { render_to_a_file(*this, document_, Rendering::storyboard, playback_); });
}

void StoryboardWindow::connect_panel_fields() {
    connect(list_, &QListWidget::currentRowChanged, this, &StoryboardWindow::show_chosen);
    connect(list_, &QListWidget::itemDoubleClicked, this,
            [this] { playback_.pause(), playback_.seek(chosen_time_); });
    connect(caption_, &QLineEdit::editingFinished, this, [this] {
        if (!caption_->isModified()) return;
        caption_->setModified(false);
        const std::string words = caption_->text().trimmed().toStdString();
        change_panel(tr("Caption"), [&](scene::Scene& scene, const auto& performance, const auto& beat) {
            caption_panel(scene, performance, beat, words.empty() ? std::nullopt : std::optional(words));
        });
    });
    connect(move_, &QPushButton::clicked, this, [this] {
        const double time = std::min(playback_.time(), document_.performance().take.duration());
        change_panel(tr("Move a panel"), [&](scene::Scene& scene, const auto& performance, const auto& beat) {
            move_panel(scene, performance, beat, time);
        });
        chosen_time_ = time;
        refresh();
    });
    connect(drop_, &QPushButton::clicked, this, [this] { change_panel(tr("Drop a panel"), drop_panel); });
    new QShortcut(QKeySequence::Delete, list_, [this] { drop_->click(); }, Qt::WidgetShortcut);
}

void StoryboardWindow::change_board(const QString& label, const std::function<void(scene::Scene&)>& change) {
    document_.edit(label, [&](scene::Scene& scene, const grammar::ParseTree&) { change(scene); });
}

void StoryboardWindow::change_panel(const QString& label, const PanelChange& change) {
    document_.settle();
    if (shown_.scene != document_.state().scene || chosen() == nullptr) return refresh();
    const Document::State state = shown_;
    const director::Beat beat = *chosen();
    change_board(label, [&](scene::Scene& scene) { change(scene, *state.performance, beat); });
}

void StoryboardWindow::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    refresh();
}

void StoryboardWindow::refresh() {
    if (!isVisible()) return;
    shown_ = document_.state();
    const scene::Scene& scene = *shown_.scene;
    beats_ = whole_board(scene, *shown_.performance);
    title_->setText(text_of(scene.title.value_or("")));
    title_->setPlaceholderText(text_of(document_.file().stem()));
    layout_->setCurrentIndex(int(scene.board_layout));
    style_->setCurrentIndex(style_->findData(chosen_style()));
    automatic_->setChecked(scene.automatic_panels);
    restore_->setEnabled(std::ranges::count(scene.panels, scene::PanelUse::drop, &scene::Panel::use) > 0);
    trouble_->hide();

    // The items are kept, so that the list stays scrolled as it is.
    QSignalBlocker quiet(list_);
    while (list_->count() > std::ssize(beats_)) delete list_->item(list_->count() - 1);
    while (list_->count() < std::ssize(beats_)) list_->addItem("");
    for (int row = 0; const director::Beat& beat : beats_) {
        QListWidgetItem& item = *list_->item(row++);
        item.setText(summary_of(beat));
        item.setData(slate_role, text_of(beat.number + "   " + director::clock_of(beat.pictured)));
    }
    const auto nearest = std::ranges::min_element(
        beats_, {}, [&](const director::Beat& beat) { return std::abs(beat.pictured - chosen_time_); });
    list_->setCurrentRow(int(nearest - beats_.begin()));
    quiet.unblock();
    pictures_.draw(scene, beats_, chosen_style());
    show_pictures();
    show_chosen();
}

void StoryboardWindow::show_pictures() {
    for (int row = 0; const director::Beat& beat : beats_)
        list_->item(row++)->setData(Qt::DecorationRole, pictures_.of(beat));
}

void StoryboardWindow::show_chosen() {
    const director::Beat* beat = chosen();
    for (QWidget* each : std::array<QWidget*, 3>{caption_, move_, drop_}) each->setEnabled(beat != nullptr);
    caption_->setText(beat != nullptr ? text_of(beat->action) : QString());
    if (beat != nullptr) chosen_time_ = beat->pictured;
}

const director::Beat* StoryboardWindow::chosen() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(beats_) ? &beats_[std::size_t(row)] : nullptr;
}

}  // namespace cueline::studio
