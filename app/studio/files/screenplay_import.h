// Screenplays as the user meets them: from a file or from the clipboard, and from one scene to the next.
#pragma once

#include <QComboBox>

#include "app/studio/files/scene_files.h"
#include "grammar/screenplay/screenplay.h"

namespace cueline::studio {

class ScreenplayImport {
public:
    ScreenplayImport(QWidget& window, Document& document, SceneFiles& files)
        : window_(window), document_(document), files_(files) {}

    /// Asks which file.
    void import_file();

    /// A later draft of the open scene's screenplay revises the scenes in its folder. Any other gets a folder
    /// beside itself.
    void import_file(const std::filesystem::path& file);

    /// One scene opens untitled. For more, it asks for a folder.
    void paste();

    /// A list of the scenes beside the open one, from which another is opened. It shows only if there are
    /// any.
    QComboBox* make_scene_list();

private:
    bool revises_the_open_scene(const grammar::Screenplay& screenplay) const;
    void stage_into(const grammar::Screenplay& screenplay, std::filesystem::path folder);
    void attempt(const std::function<void()>& work);

    QWidget& window_;
    Document& document_;
    SceneFiles& files_;
};

}  // namespace cueline::studio
