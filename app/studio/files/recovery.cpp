#include "app/studio/files/recovery.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>
#include <exception>
#include <utility>

#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "director/load/scene_paths.h"
#include "scene/files.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

constexpr int most_milliseconds_lost = 300;

/// A copy is an ordinary scene, whose first line is a comment with the address of the original.
constexpr std::string_view origin_mark = "// ";

QDir folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

QString lock_for(const fs::path& copy) {
    return text_of(copy) + ".lock";
}

fs::path original_of(const QString& copy) {
    QFile file(copy);
    if (!file.open(QIODevice::ReadOnly)) return {};
    return path_of(QUrl::fromEncoded(file.readLine().mid(origin_mark.size()).trimmed()).toLocalFile());
}

}  // namespace

Recovery::Recovery(QWidget& window, Document& document)
    : window_(window),
      document_(document),
      copy_(path_of(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".cueline"))),
      lock_(lock_for(copy_)) {
    soon_.setSingleShot(true);
    soon_.setInterval(most_milliseconds_lost);
    connect(&soon_, &QTimer::timeout, this, &Recovery::keep);
    connect(&document, &Document::changed, this, &Recovery::keep_soon);
    connect(&document.history(), &QUndoStack::cleanChanged, this, &Recovery::keep_soon);
}

Recovery::~Recovery() {
    if (keeping_.valid()) keeping_.wait();
    if (std::uncaught_exceptions() == 0) QFile::remove(text_of(copy_));
}

void Recovery::keep_soon() {
    // It is not restarted, so that a long drag is kept too.
    if (!soon_.isActive()) soon_.start();
}

void Recovery::keep() {
    if (keeping_.valid()) return keep_soon();
    if (document_.history().isClean()) {
        QFile::remove(text_of(copy_));
        return;
    }
    folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    const QUrl origin =
        document_.file().empty() ? QUrl() : QUrl::fromLocalFile(text_of(fs::absolute(document_.file())));
    const std::string first_line = std::string(origin_mark) + origin.toEncoded().toStdString() + "\n";
    keeping_ = std::async(std::launch::async, [this, first_line, work = document_.state().scene] {
        const auto tell_when_done = qScopeGuard(
            [this] { QMetaObject::invokeMethod(this, &Recovery::finish_keeping, Qt::QueuedConnection); });
        scene::Scene scene = *work;
        director::rebase(scene, copy_.parent_path());
        scene::write_file(copy_, first_line + write_scene(scene));
    });
}

void Recovery::finish_keeping() {
    if (!keeping_.valid()) return;
    try {
        keeping_.get();
        has_failed_ = false;
    } catch (const std::exception& error) {
        if (!std::exchange(has_failed_, true))
            Q_EMIT document_.failed(tr("Autosave is not working: %1").arg(QString::fromUtf8(error.what())));
    }
}

bool Recovery::restore(const fs::path& copy, const fs::path& original) {
    try {
        Document::Opened opened;
        const auto read = [&](const ReportProgress&) {
            opened = document_.prepare(copy, original.parent_path());
        };
        if (!do_long_work(window_, tr("Opening…"), read)) return false;
        opened.file = original;
        scene::Scene work = *opened.state.scene;
        if (!work.comments.empty()) work.comments.erase(work.comments.begin());  // the copy's first line
        opened.state.scene = std::make_shared<const scene::Scene>(std::move(work));
        document_.open(opened);
        document_.set_saved(false);
        finish_keeping();
        keep();
        finish_keeping();
        if (!has_failed_) QFile::remove(text_of(copy));
        return true;
    } catch (const std::runtime_error& error) {
        report_failure(window_, tr("The work was not restored. Its file is still there."), error);
        return false;
    }
}

void Recovery::offer() {
    for (const QFileInfo& copy : folder().entryInfoList({"*.cueline"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lock_for(path_of(copy.filePath())));
        lock.setStaleLockTime(0);  // only the end of its owner makes it stale
        if (!lock.tryLock()) continue;
        const fs::path original = original_of(copy.filePath());
        QMessageBox box(
            QMessageBox::Question, tr("Unsaved work"),
            tr("Cueline did not close properly. There is unsaved work on %1, from %2.")
                .arg(original.empty() ? tr("an untitled scene") : "“" + text_of(original.filename()) + "”",
                     QLocale().toString(copy.lastModified(), QLocale::ShortFormat)),
            QMessageBox::Discard, &window_);
        box.setTextFormat(Qt::PlainText);
        QPushButton* back = box.addButton(tr("Restore"), QMessageBox::AcceptRole);
        box.setDefaultButton(back);
        box.setEscapeButton(box.addButton(tr("Not now"), QMessageBox::RejectRole));
        box.exec();
        if (box.clickedButton() == box.button(QMessageBox::Discard)) QFile::remove(copy.filePath());
        if (box.clickedButton() == back && restore(path_of(copy.filePath()), original)) return;
    }
}

}  // namespace cueline::studio
