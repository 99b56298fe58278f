// The parse tree, with what each motion is bound to and when it plays, and below it whatever went wrong.
#pragma once

#include <QListWidget>
#include <QTreeWidget>

#include "app/studio/document.h"

namespace cueline::studio {

class TreePanel : public QWidget {
public:
    explicit TreePanel(Document& document);

    const QTreeWidget& tree() const { return *tree_; }

    /// Shown with the scene's own problems, until the next file is opened.
    void set_file_warnings(scene::Diagnostics warnings);

private:
    void rebuild();
    void follow_selection();

    Document& document_;
    QTreeWidget* tree_;
    QListWidget* problems_;
    scene::Diagnostics file_warnings_;
};

}  // namespace cueline::studio
