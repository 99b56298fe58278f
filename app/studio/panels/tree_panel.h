// The parse tree, with what each motion is bound to and when it plays.
#pragma once

#include <QTreeWidget>

#include "app/studio/document.h"

namespace cueline::studio {

class TreePanel : public QTreeWidget {
public:
    explicit TreePanel(Document& document);

private:
    void follow_selection();

    Document& document_;
};

}  // namespace cueline::studio
