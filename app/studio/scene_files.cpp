#include "app/studio/scene_files.h"

#include <QFileDialog>
#include <QMessageBox>

#include "app/studio/long_work.h"

namespace cueline::studio {
namespace {

std::optional<std::filesystem::path> ask_for_file(QWidget& window, const std::filesystem::path& current,
                                                  QFileDialog::AcceptMode mode) {
    QFileDialog dialog(&window, {}, QString::fromStdU16String(current.parent_path().u16string()),
                       QObject::tr("Cueline scenes (*.cueline);;All files (*)"));
    dialog.setAcceptMode(mode);
    dialog.setDefaultSuffix("cueline");
    if (mode == QFileDialog::AcceptOpen) dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return dialog.selectedFiles().front().toStdU16String();
}

}  // namespace

void SceneFiles::start_new() {
    if (let_go()) document_.reset({});
}

std::optional<scene::Diagnostics> SceneFiles::open() {
    const auto file =
        let_go() ? ask_for_file(window_, document_.file(), QFileDialog::AcceptOpen) : std::nullopt;
    return file ? read(*file) : std::nullopt;
}

std::optional<scene::Diagnostics> SceneFiles::open(const std::filesystem::path& file) {
    return let_go() ? read(file) : std::nullopt;
}

std::optional<scene::Diagnostics> SceneFiles::read(const std::filesystem::path& file) {
    try {
        Document::Opened opened;
        if (!do_long_work(window_, QObject::tr("Opening…"),
                          [&](const ReportProgress&) { opened = document_.prepare(file); }))
            return std::nullopt;
        document_.open(opened);
        return opened.warnings;
    } catch (const std::runtime_error& error) {
        report_failure(window_, QObject::tr("The scene was not opened."), error);
        return std::nullopt;
    }
}

bool SceneFiles::write(const std::filesystem::path& file) {
    try {
        document_.save_as(file);
        return true;
    } catch (const scene::FileError& error) {
        report_failure(window_, QObject::tr("The scene was not saved."), error);
        return false;
    }
}

bool SceneFiles::save() {
    return document_.file().empty() ? save_as() : write(document_.file());
}

bool SceneFiles::save_as() {
    const auto file = ask_for_file(window_, document_.file(), QFileDialog::AcceptSave);
    return file && write(*file);
}

bool SceneFiles::let_go() {
    if (document_.history().isClean()) return true;
    const auto answer = QMessageBox::question(
        &window_, "Cueline", QObject::tr("Save the changes to this scene?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

}  // namespace cueline::studio
