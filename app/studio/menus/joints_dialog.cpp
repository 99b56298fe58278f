#include "app/studio/menus/joints_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>

#include "app/studio/qt_types.h"
#include "motionlib/import/joint_map.h"
#include "scene/text.h"

namespace cueline::studio {
namespace {

using motionlib::role_name;

class JointsDialog : public QDialog {
public:
    JointsDialog(QWidget& window, const motionlib::Model& model, const scene::JointNames& given)
        : QDialog(&window), tree_(model, bind_pose(model)) {
        setWindowTitle(tr("Joints of %1").arg(text_of(std::filesystem::path(model.file).filename())));
        for (const auto& [word, name] : given) {
            if (const auto role = motionlib::role_called(word)) corrections[role_name(*role)] = name;
        }
        auto* grid = new QGridLayout(this);
        std::array<int, 3> rows{};  // the left side, the trunk and the right side
        for (const int role : motionlib::all_roles()) {
            const int column = role < motionlib::joint::left_shoulder    ? 1
                               : role < motionlib::joint::right_shoulder ? 0
                                                                         : 2;
            grid->addWidget(new QLabel(text_of(role_name(role))), rows[column], 2 * column, Qt::AlignRight);
            grid->addWidget(make_list(role), rows[column]++, 2 * column + 1);
        }
        verdict_.setTextFormat(Qt::PlainText);
        verdict_.setWordWrap(true);
        grid->addWidget(&verdict_, grid->rowCount(), 0, 1, -1);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        grid->addWidget(buttons, grid->rowCount(), 0, 1, -1);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        show_map();
    }

    scene::JointNames corrections;

private:
    enum Row : std::uint8_t { automatic, none };

    QComboBox* make_list(int role) {
        QComboBox* list = lists_[role] = new QComboBox;
        const std::string& name = role_name(role);
        list->setAccessibleName(text_of(name));
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->setMinimumContentsLength(18);
        list->addItems({"", tr("none")});
        for (const int node : tree_.numbers) list->addItem(text_of(tree_.model.nodes[node].name));
        if (const auto given = corrections.find(name); given != corrections.end())
            list->setCurrentIndex(
                given->second.empty() ? none : std::max(list->findText(text_of(given->second)), 0));
        connect(list, &QComboBox::currentIndexChanged, [this, &name](int row) {
            corrections[name] = row > none ? tree_.model.nodes[tree_.numbers[row - none - 1]].name : "";
            if (row == automatic) corrections.erase(name);
            show_map();
        });
        return list;
    }

    void show_map() {
        const motionlib::JointMap map = map_joints(tree_, corrections);
        for (const auto& [role, list] : lists_) {
            const QString found = map.has(role) ? text_of(tree_.model.nodes[map[role]].name) : tr("made up");
            list->setItemText(
                automatic, corrections.contains(role_name(role)) ? tr("(work it out)") : "(" + found + ")");
        }
        verdict_.setText(
            !map.complaints.empty() ? text_of(map.complaints.front())
            : !map.lacking().empty()
                ? tr("Still needed: %1.").arg(text_of(scene::listed(map.lacking())))
                : tr("Names in brackets have been worked out. Choose another joint to correct one."));
    }

    motionlib::JointTree tree_;
    std::map<int, QComboBox*> lists_;  ///< by role
    QLabel verdict_;
};

}  // namespace

std::optional<scene::JointNames> ask_for_joints(QWidget& window, const motionlib::Model& model,
                                                const scene::JointNames& corrections) {
    JointsDialog dialog(window, model, corrections);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.corrections) : std::nullopt;
}

}  // namespace cueline::studio
