#pragma once

#include <QWidget>

#include "app/studio/document.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// The take from start to end, with a bar for each step and the playhead. Dragging moves the playhead.
class Scrubber : public QWidget {
public:
    Scrubber(const Document& document, Playback& playback);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF track() const;

    const Document& document_;
    Playback& playback_;
};

}  // namespace cueline::studio
