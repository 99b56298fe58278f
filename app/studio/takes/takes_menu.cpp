#include "app/studio/takes/takes_menu.h"

#include <QCollator>
#include <QInputDialog>
#include <utility>

#include "app/studio/qt_types.h"
#include "scene/takes.h"

namespace cueline::studio {
namespace {

constexpr int widest_take_name = 320;  // pixels

/// Switching moves takes about in the file, so the menus go by their names.
std::vector<scene::KeptScene> in_order_of_name(std::vector<scene::KeptScene> takes) {
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::ranges::sort(takes, collator, [](const scene::KeptScene& take) { return text_of(take.name); });
    return takes;
}

}  // namespace

TakesMenu::TakesMenu(QWidget& window, Document& document, Comparison& comparison)
    : QMenu(tr("T&akes"), &window), window_(window), document_(document), comparison_(comparison) {
    addAction(tr("&Keep this take…"), tr("Ctrl+T"), this, &TakesMenu::keep);
    addSeparator();
    side_by_side_ = addAction(tr("Side &by side"), Qt::Key_Backslash, &comparison, &Comparison::toggle);
    side_by_side_->setCheckable(true);
    end_of_comparisons_ = addSeparator();
    switches_ = addMenu(tr("&Switch to"));
    renamings_ = addMenu(tr("&Rename"));
    deletions_ = addMenu(tr("&Delete"));
    connect(this, &QMenu::aboutToShow, this, &TakesMenu::list_takes);
}

void TakesMenu::list_takes() {
    qDeleteAll(std::exchange(comparisons_, {}));
    for (QMenu* each : {switches_, renamings_, deletions_}) each->clear();
    side_by_side_->setChecked(comparison_.compared() != nullptr);
    const auto shown = [&](const std::string& name) {
        return fontMetrics()
            .elidedText(text_of(name).simplified(), Qt::ElideRight, widest_take_name)
            .replace("&", "&&");
    };
    const auto offer = [&](const QString& to_compare, const QString& to_switch,
                           const Comparison::Version& version) {
        QAction* action = comparisons_.emplace_back(new QAction(tr("Compare with %1").arg(to_compare), this));
        action->setCheckable(true);
        action->setChecked(version == comparison_.compared());
        connect(action, &QAction::triggered, this,
                [this, version](bool on) { on ? comparison_.compare_with(version) : comparison_.stop(); });
        insertAction(end_of_comparisons_, action);
        switches_->addAction(to_switch, this, [this, version] { comparison_.switch_to(version); });
    };
    offer(tr("the scene as it was opened"), tr("The scene as it was opened"), comparison_.as_opened());
    if (const std::optional<std::string>& present = document_.scene().take)
        renamings_->addAction(tr("%1 (now)").arg(shown(*present)), this,
                              [this, name = *present] { rename(name); });
    for (const scene::KeptScene& take : in_order_of_name(document_.scene().takes)) {
        offer("“" + shown(take.name) + "”", shown(take.name), take.scene);
        renamings_->addAction(shown(take.name), this, [this, name = take.name] { rename(name); });
        deletions_->addAction(shown(take.name), this, [this, name = take.name] {
            if (document_.edit(tr("Delete a take"), [&](scene::Scene& scene, const grammar::ParseTree&) {
                    delete_take(scene, name);
                }))
                Q_EMIT document_.noted(tr("“%1” is deleted. Undo brings it back.").arg(text_of(name)));
        });
    }
    for (QMenu* each : {renamings_, deletions_}) each->setEnabled(!each->isEmpty());
}

std::optional<std::string> TakesMenu::ask_for_name(const QString& title, const std::string& offered) {
    bool is_given = false;
    const QString name =
        QInputDialog::getText(&window_, title, tr("Name:"), QLineEdit::Normal, text_of(offered), &is_given);
    return is_given ? std::optional(name.simplified().toStdString()) : std::nullopt;
}

void TakesMenu::keep() {
    const std::optional<std::string> name = ask_for_name(
        tr("Keep this take"), document_.scene().take.value_or(fresh_take_name(document_.scene())));
    if (name && document_.edit(tr("Keep a take"), [&](scene::Scene& scene, const grammar::ParseTree&) {
            keep_take(scene, *name);
        }))
        Q_EMIT document_.noted(
            tr("“%1” is kept as it is now, whatever you change next.").arg(text_of(*name)));
}

void TakesMenu::rename(const std::string& name) {
    if (const std::optional<std::string> new_name = ask_for_name(tr("Rename a take"), name))
        document_.edit(tr("Rename a take"), [&](scene::Scene& scene, const grammar::ParseTree&) {
            rename_take(scene, name, *new_name);
        });
}

}  // namespace cueline::studio
