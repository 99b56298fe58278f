#include "app/studio/panels/panel_pictures.h"

#include <utility>

#include "app/cli/invocation.h"
#include "app/studio/files/rendering.h"
#include "app/studio/qt_types.h"
#include "scene/platform.h"

namespace cueline::studio {
namespace {

scene::Scene without_its_storyboard(scene::Scene scene) {
    scene.title.reset();
    scene.panels.clear();
    scene.automatic_panels = true;
    scene.board_layout = {};
    return scene;
}

}  // namespace

PanelPictures::PanelPictures() {
    constexpr int pause_milliseconds = 300;
    pause_.setSingleShot(true);
    pause_.setInterval(pause_milliseconds);
    connect(&pause_, &QTimer::timeout, this, &PanelPictures::start);
    connect(&renderer_, &QProcess::finished, this, &PanelPictures::collect);
    connect(&renderer_, &QProcess::errorOccurred, this, [this] { Q_EMIT failed(renderer_.errorString()); });
}

PanelPictures::~PanelPictures() {
    stop();
}

void PanelPictures::draw(const scene::Scene& scene, const std::vector<director::Beat>& beats,
                         const QString& style) {
    scene::Scene pictured = without_its_storyboard(scene);
    const bool looks_the_same = pictured == pictured_ && style == style_;
    std::vector<qint64> wanted;
    for (const director::Beat& beat : beats) wanted.push_back(key_of(beat));
    if (looks_the_same && wanted == wanted_) return;
    stop();
    is_stale_ = is_stale_ || !looks_the_same;
    scene_ = scene;
    pictured_ = std::move(pictured);
    style_ = style;
    wanted_ = std::move(wanted);
    if (std::ranges::any_of(wanted_, [&](qint64 key) { return is_stale_ || !pictures_.contains(key); }))
        pause_.start();
}

void PanelPictures::start() {
    try {
        renderer_.start(
            text_of(scene::sibling("cueline-render")),
            {"render", copy_for_the_renderer(scene_, folder_, "board"), "--panels", "--quality", "draft",
             "--style", style_, "--size", QString("%1x%2").arg(2 * size.width()).arg(2 * size.height()), "-o",
             folder_.filePath("panel.png")});
    } catch (const std::runtime_error& error) {
        Q_EMIT failed(error.what());
    }
}

void PanelPictures::stop() {
    const QSignalBlocker quiet(renderer_);
    pause_.stop();
    renderer_.kill();  // what it leaves is in our own folder
    renderer_.waitForFinished();
}

void PanelPictures::collect() {
    if (renderer_.exitStatus() != QProcess::NormalExit) return;
    if (renderer_.exitCode() > cli::exit_status::partly_performed) {
        Q_EMIT failed(QString::fromUtf8(renderer_.readAllStandardError()).trimmed().section('\n', -1));
        return;
    }
    if (std::exchange(is_stale_, false)) pictures_.clear();
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        const QString file = folder_.filePath(QString("panel-%1.png").arg(i + 1, 3, 10, QChar('0')));
        pictures_[wanted_[i]] = QPixmap::fromImage(QImage(file));
    }
    Q_EMIT drawn();
}

}  // namespace cueline::studio
