// Where things are on the timeline, in pixels.
#pragma once

#include <QPainterPath>

#include "app/studio/editing/lanes.h"

namespace cueline::studio {

struct TimeLayout {
    static constexpr double header = 92;  ///< the width of the lanes' names
    static constexpr double lead = 10;    ///< between them and time 0
    static constexpr double ruler = 22;
    static constexpr double row = 22;
    static constexpr double padding = 4;  ///< above and below a lane's rows

    Lanes lanes;
    std::vector<double> tops;  ///< of each lane, and of what would be the next, from below the ruler
    double pixels_a_second = 1;
    QPointF scroll;

    void set(Lanes shown);

    double x_of(double time) const { return header + lead + time * pixels_a_second - scroll.x(); }
    double time_at(double x) const { return (x - x_of(0)) / pixels_a_second; }
    double top_of(std::size_t lane) const { return ruler + tops[lane] - scroll.y(); }
    std::optional<std::size_t> lane_at(double y) const;

    QRectF box_of(const Block& block) const;
    QPointF place_of(const CueArrow::End& end) const;
    QPointF place_of(const KeyMark& key) const;
    QPointF place_of(const MomentMark& moment) const;  ///< on the top edge of its block
    QRectF box_of(const Absence& absence) const;

    /// What an entrance or an exit is dragged by. It lies in the absence, clear of the blocks.
    QRectF grip_of(const Absence& absence) const;

    // Each is null if there is none at that point.
    const Block* block_at(const QPointF& point) const;
    const Block* edge_at(const QPointF& point) const;  ///< by its end, if that can be dragged
    const CueArrow* cue_at(const QPointF& point) const;
    const KeyMark* key_at(const QPointF& point) const;
    const Absence* grip_at(const QPointF& point) const;
    const MomentMark* moment_at(const Block& block, double x) const;

    /// Which of the cue's two ends is there, if either is.
    std::optional<int> end_at(const CueArrow& cue, const QPointF& point) const;
};

/// The line of a cue.
QPainterPath arc_between(const QPointF& from, const QPointF& to);

}  // namespace cueline::studio
