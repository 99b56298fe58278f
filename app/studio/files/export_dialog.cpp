#include "app/studio/files/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include "app/studio/qt_types.h"

namespace cueline::studio {

std::span<const scene::CastMember> exportable_cast(const director::Performance& performance) {
    std::span<const scene::CastMember> cast = performance.stage.billed();
    while (!cast.empty() && cast.back().prop) cast = cast.first(cast.size() - 1);
    return cast;
}

std::optional<director::ExportOptions> ask_how_to_export(QWidget& window,
                                                         const director::Performance& performance,
                                                         std::optional<std::size_t> actor) {
    QDialog dialog(&window);
    dialog.setWindowTitle(QObject::tr("Export for a game"));
    auto* form = new QFormLayout(&dialog);
    auto* who = new QComboBox;
    who->addItem(QObject::tr("Everybody"));
    for (const scene::CastMember& member : exportable_cast(performance)) who->addItem(text_of(member.name));
    form->addRow(QObject::tr("&Who"), who);
    const auto add_choice = [&](const QString& label, const QString& help) {
        auto* box = new QCheckBox(label);
        box->setToolTip(help);
        form->addRow(box);
        return box;
    };
    QCheckBox* original =
        add_choice(QObject::tr("On the model's own &rig"),
                   QObject::tr("With its names, rest pose and scale. It needs one actor who has a model."));
    QCheckBox* bare =
        add_choice(QObject::tr("&Animation only"), QObject::tr("No meshes, props, set or cameras."));
    QCheckBox* rooted = add_choice(QObject::tr("Root &motion"),
                                   QObject::tr("A root travels over the floor, and carries the hips."));
    QCheckBox* no_set = add_choice(QObject::tr("&Leave out the set"),
                                   QObject::tr("No rooms, levels or props that stay still."));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);

    const auto chosen = [&] {
        return who->currentIndex() > 0 ? std::optional<std::size_t>(who->currentIndex() - 1) : std::nullopt;
    };
    const auto offer_the_rig = [&] {
        original->setEnabled(chosen() && performance.take.body(*chosen()).rig);
        original->setChecked(original->isEnabled());
    };
    who->setCurrentIndex(actor ? int(*actor) + 1 : who->count() == 2 ? 1 : 0);
    offer_the_rig();
    QObject::connect(who, &QComboBox::currentIndexChanged, &dialog, offer_the_rig);
    QObject::connect(bare, &QCheckBox::toggled, no_set, &QWidget::setDisabled);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return director::ExportOptions{.frames = {0, performance.take.duration()},
                                   .actor = chosen(),
                                   .with_set = !no_set->isChecked(),
                                   .on_original_rig = original->isChecked(),
                                   .animation_only = bare->isChecked(),
                                   .root_motion = rooted->isChecked()};
}

}  // namespace cueline::studio
