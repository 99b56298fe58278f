// Who does what, in sentences and in order of time.
#pragma once

#include <QTableView>

#include "app/studio/document.h"

namespace cueline::studio {

class OutlinePanel : public QTableView {
    Q_OBJECT

public:
    enum Column : std::uint8_t { time_column, sentence_column };

    explicit OutlinePanel(Document& document);

Q_SIGNALS:
    void chosen(const std::string& id, double time);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Model;
    void follow_selection();
    void fit_rows_in_sight();

    Document& document_;
    Model* model_;
};

}  // namespace cueline::studio
