// New, open and save as the user meets them: the dialogs, and the care that no work is lost.
#pragma once

#include <QMenu>

#include "app/studio/files/disk_watch.h"

namespace cueline::studio {

class SceneFiles {
public:
    SceneFiles(QWidget& window, Document& document, const DiskWatch& disk);

    void start_new();

    /// Asks which file.
    void open();
    void open(const std::filesystem::path& file);

    // Each fills a menu afresh. An example opens as an untitled copy.
    void list_recent(QMenu& menu);
    void list_examples(QMenu& menu);
    void list_sets(QMenu& menu);

    // Each returns false if the user called it off, or it failed and they have been told.
    bool save();
    bool save_as();
    bool let_go();

private:
    bool write(const std::filesystem::path& file);
    void read(const std::filesystem::path& file, bool as_a_copy);
    void list_folder(QMenu& menu, const QString& folder);

    QWidget& window_;
    Document& document_;
    const DiskWatch& disk_;
};

/// Where a dialog for files starts: by the scene, or else by the last one.
QString likely_folder(const Document& document);

struct Destination {
    std::filesystem::path file;
    qsizetype filter = 0;  ///< which was chosen
};

/// Each filter ends in one pattern, as in "Video (*.mp4)".
std::optional<Destination> ask_where_to_export(QWidget& window, const Document& document,
                                               const QStringList& filters);

}  // namespace cueline::studio
