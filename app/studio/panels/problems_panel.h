// Whatever went wrong, each a click away from its cause.
#pragma once

#include <QListWidget>

#include "app/studio/document.h"

namespace cueline::studio {

class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document);

Q_SIGNALS:
    void counted(int problems);
    void chosen(const std::string& id, std::optional<double> time);

private:
    void rebuild();

    Document& document_;
};

}  // namespace cueline::studio
