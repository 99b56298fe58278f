// The words on top of the 3D view: what each stroke was read as, and what is under the pointer.
#pragma once

#include <QWidget>

#include "app/studio/editing/footprints.h"
#include "app/studio/editing/picking.h"

namespace cueline::studio {

class Labels : public QWidget {
public:
    explicit Labels(QWidget* viewport);

    void clear();
    void lay_out(const Sight& sight, const std::string& selection, const Footprints& footprints);

    /// Dims what is outside a camera's picture, which is that large.
    void set_gate(const Vec2& size, const QString& title);
    void set_caption(const QString& text, const QPointF& pointer);

    /// What is being said, at the foot of the picture.
    void set_dialogue(const director::Performance& performance, double time);
    const QStringList& dialogue() const { return dialogue_; }

    /// The stroke whose label is at this point.
    std::optional<std::size_t> stroke_at(const QPointF& point) const;
    std::optional<QRectF> box_of(std::size_t stroke) const;
    QString text_of_label(std::size_t stroke) const;
    const QString& caption() const { return caption_.text; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Label {
        std::size_t stroke = 0;
        QString text;
        QColor color;
        QRectF box;
        bool filled = false;
    };
    bool is_taken(const QRectF& box) const;
    QRectF box_for(const QString& text) const;
    static void draw(QPainter& painter, const Label& label);

    std::vector<Label> labels_;
    std::vector<std::pair<QRectF, QString>> remarks_;  ///< seconds along a path, and the names of cameras
    std::optional<std::pair<QRectF, QString>> gate_;
    Label caption_;
    QStringList dialogue_;
};

}  // namespace cueline::studio
