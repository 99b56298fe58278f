// New, open and save as the user meets them: the dialogs, and the care that no work is lost.
#pragma once

#include <QWidget>

#include "app/studio/document.h"

namespace cueline::studio {

class SceneFiles {
public:
    SceneFiles(QWidget& window, Document& document) : window_(window), document_(document) {}

    void start_new();

    /// Asks for a file and opens it. Returns its warnings, or nothing if none was opened.
    std::optional<scene::Diagnostics> open();
    std::optional<scene::Diagnostics> open(const std::filesystem::path& file);

    // Each returns false if the user called it off, or it failed and they have been told.
    bool save();
    bool save_as();
    bool let_go();

private:
    bool write(const std::filesystem::path& file);
    std::optional<scene::Diagnostics> read(const std::filesystem::path& file);

    QWidget& window_;
    Document& document_;
};

}  // namespace cueline::studio
