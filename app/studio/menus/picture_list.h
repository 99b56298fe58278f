// What the palettes of pictures have in common.
#pragma once

#include <QApplication>
#include <QKeyEvent>
#include <QListView>
#include <QStyle>

namespace cueline::studio {

/// Half a row more is in sight, which shows that the list goes on.
inline void lay_out_as_pictures(QListView& list, const QSize& cell, int columns, int rows) {
    list.setViewMode(QListView::IconMode);
    list.setMovement(QListView::Static);
    list.setResizeMode(QListView::Adjust);
    list.setUniformItemSizes(true);
    list.setGridSize(cell);
    list.setFrameShape(QFrame::NoFrame);
    list.setFocusPolicy(Qt::NoFocus);
    list.setMouseTracking(true);
    list.setMinimumSize(columns * cell.width() + list.style()->pixelMetric(QStyle::PM_ScrollBarExtent) + 8,
                        rows * cell.height() + cell.height() / 2);
}

/// For the filter of a search box: the arrows move in the list, while the letters go to the search.
inline bool pass_arrows_to(QListView& list, QEvent& event) {
    if (event.type() != QEvent::KeyPress) return false;
    const int key = static_cast<const QKeyEvent&>(event).key();
    return key >= Qt::Key_Left && key <= Qt::Key_PageDown && QApplication::sendEvent(&list, &event);
}

}  // namespace cueline::studio
