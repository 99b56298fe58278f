// The settings of whatever is selected.
#pragma once

#include <QLabel>
#include <QScrollArea>

#include "app/studio/document.h"
#include "app/studio/panels/fields.h"

namespace cueline::studio {

class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Document& document, std::function<Sight()> sight);

    /// Null if no field has that label.
    QWidget* editor_of(const QString& label) const;

Q_SIGNALS:
    void title_changed(const QString& title);
    void finished();  ///< with the keyboard

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void lay_out();
    QWidget* make_editor(std::size_t field);
    void show_value(std::size_t field);
    void take_choice(std::size_t field, const QVariant& value);
    void take_text(std::size_t field, const QString& text);

    template <class What, class Value>
    void set(std::size_t field, const Value& value);

    Document& document_;
    std::function<Sight()> sight_;
    Document::State shown_;  ///< what the sheet refers to
    std::string id_;
    Sheet sheet_;
    std::vector<QWidget*> editors_;
};

}  // namespace cueline::studio
