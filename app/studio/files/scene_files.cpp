#include "app/studio/files/scene_files.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QSettings>

#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "director/load/ready_sets.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

constexpr qsizetype most_recent = 8;
constexpr const char* recent_key = "recent";

QStringList recent_files() {
    QStringList files = QSettings().value(recent_key).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

std::optional<fs::path> ask_for_file(QWidget& window, const Document& document,
                                     QFileDialog::AcceptMode mode) {
    QFileDialog dialog(&window, {}, likely_folder(document),
                       QObject::tr("Cueline scenes (*.cueline);;All files (*)"));
    dialog.setAcceptMode(mode);
    dialog.setDefaultSuffix("cueline");
    if (mode == QFileDialog::AcceptOpen) dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return path_of(dialog.selectedFiles().front());
}

}  // namespace

QString likely_folder(const Document& document) {
    const QString file = document.file().empty() ? recent_files().value(0) : text_of(document.file());
    return file.isEmpty() ? QString() : QFileInfo(file).absolutePath();
}

std::optional<Destination> ask_where_to_export(QWidget& window, const Document& document,
                                               const QStringList& filters) {
    QFileDialog dialog(&window, QObject::tr("Export"), likely_folder(document));
    const auto take_suffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.selectFile(text_of(document.file().stem()));
    take_suffix(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, take_suffix);
    if (dialog.exec() != QDialog::Accepted) return std::nullopt;
    return Destination{path_of(dialog.selectedFiles().front()), filters.indexOf(dialog.selectedNameFilter())};
}

SceneFiles::SceneFiles(QWidget& window, Document& document, const DiskWatch& disk)
    : window_(window), document_(document), disk_(disk) {
    const auto remember = [&document] {
        if (document.file().empty()) return;
        QStringList files =
            QStringList(text_of(fs::absolute(document.file()).lexically_normal())) + recent_files();
        files.removeDuplicates();
        QSettings().setValue(recent_key, files.mid(0, most_recent));
    };
    for (const auto signal : {&Document::replaced, &Document::saved})
        QObject::connect(&document, signal, &window, remember);
}

void SceneFiles::start_new() {
    if (let_go()) document_.reset({});
}

void SceneFiles::open() {
    if (const auto file = let_go() ? ask_for_file(window_, document_, QFileDialog::AcceptOpen) : std::nullopt)
        read(*file, false);
}

void SceneFiles::open(const fs::path& file) {
    if (let_go()) read(file, false);
}

void SceneFiles::list_recent(QMenu& menu) {
    menu.clear();
    for (const QString& file : recent_files())
        menu.addAction(QFileInfo(file).fileName().replace("&", "&&"), [this, file] { open(path_of(file)); })
            ->setStatusTip(file);
    if (menu.isEmpty()) menu.addAction(QObject::tr("None yet"))->setEnabled(false);
}

void SceneFiles::list_folder(QMenu& menu, const QString& folder) {
    for (const QFileInfo& entry : QDir(folder).entryInfoList(
             {"*.cueline"}, QDir::Files | QDir::AllDirs | QDir::NoDotAndDotDot, QDir::DirsLast)) {
        const QString name = spoken(entry.completeBaseName().toStdString());
        if (entry.isDir()) {
            list_folder(*menu.addMenu(name), entry.filePath());
            continue;
        }
        menu.addAction(name, [this, file = path_of(entry.canonicalFilePath())] {
            if (let_go()) read(file, true);
        });
    }
}

void SceneFiles::list_examples(QMenu& menu) {
    menu.clear();
    // Beside the program where it is built, and among the shared files where it is installed.
    for (const char* place : {"/examples", "/" CUELINE_DATA_FROM_PROGRAMS "/examples"}) {
        if (menu.isEmpty()) list_folder(menu, QCoreApplication::applicationDirPath() + place);
    }
    if (menu.isEmpty()) menu.addAction(QObject::tr("None are installed"))->setEnabled(false);
}

void SceneFiles::list_sets(QMenu& menu) {
    menu.clear();
    for (const std::string& name : director::ready_set_names()) {
        menu.addAction(text_of(scene::capitalised(scene::spoken(name))), [this, name] {
            if (let_go()) document_.reset(director::ready_set(name).value());
        });
    }
}

void SceneFiles::read(const fs::path& file, bool as_a_copy) {
    try {
        Document::Opened opened;
        if (!do_long_work(window_, QObject::tr("Opening…"),
                          [&](const ReportProgress&) { opened = document_.prepare(file); }))
            return;
        if (as_a_copy) opened.file.clear();
        document_.open(opened);
    } catch (const std::runtime_error& error) {
        report_failure(window_, QObject::tr("The scene was not opened."), error);
    }
}

bool SceneFiles::write(const fs::path& file) {
    try {
        document_.save_as(file);
        return true;
    } catch (const scene::FileError& error) {
        report_failure(window_, QObject::tr("The scene was not saved."), error);
        return false;
    }
}

bool SceneFiles::save() {
    if (document_.file().empty()) return save_as();
    if (!disk_.has_changed()) return write(document_.file());
    const auto answer = QMessageBox::warning(
        &window_, "Cueline",
        QObject::tr("Another program has changed the file since it was opened. Write over its changes?"),
        QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel);
    return answer == QMessageBox::Yes && write(document_.file());
}

bool SceneFiles::save_as() {
    const auto file = ask_for_file(window_, document_, QFileDialog::AcceptSave);
    return file && write(*file);
}

bool SceneFiles::let_go() {
    document_.settle();
    if (document_.history().isClean()) return true;
    const auto answer = QMessageBox::question(
        &window_, "Cueline", QObject::tr("Save the changes to this scene?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

}  // namespace cueline::studio
