#include "app/studio/panels/inspector.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/files/scene_files.h"
#include "app/studio/icons.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

/// As people type one: with a point or a comma, or as a ratio such as 16:9.
std::optional<double> typed_number(QString text) {
    const QStringList parts = text.replace(',', '.').split(':');
    const std::optional<double> first = scene::number_in(parts.front().trimmed().toStdString());
    const std::optional<double> second = scene::number_in(parts.back().trimmed().toStdString());
    if (parts.size() == 1) return first;
    return parts.size() == 2 && first && second > 0.0
               ? std::optional(std::round(*first / *second * 1e4) / 1e4)
               : std::nullopt;
}

/// The rows that stay are kept, since one of them may be in the middle of telling of a change.
void show_items(QListWidget& list, const Field::Checklist& checklist) {
    constexpr int most_rows_seen = 8;
    const QSignalBlocker quiet(list);
    const int count = int(checklist.items.size());
    while (list.count() > count) delete list.takeItem(count);
    for (int row = 0; const auto& [name, is_ticked] : checklist.items) {
        if (row == list.count()) list.addItem(QString());
        QListWidgetItem& item = *list.item(row++);
        item.setText(text_of(name));
        item.setCheckState(is_ticked ? Qt::Checked : Qt::Unchecked);
    }
    list.setFixedHeight(std::min(count, most_rows_seen) * list.sizeHintForRow(0) + 2 * list.frameWidth());
}

}  // namespace

Inspector::Inspector(Document& document, std::function<Sight()> sight)
    : document_(document), sight_(std::move(sight)) {
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&document, &Document::selection_changed, this, &Inspector::refresh);
}

QWidget* Inspector::editor_of(const QString& label) const {
    const auto field = std::ranges::find(sheet_.fields, label, &Field::label);
    return field == sheet_.fields.end() ? nullptr : editors_[field - sheet_.fields.begin()];
}

void Inspector::refresh() {
    shown_ = document_.state();
    const std::vector<std::string> ids = document_.all_selected();
    const Sheet old = std::exchange(
        sheet_, ids.size() > 1 ? sheet_for_several(*shown_.scene, *shown_.performance, ids)
                               : sheet_for(*shown_.scene, *shown_.performance, document_.selection()));
    // Editors that stay keep the keyboard, and the place in the list.
    const auto is_alike = [](const Field& a, const Field& b) {
        return a.label == b.label && a.what.index() == b.what.index();
    };
    if (std::exchange(id_, document_.selection()) != id_ ||
        !std::ranges::equal(old.fields, sheet_.fields, is_alike))
        lay_out();
    for (std::size_t field = 0; field < editors_.size(); ++field) show_value(field);
    Q_EMIT title_changed(sheet_.title);
}

void Inspector::lay_out() {
    // One of them may be in the middle of telling of a change.
    for (QWidget* editor : std::exchange(editors_, {})) editor->disconnect(this);
    if (QWidget* old = takeWidget()) old->deleteLater();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(10, 6, 10, 6);
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (std::size_t i = 0; i < sheet_.fields.size(); ++i) {
        const Field& field = sheet_.fields[i];
        QWidget* editor = editors_.emplace_back(make_editor(i));
        editor->setAccessibleName(field.label);
        editor->installEventFilter(this);
        const bool is_labelled = editor->inherits("QCheckBox") || editor->inherits("QLabel") ||
                                 editor->inherits("QPlainTextEdit") ||
                                 std::holds_alternative<Field::Button>(field.what);
        is_labelled ? form->addRow(editor) : form->addRow(field.label, editor);
    }
    setWidget(page);
}

template <class What, class Value>
void Inspector::set(std::size_t field, const Value& value) {
    const auto setter = std::get<What>(sheet_.fields[field].what).set;
    const QString label = tr("Change %1").arg(sheet_.fields[field].label.section(" (", 0, 0).toLower());
    // The edits that are under way come first, and may take the entry away.
    const auto change = [setter, value, id = document_.selection()](scene::Scene& scene,
                                                                    const grammar::ParseTree& tree) {
        if (!id.empty() && !has_entry(scene, id)) return;
        remember_attachments(scene, tree);
        setter(scene, value);
    };
    if (!document_.edit(label, change)) refresh();
}

QWidget* Inspector::make_editor(std::size_t field) {
    const auto& what = sheet_.fields[field].what;
    const QString label = sheet_.fields[field].label;
    if (const auto* text = std::get_if<Field::Text>(&what); text != nullptr && text->is_long) {
        auto* box = new QPlainTextEdit;
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        box->setFixedHeight(5 * fontMetrics().lineSpacing());
        return box;
    }
    if (std::holds_alternative<Field::Number>(what) || std::holds_alternative<Field::Text>(what))
        return new QLineEdit;
    if (std::holds_alternative<Field::Note>(what)) {
        auto* note = new QLabel(label);
        note->setTextFormat(Qt::PlainText);
        note->setWordWrap(true);
        note->setStyleSheet("color: #77797f");
        return note;
    }
    QWidget* editor = nullptr;
    if (std::holds_alternative<Field::Choice>(what)) {
        auto* box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this, [=, this] { take_choice(field, box->currentData()); });
        editor = box;
    } else if (std::holds_alternative<Field::Flag>(what)) {
        auto* box = new QCheckBox(QString(label).replace("&", "&&"));
        connect(box, &QCheckBox::clicked, this,
                [=, this](bool checked) { set<Field::Flag>(field, checked); });
        editor = box;
    } else if (std::holds_alternative<Field::Checklist>(what)) {
        auto* list = new QListWidget;
        list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list->setSelectionMode(QAbstractItemView::NoSelection);
        connect(list, &QListWidget::itemChanged, this, [=, this](const QListWidgetItem* item) {
            const auto& items = std::get<Field::Checklist>(sheet_.fields[field].what).items;
            set<Field::Checklist>(field, Field::Checklist::Item(items[list->row(item)].first,
                                                                item->checkState() == Qt::Checked));
        });
        editor = list;
    } else {
        auto* button = new QPushButton(std::holds_alternative<Field::Button>(what) ? label : tr("Choose…"));
        connect(button, &QPushButton::clicked, this, [=, this] {
            const auto* tint = std::get_if<Field::Tint>(&sheet_.fields[field].what);
            if (tint == nullptr) return set<Field::Button>(field, sight_());
            if (const QColor color = QColorDialog::getColor(color_of(tint->value), this); color.isValid())
                set<Field::Tint>(field, scene::Color{std::uint8_t(color.red()), std::uint8_t(color.green()),
                                                     std::uint8_t(color.blue())});
        });
        editor = button;
    }
    editor->setFocusPolicy(Qt::TabFocus);  // after a click, the keys still belong to the view
    return editor;
}

void Inspector::show_value(std::size_t number) {
    const Field& field = sheet_.fields[number];
    QWidget* editor = editors_[number];
    editor->setToolTip(field.tip.isEmpty() ? QString() : "<p>" + field.tip.toHtmlEscaped() + "</p>");
    if (const auto* amount = std::get_if<Field::Number>(&field.what)) {
        static_cast<QLineEdit*>(editor)->setText(
            amount->value ? QString::number(std::round(*amount->value * 1e3) / 1e3, 'g', 12) : QString());
        static_cast<QLineEdit*>(editor)->setPlaceholderText(amount->otherwise);
    } else if (const auto* text = std::get_if<Field::Text>(&field.what)) {
        text->is_long ? static_cast<QPlainTextEdit*>(editor)->setPlainText(text_of(text->value))
                      : static_cast<QLineEdit*>(editor)->setText(text_of(text->value));
    } else if (const auto* choice = std::get_if<Field::Choice>(&field.what)) {
        auto* box = static_cast<QComboBox*>(editor);
        box->clear();
        for (const auto& [shown, value] : choice->options) box->addItem(shown, text_of(value));
        if (!choice->files.isEmpty()) box->addItem(tr("from a file…"));
        box->setCurrentIndex(box->findData(text_of(choice->value)));
    } else if (const auto* flag = std::get_if<Field::Flag>(&field.what)) {
        static_cast<QCheckBox*>(editor)->setChecked(flag->value);
    } else if (const auto* checklist = std::get_if<Field::Checklist>(&field.what)) {
        show_items(*static_cast<QListWidget*>(editor), *checklist);
    } else if (const auto* tint = std::get_if<Field::Tint>(&field.what)) {
        static_cast<QPushButton*>(editor)->setIcon(dot_icon(color_of(tint->value)));
    }
}

/// The item that asks for a file has no value.
void Inspector::take_choice(std::size_t field, const QVariant& value) {
    if (value.isValid()) return set<Field::Choice>(field, value.toString().toStdString());
    const Field asked = sheet_.fields[field];
    const QString file = QFileDialog::getOpenFileName(this, asked.label, likely_folder(document_),
                                                      std::get<Field::Choice>(asked.what).files);
    // The scene may have been reloaded meanwhile.
    const bool is_still_there = field < sheet_.fields.size() && sheet_.fields[field].label == asked.label;
    file.isEmpty() || !is_still_there ? refresh() : set<Field::Choice>(field, file.toStdString());
}

void Inspector::take_text(std::size_t field, const QString& text) {
    const auto* amount = std::get_if<Field::Number>(&sheet_.fields[field].what);
    if (amount == nullptr) return set<Field::Text>(field, text.trimmed().toStdString());
    const std::optional<double> number = typed_number(text);
    const bool is_good = number ? *number >= amount->least && *number <= amount->greatest
                                : text.trimmed().isEmpty() && !amount->otherwise.isEmpty();
    if (is_good) return set<Field::Number>(field, number);
    Q_EMIT document_.failed(tr("%1: \"%2\" is not a number from %3 to %4.")
                                .arg(sheet_.fields[field].label, text, QString::number(amount->least),
                                     QString::number(amount->greatest)));
    show_value(field);
}

/// What is typed is taken on Return, or when the keyboard moves on. Esc drops it.
bool Inspector::eventFilter(QObject* watched, QEvent* event) {
    const auto field = std::size_t(std::ranges::find(editors_, watched) - editors_.begin());
    if (field == editors_.size()) return QScrollArea::eventFilter(watched, event);
    if (event->type() == QEvent::Wheel && watched->inherits("QComboBox")) {
        event->ignore();  // it is meant for the list
        return true;
    }
    auto* line = qobject_cast<QLineEdit*>(watched);
    auto* box = qobject_cast<QPlainTextEdit*>(watched);
    if (line == nullptr && box == nullptr) return false;
    if (event->type() == QEvent::FocusIn && line != nullptr)
        QMetaObject::invokeMethod(line, &QLineEdit::selectAll, Qt::QueuedConnection);
    if (event->type() == QEvent::FocusOut &&
        (line != nullptr ? line->isModified() : box->document()->isModified())) {
        line != nullptr ? line->setModified(false) : box->document()->setModified(false);
        take_text(field, line != nullptr ? line->text() : box->toPlainText());
    }
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) return false;
    const auto& key = static_cast<const QKeyEvent&>(*event);
    const bool enters = (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) &&
                        !key.modifiers().testFlag(Qt::ShiftModifier);
    if (!enters && key.key() != Qt::Key_Escape) return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride) return true;
    if (!enters) show_value(field);
    Q_EMIT finished();
    return true;
}

}  // namespace cueline::studio
