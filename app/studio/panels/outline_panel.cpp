#include "app/studio/panels/outline_panel.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>

#include "app/studio/editing/outline.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/icons.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"

namespace cueline::studio {

/// It words a line only when the view asks for it.
class OutlinePanel::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const Document::State& state) {
        beginResetModel();
        state_ = state;
        lines_ = outline_lines(*state.performance);
        endResetModel();
    }

    double time_at(int row) const { return lines_[row].time; }
    std::string entry_at(int row) const { return entry_of(*state_.scene, *state_.performance, lines_[row]); }

    /// An entry's own line comes before any that the planner has added for it.
    std::optional<int> row_of(const std::string& id) const {
        std::optional<int> added;
        for (int row = 0; row < rowCount({}) && !id.empty(); ++row) {
            if (entry_at(row) != id) continue;
            if (!is_added(row)) return row;
            if (!added) added = row;
        }
        return added;
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : int(lines_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 2; }

    QVariant data(const QModelIndex& index, int role) const override {
        const int row = index.row();
        const bool is_time = index.column() == time_column;
        switch (role) {
            case Qt::DisplayRole:
                return is_time ? QString::number(time_at(row), 'f', 1)
                               : text_of(sentence_of(*state_.scene, *state_.performance, lines_[row]));
            case Qt::DecorationRole: return is_time ? QVariant() : dot_icon(color_of(color_at(row)));
            case Qt::ForegroundRole: return is_time || is_added(row) ? QColor(0x80, 0x80, 0x86) : QVariant();
            case Qt::TextAlignmentRole:
                return int(Qt::AlignVCenter | (is_time ? Qt::AlignRight : Qt::AlignLeft));
            case Qt::ToolTipRole: return tip_at(row);
            default: return {};
        }
    }

private:
    const director::Step* step_at(int row) const {
        const OutlineLine& line = lines_[row];
        return line.kind == OutlineLine::Kind::step ? &state_.performance->steps[line.number] : nullptr;
    }

    bool is_added(int row) const { return step_at(row) != nullptr && step_at(row)->is_inserted(); }

    scene::Color color_at(int row) const {
        if (lines_[row].kind == OutlineLine::Kind::cut) return view::palette::camera;
        const director::Step* step = step_at(row);
        return state_.performance->stage.cast[step != nullptr ? step->actor.number() : lines_[row].number]
            .color;
    }

    QString tip_at(int row) const {
        const director::Step* step = step_at(row);
        if (step == nullptr) return {};
        QString tip = QObject::tr("%1 to %2 s").arg(step->start, 0, 'f', 2).arg(step->end, 0, 'f', 2);
        if (!step->because.empty())
            tip +=
                "<br>" + (step->is_inserted() ? QObject::tr("Added because %1") : QObject::tr("Duty: %1"))
                             .arg(text_of(in_plain_words(*state_.scene, *state_.performance, step->because))
                                      .toHtmlEscaped());
        return "<p>" + tip + "</p>";
    }

    Document::State state_;
    std::vector<OutlineLine> lines_;
};

OutlinePanel::OutlinePanel(Document& document) : document_(document), model_(new Model(this)) {
    setModel(model_);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(fontMetrics().height() + 6);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    setShowGrid(false);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the keys belong to the view
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        Q_EMIT chosen(model_->entry_at(index.row()), model_->time_at(index.row()));
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &OutlinePanel::fit_rows_in_sight);
    connect(&document, &Document::changed, this, [this] {
        const int top = verticalScrollBar()->value();
        model_->show(document_.state());
        const QString latest = QString::number(document_.performance().take.duration(), 'f', 1);
        setColumnWidth(time_column, fontMetrics().horizontalAdvance(latest) + 16);
        updateGeometries();
        verticalScrollBar()->setValue(top);
        fit_rows_in_sight();
    });
    connect(&document, &Document::selection_changed, this, &OutlinePanel::follow_selection);
}

void OutlinePanel::follow_selection() {
    const std::string& id = document_.selection();
    if (currentIndex().isValid() && model_->entry_at(currentIndex().row()) == id) return;
    const std::optional<int> row = model_->row_of(id);
    setCurrentIndex(row ? model_->index(*row, sentence_column) : QModelIndex());
}

/// A long sentence takes several lines. Measuring them all would word them all.
void OutlinePanel::fit_rows_in_sight() {
    for (int row = std::max(rowAt(0), 0);
         row < model_->rowCount({}) && rowViewportPosition(row) < viewport()->height(); ++row)
        resizeRowToContents(row);
}

void OutlinePanel::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fit_rows_in_sight();
}

void OutlinePanel::paintEvent(QPaintEvent* event) {
    if (model_->rowCount({}) > 0) return QTableView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(palette().color(QPalette::Disabled, QPalette::Text));
    painter.drawText(viewport()->rect().adjusted(8, 6, -8, 0), Qt::TextWordWrap,
                     tr("Nothing happens yet. Draw from an actor's feet, or tell them what to do."));
}

}  // namespace cueline::studio
