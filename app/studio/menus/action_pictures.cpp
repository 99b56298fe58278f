#include "app/studio/menus/action_pictures.h"

#include <QDateTime>
#include <QFileInfo>

#include "app/cli/isolated_import.h"
#include "app/studio/menus/small_pictures.h"
#include "app/studio/qt_types.h"

namespace cueline::studio {
namespace {

/// It changes with the file that the action or the clip comes from.
QString picture_key(const director::Performance& performance, const std::string& as) {
    std::filesystem::path file;
    if (const auto action = performance.stage.actions->find(as);
        action && !performance.stage[*action].is_built_in)
        file = performance.stage[*action].file;
    const std::optional<std::string> clip = scene::Stroke{.as = as}.clip();
    for (const director::ShelvedClip& each : performance.clips) {
        if (each.name() == clip) file = each.source.model->file;
    }
    if (file.empty()) return text_of(as);
    const qint64 changed = QFileInfo(text_of(file)).lastModified().toMSecsSinceEpoch();
    return QString("%1 %2 %3").arg(text_of(as), text_of(file), QString::number(changed));
}

}  // namespace

ActionPictures& ActionPictures::of(QWidget& window) {
    auto* kept = window.findChild<ActionPictures*>();
    return kept != nullptr ? *kept : *new ActionPictures(window);
}

ActionPictures::ActionPictures(QWidget& window)
    : QObject(&window), window_(window), assets_([this](const std::filesystem::path& file) {
          return cli::import_in_isolation(file, [this] { stop_if_closing(); });
      }) {
    painter_.setMaxThreadCount(1);
}

ActionPictures::~ActionPictures() {
    is_closing_ = true;
    painter_.clear();
    painter_.waitForDone();
}

void ActionPictures::stop_if_closing() const {
    if (is_closing_) throw std::runtime_error("the window is closing");
}

QPixmap ActionPictures::picture(const Document::State& state, const std::string& as) {
    const QString key = picture_key(*state.performance, as);
    if (pictures_.contains(key)) return pictures_.value(key);
    const auto paint = [this, key, as, shown = demonstration_of(*state.scene, *state.performance, as),
                        ratio = window_.devicePixelRatioF()] {
        Vignette vignette{.frame = {scene::Vec2::Zero(), scene::Vec2::Ones()}};
        try {
            vignette = vignette_of(director::perform(shown, assets_, [this] { stop_if_closing(); }), as);
        } catch (const std::exception&) {
            // It keeps a blank picture. Choosing it performs it again, and that says what is wrong.
        }
        QMetaObject::invokeMethod(this, [this, key, picture = picture_of(vignette, ratio)] {
            pictures_[key] = QPixmap::fromImage(picture);
            Q_EMIT drawn();
        });
    };
    // What was asked for last is what is on the screen now.
    painter_.start(paint, int(pictures_.size()) / 24);
    return pictures_[key];
}

}  // namespace cueline::studio
