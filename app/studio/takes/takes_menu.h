// The menu that keeps, compares, switches, renames and deletes takes.
#pragma once

#include <QMenu>

#include "app/studio/takes/comparison.h"

namespace cueline::studio {

class TakesMenu : public QMenu {
public:
    TakesMenu(QWidget& window, Document& document, Comparison& comparison);

private:
    void list_takes();
    std::optional<std::string> ask_for_name(const QString& title, const std::string& offered);
    void keep();
    void rename(const std::string& name);

    QWidget& window_;
    Document& document_;
    Comparison& comparison_;
    QAction* side_by_side_;
    QAction* end_of_comparisons_;
    QList<QAction*> comparisons_;
    QMenu* switches_;
    QMenu* renamings_;
    QMenu* deletions_;
};

}  // namespace cueline::studio
