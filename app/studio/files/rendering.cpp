#include "app/studio/files/rendering.h"

#include <QFileDialog>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>

#include "app/cli/invocation.h"
#include "app/studio/files/scene_files.h"
#include "app/studio/files/video_dialog.h"
#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "director/load/scene_paths.h"
#include "scene/platform.h"
#include "scene/scene_file.h"

namespace cueline::studio {
namespace {

namespace fs = std::filesystem;

/// Returns its warning of letters that no font has, if any. Throws what it last said, if it fails.
QString run_renderer(const QStringList& arguments, const ReportProgress& progress) {
    QProcess renderer;
    renderer.setReadChannel(QProcess::StandardError);
    renderer.start(text_of(scene::sibling("cueline-render")), arguments);
    // Asked to stop, it removes what it has half written.
    const auto stop = qScopeGuard([&] { renderer.terminate(), renderer.waitForFinished(); });
    static const QRegularExpression bar(R"(^\w+ \[[# ]*\] +(\d+)%)");
    QString last_words =
        renderer.waitForStarted() ? QObject::tr("the renderer has stopped") : renderer.errorString();
    QString missing_letters;
    double done = -1;
    while (renderer.state() != QProcess::NotRunning || renderer.canReadLine()) {
        progress(done);
        if (!renderer.canReadLine()) renderer.waitForReadyRead(50);
        if (!renderer.canReadLine()) continue;
        const QString line = QString::fromUtf8(renderer.readLine()).trimmed();
        const QRegularExpressionMatch match = bar.match(line);
        if (match.hasMatch()) done = match.captured(1).toDouble() / 100;
        if (line.startsWith("warning: no font")) missing_letters = line.section(' ', 1);
        if (!match.hasMatch() && !line.startsWith("warning: ") && !line.startsWith("error: "))
            last_words = line;
    }
    if (renderer.error() == QProcess::FailedToStart || renderer.exitStatus() != QProcess::NormalExit ||
        renderer.exitCode() > cli::exit_status::partly_performed)
        throw std::runtime_error(last_words.toStdString());
    return missing_letters;
}

}  // namespace

void render_to_a_file(QWidget& window, Document& document, Rendering what, const Playback& playback) {
    std::optional<RenderChoices> choices =
        what == Rendering::video ? ask_how_to_render(window, document, playback.loop()) : RenderChoices();
    if (!choices) return;
    if (what == Rendering::picture) choices->options << "--time" << QString::number(playback.time());
    const QStringList filters =
        what == Rendering::video
            ? QStringList{QObject::tr("Video with sound (*.mp4)"), QObject::tr("Animated picture (*.gif)")}
        : what == Rendering::storyboard ? QStringList{QObject::tr("Storyboard (*.pdf)")}
                                        : QStringList{QObject::tr("Picture (*.png)")};
    const std::optional<Destination> destination = ask_where_to_export(window, document, filters);
    if (!destination) return;
    const fs::path& file = destination->file;
    try {
        scene::Scene scene = document.scene();
        scene.sound_effects = choices->sound_effects.value_or(scene.sound_effects);
        // A scene with no title is called as its file is.
        const QTemporaryDir folder;
        const QString copy =
            copy_for_the_renderer(scene, folder, document.file().empty() ? file : document.file());
        const QStringList arguments =
            QStringList{"render", copy} + choices->later_scenes + choices->options +
            QStringList{"--style", chosen_style(), "--progress", "-o", text_of(fs::absolute(file))};
        QString warning;
        const bool done = do_long_work(
            window, QObject::tr("Rendering…"),
            [&](const ReportProgress& progress) { warning = run_renderer(arguments, progress); });
        Q_EMIT document.noted(!done ? QObject::tr("The export was called off; nothing is written.")
                              : warning.isEmpty()
                                  ? QObject::tr("Exported to %1").arg(text_of(file))
                                  : QObject::tr("Exported to %1, but %2.").arg(text_of(file), warning));
    } catch (const std::runtime_error& error) {
        report_failure(window, QObject::tr("Nothing was rendered."), error);
    }
}

QString copy_for_the_renderer(scene::Scene scene, const QTemporaryDir& folder, const fs::path& name) {
    if (!folder.isValid()) throw std::runtime_error(folder.errorString().toStdString());
    const fs::path copy = path_of(folder.path()) / name.filename().replace_extension(".cueline");
    director::rebase(scene, copy.parent_path());
    save_scene(scene, copy);
    return text_of(copy);
}

}  // namespace cueline::studio
