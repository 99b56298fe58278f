#include "app/studio/panels/tree_panel.h"

#include <QHeaderView>

#include "app/studio/icons.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"
#include "director/narration/wording.h"

namespace cueline::studio {
namespace {

constexpr int id_role = Qt::UserRole;
constexpr std::size_t most_unfolded = 12;  // motions that are shown with their leaves

QString seconds(double time) {
    return QString::number(time, 'f', 1);
}

class TreeBuilder {
public:
    explicit TreeBuilder(const Document& document)
        : scene_(document.scene()),
          performance_(document.performance()),
          tree_(performance_.tree),
          items_(tree_.nodes.size()) {}

    void build(QTreeWidgetItem& root) {
        for (const std::size_t child : tree_.nodes.front().children) add(root, child);
        for (const director::Step& step : performance_.steps) describe(step);
        for (std::size_t i = 0; i < tree_.cues.size(); ++i) describe(tree_.cues[i], performance_.cues[i]);
    }

private:
    void add(QTreeWidgetItem& parent, std::size_t number) {
        const grammar::Node& node = tree_.nodes[number];
        auto* item = items_[number] = new QTreeWidgetItem(&parent, {spoken(node.symbol)});
        // An inner node's id is its stroke's or actor's, a slash and a number.
        item->setData(0, id_role,
                      text_of(node.children.empty() ? node.id : node.id.substr(0, node.id.rfind('/'))));
        if (node.children.empty()) {
            item->setText(
                0, node.part ? spoken(name_of(*node.part)) : spoken(node.symbol) + " " + text_of(node.id));
            item->setForeground(0, QColor(0x80, 0x80, 0x86));
        }
        if (node.symbol == "direction") {
            const std::string id = node.id.substr(0, node.id.rfind('/'));
            const QString text =
                text_of(std::ranges::find(scene_.directions, id, &scene::Direction::id)->text);
            item->setText(0, "“" + text.simplified() + "”");
            item->setToolTip(0, "<p>" + text.toHtmlEscaped() + "</p>");
        }
        for (const std::size_t child : node.children) add(*item, child);
        item->setExpanded(
            node.symbol == "sequence" || node.symbol == "direction" ||
            (node.symbol != "cue" && scene_.directions.empty() && tree_.motions.size() <= most_unfolded));
    }

    void describe(const director::Step& step) {
        QTreeWidgetItem* item = items_[step.node];
        if (item == nullptr) return;  // it is a role's
        const scene::CastMember& member = performance_.stage.cast[step.actor];
        if (item->parent() != nullptr && step.because.empty()) {
            const QString id = item->data(0, id_role).toString();
            const auto direction =
                std::ranges::find(scene_.directions, id.toStdString(), &scene::Direction::id);
            if (direction == scene_.directions.end()) item->parent()->setText(0, text_of(member.name));
            item->parent()->setIcon(0, dot_icon(color_of(member.color)));
        }
        if (!step.because.empty()) {
            item = new QTreeWidgetItem(item, {"+ " + text_of(told(performance_.stage, step))});
            item->setIcon(0, dot_icon(color_of(member.color)));
            item->setData(0, id_role, item->parent()->data(0, id_role));
            item->setToolTip(0, "<p>" + text_of(step.because).toHtmlEscaped() + "</p>");
        }
        item->setText(
            1, step.by == director::Binding::ik ? QObject::tr("IK") : text_of(scene::name_of(step.by)));
        item->setText(2, seconds(step.start) + "–" + seconds(step.end));
    }

    void describe(const grammar::Cue& cue, const director::CueTimes& times) {
        QTreeWidgetItem& item = *items_[cue.node];
        item.setText(0, text_of(name_of(scene_.strokes[cue.stroke].mode)));
        item.setIcon(0, dot_icon(color_of(times.dropped ? view::palette::conflict : view::palette::cue)));
        item.setText(1, QObject::tr("cue"));
        item.setText(2, times.dropped ? QObject::tr("dropped") : seconds(times.second));
    }

    const scene::Scene& scene_;
    const director::Performance& performance_;
    const grammar::ParseTree& tree_;
    std::vector<QTreeWidgetItem*> items_;
};

}  // namespace

TreePanel::TreePanel(Document& document) : document_(document) {
    setHeaderLabels({tr("Reading"), tr("Bound to"), tr("Seconds")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setIndentation(14);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);  // the keys belong to the view
    connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        document_.select(item->data(0, id_role).toString().toStdString());
    });
    connect(&document, &Document::changed, this, [this] {
        clear();
        TreeBuilder(document_).build(*invisibleRootItem());
    });
    connect(&document, &Document::selection_changed, this, &TreePanel::follow_selection);
}

void TreePanel::follow_selection() {
    const QString id = text_of(document_.selection());
    const QTreeWidgetItem* current = currentItem();
    if (current != nullptr && current->data(0, id_role) == id) return;
    // An entry's own node comes before any leaf that only names it.
    for (const auto which : {QTreeWidgetItemIterator::HasChildren, QTreeWidgetItemIterator::NoChildren}) {
        for (QTreeWidgetItemIterator item(this, which); *item != nullptr; ++item) {
            if ((*item)->data(0, id_role) == id) return setCurrentItem(*item);
        }
    }
    setCurrentItem(nullptr);
}

}  // namespace cueline::studio
