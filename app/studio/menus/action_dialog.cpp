#include "app/studio/menus/action_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/posing.h"
#include "app/studio/editing/saved_action.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

/// The one who is selected, or whose key or stroke is. If they have no keys, it is whoever was keyed last.
std::optional<std::size_t> actor_with_keys(const Document& document) {
    const scene::Scene& scene = document.scene();
    const std::optional<std::size_t> selected = actor_of(scene, document.performance(), document.selection());
    if (selected && std::ranges::count(scene.keys, scene.actors[*selected].id, &scene::Key::of) > 0)
        return selected;
    for (const scene::Key& key : std::views::reverse(scene.keys)) {
        if (const auto actor = find_actor(scene, key.of)) return actor;
    }
    return std::nullopt;
}

/// In order of time. All are ticked, unless several of them are selected.
QListWidget* list_of_keys(const Document& document, const std::string& actor) {
    const std::vector<scene::Key>& keys = document.scene().keys;
    const std::vector<std::string> selected = document.all_selected();
    std::multimap<double, const scene::Key*> in_order;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const auto time = document.performance().key_times[i]; time && keys[i].of == actor)
            in_order.emplace(*time, &keys[i]);
    }
    const auto is_selected = [&](const auto& each) {
        return std::ranges::count(selected, each.second->id) > 0;
    };
    const bool takes_all = std::ranges::count_if(in_order, is_selected) < 2;
    auto* list = new QListWidget;
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setMaximumHeight(140);
    for (const auto& each : in_order) {
        auto* item = new QListWidgetItem(
            QObject::tr("%1 s: %2").arg(each.first, 0, 'f', 2).arg(text_of(label_of_key(*each.second))),
            list);
        item->setData(Qt::UserRole, text_of(each.second->id));
        item->setCheckState(takes_all || is_selected(each) ? Qt::Checked : Qt::Unchecked);
    }
    return list;
}

std::vector<std::string> ticked_keys(const QListWidget& list) {
    std::vector<std::string> ids;
    for (int row = 0; row < list.count(); ++row) {
        if (list.item(row)->checkState() == Qt::Checked)
            ids.push_back(list.item(row)->data(Qt::UserRole).toString().toStdString());
    }
    return ids;
}

/// The file stays only if the scene takes it. Throws std::runtime_error.
void add_action_of_keys(Document& document, const std::vector<std::string>& keys, const std::string& name) {
    const std::string path =
        save_keys_as_action(document.scene(), keys, name, document.file().parent_path(), document.assets());
    const auto add = [&](scene::Scene& scene, const grammar::ParseTree& tree) {
        remember_attachments(scene, tree);
        if (std::ranges::count(scene.actions, path) == 0) scene.actions.push_back(path);
    };
    if (!document.edit(QObject::tr("Save an action"), add)) {
        std::filesystem::remove(document.scene().folder / path);
        return;
    }
    Q_EMIT document.noted(
        QObject::tr(
            "%1.action is saved beside the scene. Tell anybody to \"%2\", or pick it from a stroke's label.")
            .arg(text_of(name), spoken(name)));
}

}  // namespace

void save_action_of_keys(QWidget& window, Document& document, SceneFiles& files) {
    const std::optional<std::size_t> actor = actor_with_keys(document);
    if (!actor) {
        Q_EMIT document.failed(
            QObject::tr("An action is made of keys. Pose an actor with the Pose tool first."));
        return;
    }
    if (document.file().empty() && !files.save_as()) {
        Q_EMIT document.failed(
            QObject::tr("An action is kept beside its scene, so the scene has to be saved first."));
        return;
    }
    const scene::CastMember member = document.performance().stage.cast[*actor];
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Save %1's keys as an action").arg(text_of(member.name)));
    auto* typed = new QLineEdit;
    QListWidget* keys = list_of_keys(document, member.id);
    auto* remark = new QLabel;
    remark->setTextFormat(Qt::PlainText);
    remark->setWordWrap(true);
    remark->setMinimumSize(340, 2 * remark->fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(&dialog);
    form->addRow(QObject::tr("&Name"), typed);
    form->addRow(QObject::tr("&Keys"), keys);
    form->addRow(remark);
    form->addRow(buttons);

    const auto name = [&] { return action_name_for(typed->text().toStdString()); };
    const auto check = [&] {
        const auto objection =
            objection_to_name(name(), *document.performance().stage.actions, document.file().parent_path());
        const bool has_keys = !ticked_keys(*keys).empty();
        buttons->button(QDialogButtonBox::Save)->setEnabled(!objection && has_keys);
        remark->setText(
            objection ? text_of(*objection)
            : !has_keys
                ? QObject::tr("Tick the keys that it is made of.")
                : QObject::tr("It will be saved as %1.action, beside the scene.").arg(text_of(name())));
    };
    check();
    QObject::connect(typed, &QLineEdit::textChanged, &dialog, check);
    QObject::connect(keys, &QListWidget::itemChanged, &dialog, check);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        try {
            add_action_of_keys(document, ticked_keys(*keys), name());
            dialog.accept();
        } catch (const std::runtime_error& error) {
            remark->setText(text_of(error.what()));
        }
    });
    dialog.exec();
}

}  // namespace cueline::studio
