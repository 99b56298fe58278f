#include "app/studio/files/disk_watch.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QPushButton>
#include <utility>

#include "app/studio/long_work.h"
#include "app/studio/qt_types.h"
#include "scene/files.h"
#include "scene/scene_file.h"

namespace cueline::studio {

DiskWatch::DiskWatch(Document& document) : document_(document), message_(new QLabel) {
    setStyleSheet(".QFrame { background: #fff3cd; }");
    message_->setTextFormat(Qt::PlainText);
    message_->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 8, 5);
    row->addWidget(message_, 1);
    const auto add_button = [&](const QString& text, auto act) {
        auto* button = new QPushButton(text);
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, act);
    };
    add_button(tr("Reload"), [this] { reload(); });
    add_button(tr("Keep mine"), [this] {
        take_as_known();
        document_.set_saved(false);
    });
    connect(&document, &Document::replaced, this, &DiskWatch::take_as_known);
    connect(&document, &Document::saved, this, &DiskWatch::take_as_known);
    connect(&every_second_, &QTimer::timeout, this, &DiskWatch::look);
    every_second_.start(1000);
    hide();
}

std::optional<std::string> DiskWatch::bytes_on_disk() const {
    try {
        return scene::read_bytes(document_.file(), scene::most_text_bytes);
    } catch (const scene::FileError&) {
        return std::nullopt;
    }
}

bool DiskWatch::has_changed() const {
    const std::optional<std::string> bytes = bytes_on_disk();
    return bytes && bytes != known_;
}

void DiskWatch::take_as_known() {
    known_ = bytes_on_disk();
    last_seen_ = {};
    hide();
}

void DiskWatch::look() {
    const QFileInfo info(text_of(document_.file()));
    const std::pair seen(info.lastModified(), info.size());
    if (document_.file().empty() || std::exchange(last_seen_, seen) == seen) return;
    const std::optional<std::string> bytes = bytes_on_disk();
    message_->setText((bytes ? tr("Another program has changed “%1”. Reloading it can be undone.")
                             : tr("“%1” is no longer on the disk. Save to write it again."))
                          .arg(info.fileName()));
    if (!bytes && known_) document_.set_saved(false);
    setVisible(bytes != known_);
}

void DiskWatch::reload() {
    try {
        const scene::Scene loaded = scene::load_scene(std::filesystem::absolute(document_.file())).scene;
        const auto replace = [&](scene::Scene& scene, const grammar::ParseTree&) { scene = loaded; };
        if (loaded != document_.scene() && !document_.edit(tr("Reload"), replace)) return;
        document_.set_saved(true);
        take_as_known();
    } catch (const scene::FileError& error) {
        report_failure(*window(), tr("The scene was not reloaded."), error);
    }
}

}  // namespace cueline::studio
