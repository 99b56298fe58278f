#include "app/studio/files/import_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <ranges>

#include "app/studio/editing/edits.h"
#include "app/studio/menus/joints_dialog.h"
#include "app/studio/qt_types.h"
#include "planner/objects/kinds.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

constexpr double smallest_level = 5;  // metres across

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget& window, Document& document, std::shared_ptr<const motionlib::Model> model)
        : QDialog(&window), document_(document), model_(std::move(model)) {
        setWindowTitle(tr("Import %1").arg(text_of(std::filesystem::path(model_->file).filename())));
        fill_lists();
        summary_.setTextFormat(Qt::PlainText);
        summary_.setWordWrap(true);
        summary_.setMinimumWidth(420);
        auto* grid = new QGridLayout(this);
        grid->setSizeConstraint(QLayout::SetFixedSize);
        grid->addWidget(&summary_, 0, 0, 1, 2);
        const std::array<std::pair<QRadioButton*, QComboBox*>, 4> rows{
            {{&character_, &wearer_}, {&clips_, &player_}, {&prop_, &kind_}, {&level_, nullptr}}};
        for (const auto& [button, list] : rows) {
            grid->addWidget(button, grid->rowCount(), 0);
            if (list == nullptr) continue;
            grid->addWidget(list, grid->rowCount() - 1, 1);
            list->setEnabled(false);
            connect(button, &QRadioButton::toggled, list, &QWidget::setEnabled);
        }
        grid->addWidget(&buttons_, grid->rowCount(), 0, 1, 2);
        connect(&buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(&buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        if (model_->nodes.size() > motionlib::joint::count / 2 && !model_->parts.empty()) {
            connect(buttons_.addButton(tr("&Joints…"), QDialogButtonBox::ResetRole), &QPushButton::clicked,
                    [this] {
                        joints_ = ask_for_joints(*this, *model_, joints_).value_or(joints_);
                        offer();
                    });
        }
        offer();
    }

    ImportChoice choice() const {
        using Use = ImportChoice::Use;
        if (prop_.isChecked() || level_.isChecked())
            return {.use = Use::prop,
                    .kind = level_.isChecked() ? "set" : kind_.currentData().toString().toStdString()};
        const int actor = (clips_.isChecked() ? player_ : wearer_).currentIndex() - 1;
        return {clips_.isChecked() ? Use::clips : Use::character,
                actor < 0 ? std::nullopt : std::optional<std::size_t>(actor), joints_};
    }

private:
    void fill_lists() {
        for (QComboBox* list : {&wearer_, &player_}) {
            list->addItem(tr("a new actor"));
            for (const scene::Actor& actor : document_.scene().actors)
                list->addItem(text_of(actor.name.value_or(actor.id)));
        }
        const std::optional<std::size_t> selected = find_actor(document_.scene(), document_.selection());
        player_.setCurrentIndex(std::min(int(selected.value_or(0)) + 1, player_.count() - 1));

        // Files are mostly named for what they hold.
        const std::string name = scene::lowered(std::filesystem::path(model_->file).stem().string());
        kind_.addItem(tr("scenery"), "block");
        for (const auto& [kind, known] : planner::built_in_kinds()) {
            if (known->pieces.empty() || known->is("level") || known->is("scenery")) continue;
            kind_.addItem(spoken(kind), text_of(kind));
            if (name.find(kind) != name.npos) kind_.setCurrentIndex(kind_.count() - 1);
        }
    }

    void offer() {
        const auto refusal = [](const auto& attempt) {
            try {
                attempt();
                return QString();
            } catch (const scene::FileError& error) {
                return QString::fromUtf8(error.what());
            }
        };
        director::Assets& assets = document_.assets();
        const QString no_actor =
            refusal([&] { assets.character({model_, joints_}, scene::standard_height); });
        const bool has_meshes = !model_->parts.empty();
        character_.setEnabled(no_actor.isEmpty());
        clips_.setEnabled(!model_->recordings.empty() &&
                          refusal([&] { assets.humanoid({model_}); }).isEmpty());
        prop_.setEnabled(has_meshes);
        level_.setEnabled(has_meshes);

        const scene::Vec3 size =
            has_meshes ? scene::Vec3(bounds_of(posed_meshes(*model_, rest_pose(*model_))).sizes())
                       : scene::Vec3::Zero();
        const bool is_large = std::min(size.x(), size.z()) > smallest_level;
        QRadioButton& likeliest = character_.isEnabled() ? character_
                                  : clips_.isEnabled()   ? clips_
                                  : is_large             ? level_
                                                         : prop_;
        likeliest.setChecked(likeliest.isEnabled());
        buttons_.button(QDialogButtonBox::Ok)->setEnabled(likeliest.isEnabled());

        QStringList lines{
            tr("Meshes: %1. Clips: %2.").arg(model_->parts.size()).arg(model_->recordings.size())};
        if (has_meshes && !no_actor.isEmpty())
            lines[0] += tr(" Size: %1 × %2 × %3 m.")
                            .arg(size.x(), 0, 'g', 3)
                            .arg(size.y(), 0, 'g', 3)
                            .arg(size.z(), 0, 'g', 3);
        if (!no_actor.isEmpty() && !clips_.isEnabled())
            lines
                << tr("It cannot be an actor, as it %1.").arg(no_actor.mid(text_of(model_->file).size() + 2));
        for (const std::string& warning : model_->warnings | std::views::take(4)) lines << text_of(warning);
        summary_.setText(lines.join("\n") + "\n");
    }

    Document& document_;
    std::shared_ptr<const motionlib::Model> model_;
    scene::JointNames joints_;
    QLabel summary_;
    QRadioButton character_{tr("The &body of")};
    QRadioButton clips_{tr("Cli&ps for")};
    QRadioButton prop_{tr("A p&rop:")};
    QRadioButton level_{tr("A &level, to draw on and walk on")};
    QComboBox wearer_;
    QComboBox player_;
    QComboBox kind_;
    QDialogButtonBox buttons_{QDialogButtonBox::Ok | QDialogButtonBox::Cancel};
};

}  // namespace

std::optional<ImportChoice> ask_how_to_import(QWidget& window, Document& document,
                                              const std::shared_ptr<const motionlib::Model>& model) {
    ImportDialog dialog(window, document, model);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.choice()) : std::nullopt;
}

}  // namespace cueline::studio
