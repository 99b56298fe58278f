// The parse tree, with what each motion is bound to and when it plays.
#pragma once

#include <QTreeView>

#include "app/studio/document.h"

namespace cueline::studio {

/// It does no work while it is hidden.
class TreePanel : public QTreeView {
public:
    explicit TreePanel(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Model;
    void rebuild();
    void unfold(const QModelIndex& parent);
    void follow_selection();

    Document& document_;
    Model* model_;
};

}  // namespace cueline::studio
