#include "app/studio/panels/tree_panel.h"

#include <QHeaderView>

#include "app/studio/editing/naming.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/icons.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"
#include "director/narration/wording.h"
#include "scene/entries.h"

namespace cueline::studio {
namespace {

constexpr std::size_t most_unfolded = 12;  // motions that are shown with their leaves
constexpr int most_branches_unfolded = 50;

QString seconds(double time) {
    return QString::number(time, 'f', 1);
}

}  // namespace

/// Its items are the tree's nodes, and then the steps that were added for them. It words one only when the
/// view asks for it.
class TreePanel::Model : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    void show(const Document::State& state) {
        beginResetModel();
        state_ = state;
        items_.assign(tree().nodes.size(), {});
        for (std::size_t node = 0; node < tree().nodes.size(); ++node) {
            for (const std::size_t child : tree().nodes[node].children) attach(child, node);
        }
        for (const director::Step& step : state.performance->steps) {
            if (step.node == 0) continue;  // it is a role's
            if (step.because.empty()) {
                items_[step.node].step = &step;
                items_[items_[step.node].parent].actor = step.actor;
            } else {
                items_.push_back({.step = &step, .actor = step.actor});
                attach(items_.size() - 1, step.node);
            }
        }
        for (std::size_t i = 0; i < tree().cues.size(); ++i) items_[tree().cues[i].node].cue = i;
        endResetModel();
    }

    /// An inner node's id is its stroke's or actor's, a slash and a number.
    std::string entry_at(const QModelIndex& index) const {
        const grammar::Node* node = node_at(index);
        if (node == nullptr) return entry_at(index.parent());
        return node->children.empty() ? node->id : node->id.substr(0, node->id.rfind('/'));
    }

    /// An entry's own node comes before any leaf that only names it.
    QModelIndex index_of(const std::string& id) const {
        QModelIndex leaf;
        for (std::size_t node = 1; node < tree().nodes.size() && !id.empty(); ++node) {
            if (!tree().nodes[node].id.starts_with(id) || entry_at(index_of(node)) != id) continue;
            if (!items_[node].children.empty()) return index_of(node);
            if (!leaf.isValid()) leaf = index_of(node);
        }
        return leaf;
    }

    bool starts_unfolded(const QModelIndex& index) const {
        const grammar::Node* node = node_at(index);
        return node != nullptr && (node->symbol == "sequence" || node->symbol == "direction" ||
                                   (node->symbol != "cue" && state_.scene->directions.empty() &&
                                    tree().motions.size() <= most_unfolded));
    }

    QModelIndex index(int row, int column, const QModelIndex& parent) const override {
        return hasIndex(row, column, parent) ? createIndex(row, column, item_at(parent).children[row])
                                             : QModelIndex();
    }
    QModelIndex parent(const QModelIndex& index) const override { return index_of(item_at(index).parent); }
    int columnCount(const QModelIndex&) const override { return 3; }
    int rowCount(const QModelIndex& parent) const override {
        return items_.empty() || parent.column() > 0 ? 0 : int(item_at(parent).children.size());
    }

    QVariant headerData(int section, Qt::Orientation, int role) const override {
        if (role != Qt::DisplayRole) return {};
        return std::array{QObject::tr("Reading"), QObject::tr("Bound to"), QObject::tr("Seconds")}[section];
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Item& item = item_at(index);
        if (role == Qt::DisplayRole)
            return index.column() == 0   ? reading_of(index)
                   : index.column() == 1 ? binding_of(item)
                                         : times_of(item);
        if (index.column() > 0) return {};
        const grammar::Node* node = node_at(index);
        if (role == Qt::ForegroundRole && node != nullptr && node->children.empty())
            return QColor(0x80, 0x80, 0x86);
        if (role == Qt::DecorationRole && item.actor)
            return dot_icon(color_of(state_.performance->stage[*item.actor].color));
        if (role == Qt::DecorationRole && item.cue)
            return dot_icon(color_of(state_.performance->cues[*item.cue].dropped ? view::palette::conflict
                                                                                 : view::palette::cue));
        if (role != Qt::ToolTipRole) return {};
        const QString tip =
            node != nullptr ? reading_of(index)
                            : text_of(in_plain_words(*state_.scene, *state_.performance, item.step->because));
        return "<p>" + tip.toHtmlEscaped() + "</p>";
    }

private:
    struct Item {
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
        const director::Step* step = nullptr;
        std::optional<scene::ActorId> actor;  ///< whose colour it has
        std::optional<std::size_t> cue;
    };

    const grammar::ParseTree& tree() const { return state_.performance->tree; }
    const Item& item_at(const QModelIndex& index) const { return items_[index.internalId()]; }

    /// Null for a step that was added.
    const grammar::Node* node_at(const QModelIndex& index) const {
        return index.internalId() < tree().nodes.size() ? &tree().nodes[index.internalId()] : nullptr;
    }

    QModelIndex index_of(std::size_t item) const {
        return item == 0 ? QModelIndex() : createIndex(items_[item].row, 0, item);
    }

    void attach(std::size_t child, std::size_t parent) {
        items_[child].parent = parent;
        items_[child].row = int(items_[parent].children.size());
        items_[parent].children.push_back(child);
    }

    QString reading_of(const QModelIndex& index) const {
        const Item& item = item_at(index);
        const grammar::Node* node = node_at(index);
        const scene::Scene& scene = *state_.scene;
        const scene::Stage& stage = state_.performance->stage;
        if (node == nullptr) return "+ " + text_of(told(stage, *item.step));
        if (item.cue) return text_of(name_of(scene.strokes[tree().cues[*item.cue].stroke].mode));
        if (node->symbol == "direction")
            return "“" + text_of(scene::entry_called(scene.directions, entry_at(index))->text).simplified() +
                   "”";
        if (item.actor) return text_of(stage[*item.actor].name);
        if (node->part) return spoken(name_of(*node->part));
        if (!node->children.empty() || !scene::has_entry(scene, node->id)) return spoken(node->symbol);
        return spoken(node->symbol) + ": " + text_of(name_of_entry(scene, *state_.performance, node->id));
    }

    static QString binding_of(const Item& item) {
        if (item.step == nullptr) return item.cue ? QObject::tr("cue") : QString();
        return item.step->by == director::Binding::ik ? QObject::tr("IK")
                                                      : text_of(scene::name_of(item.step->by));
    }

    QString times_of(const Item& item) const {
        if (item.step != nullptr) return seconds(item.step->start) + "–" + seconds(item.step->end);
        if (!item.cue) return {};
        const director::CueTimes& times = state_.performance->cues[*item.cue];
        return times.dropped ? QObject::tr("dropped") : seconds(times.second);
    }

    Document::State state_;
    std::vector<Item> items_;
};

TreePanel::TreePanel(Document& document) : document_(document), model_(new Model(this)) {
    setModel(model_);
    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(0);  // by the rows that are in sight
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setIndentation(14);
    setUniformRowHeights(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the keys belong to the view
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { document_.select(model_->entry_at(index)); });
    connect(&document, &Document::changed, this, &TreePanel::rebuild);
    connect(&document, &Document::selection_changed, this, &TreePanel::follow_selection);
}

void TreePanel::showEvent(QShowEvent* event) {
    QTreeView::showEvent(event);
    rebuild();
    follow_selection();
}

void TreePanel::rebuild() {
    if (!isVisible()) return;
    model_->show(document_.state());
    if (model_->rowCount({}) <= most_branches_unfolded) unfold({});
}

void TreePanel::unfold(const QModelIndex& parent) {
    for (int row = 0; row < model_->rowCount(parent); ++row) {
        const QModelIndex child = model_->index(row, 0, parent);
        if (!model_->starts_unfolded(child)) continue;
        expand(child);
        unfold(child);
    }
}

void TreePanel::follow_selection() {
    const std::string& id = document_.selection();
    if (!isVisible() || (currentIndex().isValid() && model_->entry_at(currentIndex()) == id)) return;
    setCurrentIndex(model_->index_of(id));
}

}  // namespace cueline::studio
