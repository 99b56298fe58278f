#include "app/studio/rendering.h"

#include <QFileDialog>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>

#include "app/cli/invocation.h"
#include "app/cli/platform.h"
#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "app/studio/scene_files.h"
#include "director/load/scene_paths.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

/// Throws what the renderer last said, if it fails.
void run_renderer(const QStringList& arguments, const ReportProgress& progress) {
    QProcess renderer;
    renderer.setReadChannel(QProcess::StandardError);
    renderer.start(text_of(cli::sibling("cueline-render")), arguments);
    // Asked to stop, it removes what it has half written.
    const auto stop = qScopeGuard([&] { renderer.terminate(), renderer.waitForFinished(); });
    static const QRegularExpression bar(R"(^\w+ \[[# ]*\] +(\d+)%)");
    QString last_words =
        renderer.waitForStarted() ? QObject::tr("the renderer has stopped") : renderer.errorString();
    double done = -1;
    while (renderer.state() != QProcess::NotRunning || renderer.canReadLine()) {
        progress(done);
        if (!renderer.canReadLine()) renderer.waitForReadyRead(50);
        if (!renderer.canReadLine()) continue;
        const QString line = QString::fromUtf8(renderer.readLine()).trimmed();
        const QRegularExpressionMatch match = bar.match(line);
        if (match.hasMatch()) done = match.captured(1).toDouble() / 100;
        if (!match.hasMatch() && !line.startsWith("warning: ") && !line.startsWith("error: "))
            last_words = line;
    }
    if (renderer.error() == QProcess::FailedToStart || renderer.exitStatus() != QProcess::NormalExit ||
        renderer.exitCode() > cli::exit_status::partly_performed)
        throw std::runtime_error(last_words.toStdString());
}

}  // namespace

void render_to_a_file(QWidget& window, Document& document, Rendering what, double time) {
    const QStringList filters =
        what == Rendering::video
            ? QStringList{QObject::tr("Video with sound (*.mp4)"), QObject::tr("Animated picture (*.gif)")}
        : what == Rendering::storyboard ? QStringList{QObject::tr("Storyboard (*.pdf)")}
                                        : QStringList{QObject::tr("Picture (*.png)")};
    const std::optional<Destination> destination = ask_where_to_export(window, document, filters);
    if (!destination) return;
    const fs::path& file = destination->file;
    try {
        // A storyboard is titled as its scene's file is.
        const QTemporaryDir folder;
        if (!folder.isValid()) throw std::runtime_error(folder.errorString().toStdString());
        const fs::path copy =
            path_of(folder.path()) /
            (document.file().empty() ? file : document.file()).filename().replace_extension(".cueline");
        scene::Scene scene = document.scene();
        director::rebase(scene, copy.parent_path());
        save_scene(scene, copy);

        QStringList arguments{"render", text_of(copy), "--progress", "-o", text_of(fs::absolute(file))};
        if (what == Rendering::picture) arguments << "--time" << QString::number(time);
        const bool done =
            do_long_work(window, QObject::tr("Rendering…"),
                         [&](const ReportProgress& progress) { run_renderer(arguments, progress); });
        Q_EMIT document.noted(done ? QObject::tr("Exported to %1").arg(text_of(file))
                                   : QObject::tr("The export was called off; nothing is written."));
    } catch (const std::runtime_error& error) {
        report_failure(window, QObject::tr("Nothing was rendered."), error);
    }
}

}  // namespace cueline::studio
