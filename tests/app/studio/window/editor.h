// A user who works on the timeline.
#pragma once

#include <QAbstractItemView>

#include "tests/app/studio/window/user.h"

namespace cueline::test {

struct Editor : User {
    using User::User;

    const studio::TimeLayout& layout() { return window->timeline().layout(); }
    const QWidget& lanes() { return *window->timeline().viewport(); }

    const studio::Block& block(std::string_view label, std::size_t lane) {
        const auto found = std::ranges::find_if(layout().lanes.blocks, [&](const studio::Block& each) {
            return each.lane == lane && each.label.starts_with(label);
        });
        REQUIRE(found != layout().lanes.blocks.end());
        return *found;
    }

    /// Just inside it, at that share of the way along.
    QPointF on(const studio::Block& block, double share) {
        const QRectF box = layout().box_of(block);
        return {std::lerp(box.left() + 3, box.right() - 3, share), box.center().y()};
    }
    QPointF on_the_ruler(double time) { return {layout().x_of(time), 10}; }
    void shift(const QPointF& from, double seconds) {
        drag(lanes(), from, from + QPointF(seconds * layout().pixels_a_second, 0));
    }

    /// From the inspector's list with that label.
    void pick(const QString& label, const QString& option) {
        auto* box = qobject_cast<QComboBox*>(window->inspector().editor_of(label));
        REQUIRE(box != nullptr);
        const int row = box->findText(option);
        REQUIRE(row >= 0);
        scroll_to(*box);
        click(*box, box->rect().center());
        REQUIRE(eventually([&] { return box->view()->isVisible(); }));
        // A list takes a click that comes too soon for the end of the one that opened it.
        const QPointF item = box->view()->visualRect(box->model()->index(row, 0)).center();
        send(QStringList{"sleep", "0.5"} + move_to(*box->view()->viewport(), item) +
             QStringList{"click", "1"});
        take_focus();
    }

    /// Turns the wheel over the inspector until that field is in sight.
    void scroll_to(const QWidget& field) {
        const QWidget& page = *window->inspector().viewport();
        for (int turns = 0; turns < 30 && field.visibleRegion().boundingRect() != field.rect(); ++turns)
            send(move_to(page, {4, 20}) +
                 QStringList{"click", field.mapTo(&page, QPoint()).y() < 0 ? "4" : "5"});
    }
};

}  // namespace cueline::test
