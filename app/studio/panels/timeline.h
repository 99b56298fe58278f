// Who does what when, and the place to change it. A drag shows what it will do, and does that on release.
#pragma once

#include <QAbstractScrollArea>

#include "app/studio/document.h"
#include "app/studio/panels/time_layout.h"
#include "app/studio/playback.h"

namespace cueline::studio {

class Timeline : public QAbstractScrollArea {
    Q_OBJECT

public:
    Timeline(Document& document, Playback& playback);

    const TimeLayout& layout() const { return layout_; }

    /// Drops the drag that is under way.
    void cancel();

Q_SIGNALS:
    /// On what is under the pointer. Empty once it has left.
    void hint_changed(const QString& hint);

protected:
    QSize sizeHint() const override { return {600, 150}; }
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        enum class Kind : std::uint8_t { scrub, loop, stretch, move, key };
        Kind kind = Kind::scrub;
        QPointF from;
        QPointF to;
        const Block* block = nullptr;
        const KeyMark* key = nullptr;
        bool is_begun = false;
        bool snaps = true;
    };
    /// Where a cue takes hold of a block.
    struct Hold {
        const Block* block = nullptr;
        double time = 0;
    };

    void rebuild();
    void fit();
    void follow_selection();
    void follow_playhead();
    QString hint_at(const QPointF& point) const;

    /// A drag of a block that has left its lane is to be a cue.
    bool is_a_tie(const Drag& drag) const;
    std::array<Hold, 2> holds_of(const Drag& drag) const;

    /// By how many seconds the drag moves what it holds. The playhead and the ends of other blocks attract
    /// it.
    double shift_of(const Drag& drag) const;
    void paint_drag(QPainter& painter, const Drag& drag) const;
    void carry_out(const Drag& drag);

    Document& document_;
    Playback& playback_;
    Document::State shown_;  ///< what the layout refers to
    TimeLayout layout_;
    std::optional<Drag> drag_;
    double span_ = 0;  ///< seconds that fit, unless it is zoomed
    double zoom_ = 1;
};

}  // namespace cueline::studio
