// Who does what when, and the place to change it. A drag shows what it will do, and does that on release.
#pragma once

#include <QAbstractScrollArea>
#include <QMenu>

#include "app/studio/document.h"
#include "app/studio/editing/beats.h"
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
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    struct Drag {
        enum class Kind : std::uint8_t { scrub, loop, time, stretch, move, key, cue_end, passage };
        Kind kind = Kind::scrub;
        QPointF from;
        QPointF to;
        const Block* block = nullptr;
        const KeyMark* key = nullptr;
        const CueArrow* cue = nullptr;
        int end = 0;  ///< of the cue
        const Absence* absence = nullptr;
        std::optional<BeatRow> row;  ///< that the block can change places in
        bool is_begun = false;
        bool snaps = true;
    };
    /// Where a cue takes hold of a block.
    struct Hold {
        const Block* block = nullptr;
        double time = 0;
        const MomentMark* moment = nullptr;
    };
    /// Where a drag has taken what it holds.
    struct Shift {
        double seconds = 0;
        const MomentMark* moment = nullptr;  ///< that it has snapped to
    };

    /// A press with Shift or Ctrl on an entry.
    struct Adding {
        std::string id;
        QPointF from;
        std::vector<std::string> selected;  ///< before it
    };

    void begin_adding(const QMouseEvent& press);

    /// False unless it has been a click.
    bool finish_adding(const QMouseEvent& release);

    void rebuild();
    void fit();
    void follow_selection();
    void follow_playhead();
    QString hint_at(const QPointF& point) const;

    void offer_for_lane(const QContextMenuEvent& event);

    // In timeline_lines.cpp.
    void offer_for_direction(QMenu& menu, const Block& block);
    void edit_words(const Block& block);

    /// Makes it a drag of whatever is where it starts, and selects that.
    void take_hold(Drag& drag);

    /// A drag of a block that has left its lane is to be a cue.
    bool is_a_tie(const Drag& drag) const;
    Hold hold_in(const Block* block, double x, bool snaps) const;
    std::array<Hold, 2> holds_of(const Drag& drag) const;

    /// Whether what is dragged can be anchored to that moment.
    bool can_take(const Drag& drag, const MomentMark& moment) const;

    /// The playhead, the ends of other blocks and the moments that it can take attract what is held.
    Shift shift_of(const Drag& drag) const;
    void paint_tie(QPainter& painter, const Drag& drag) const;
    void paint_drag(QPainter& painter, const Drag& drag) const;
    void carry_out_tie(const Drag& drag);
    void carry_out(const Drag& drag);

    // In timeline_reordering.cpp.
    /// The place in its row that a block would take, if it has been dragged past another.
    std::optional<std::size_t> landing_of(const Drag& drag) const;
    void paint_landing(QPainter& painter, const Drag& drag, std::size_t place) const;
    void carry_out_landing(const Drag& drag, std::size_t place);

    /// Where a drag on the ruler starts, and the seconds that it inserts there, or removes before it.
    std::pair<double, double> time_change_of(const Drag& drag) const;
    void paint_time_change(QPainter& painter, const Drag& drag) const;
    void carry_out_time_change(const Drag& drag);

    Document& document_;
    Playback& playback_;
    Document::State shown_;  ///< what the layout refers to
    TimeLayout layout_;
    std::optional<Drag> drag_;
    std::optional<Adding> adding_;
    double span_ = 0;  ///< seconds that fit, unless it is zoomed
    double zoom_ = 1;
};

}  // namespace cueline::studio
