// Unsaved work is kept in a file of its own, and offered back if the studio did not get to close.
#pragma once

#include <QLockFile>
#include <QTimer>
#include <QWidget>
#include <future>

#include "app/studio/document.h"

namespace cueline::studio {

class Recovery : public QObject {
public:
    Recovery(QWidget& window, Document& document);

    /// The work has been saved or given up by then, so its copy goes, unless an exception is ending the
    /// program.
    ~Recovery() override;

    /// Asks about what studios that are no longer running have left, newest first, until some is restored.
    void offer();

    /// Brings the copy up to date in a moment.
    void keep_soon();

private:
    void keep();
    void finish_keeping();
    bool restore(const std::filesystem::path& copy, const std::filesystem::path& original);

    QWidget& window_;
    Document& document_;
    std::filesystem::path copy_;
    QLockFile lock_;  ///< tells other studios that the copy is in use
    QTimer soon_;
    std::future<void> keeping_;  ///< on another thread, since a scene with many takes is slow to write
    bool has_failed_ = false;
};

}  // namespace cueline::studio
