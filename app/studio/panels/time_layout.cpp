#include "app/studio/panels/time_layout.h"

#include <QPainterPathStroker>

namespace cueline::studio {
namespace {

constexpr double reach = 6;  // pixels

template <class Item, class Test>
const Item* last_where(const std::vector<Item>& items, Test test) {
    const auto found = std::find_if(items.rbegin(), items.rend(), test);
    return found == items.rend() ? nullptr : &*found;
}

}  // namespace

void TimeLayout::set(Lanes shown) {
    lanes = std::move(shown);
    tops = {0};
    for (const Lane& lane : lanes.lanes) tops.push_back(tops.back() + lane.rows * row + 2 * padding);
}

std::optional<std::size_t> TimeLayout::lane_at(double y) const {
    const auto next = std::ranges::upper_bound(tops, y - ruler + scroll.y());
    if (y < ruler || next == tops.end()) return std::nullopt;
    return next - tops.begin() - 1;
}

QRectF TimeLayout::box_of(const Block& block) const {
    return {x_of(block.start), top_of(block.lane) + padding + block.row * row + 1,
            std::max((block.end - block.start) * pixels_a_second, 2.0), row - 2};
}

QPointF TimeLayout::place_of(const CueArrow::End& end) const {
    return {x_of(end.time), top_of(end.lane) + padding + (end.row + 0.5) * row};
}

QPointF TimeLayout::place_of(const KeyMark& key) const {
    return {x_of(key.time), top_of(key.lane + 1) - padding - 2};
}

QPointF TimeLayout::place_of(const MomentMark& moment) const {
    return {x_of(moment.time), box_of(lanes.blocks[moment.block]).top()};
}

QRectF TimeLayout::box_of(const Absence& absence) const {
    constexpr double past_the_window = 2e4;  // pixels
    const double x = std::clamp(x_of(absence.time), 0.0, past_the_window);
    const bool is_before = absence.passage == Passage::entrance;
    return {QPointF(is_before ? std::max(x_of(0), 0.0) : x, top_of(absence.lane) + 1),
            QPointF(is_before ? x : past_the_window, top_of(absence.lane + 1))};
}

QRectF TimeLayout::grip_of(const Absence& absence) const {
    const double left = x_of(absence.time) + (absence.passage == Passage::entrance ? -reach - 1 : 1);
    return {left, top_of(absence.lane) + padding + 1, reach, row - 2};
}

const Block* TimeLayout::block_at(const QPointF& point) const {
    return last_where(lanes.blocks, [&](const Block& block) {
        return box_of(block).adjusted(0, -1, 0, 1).contains(point);
    });
}

const Block* TimeLayout::edge_at(const QPointF& point) const {
    return last_where(lanes.blocks, [&](const Block& block) {
        const QRectF box = box_of(block);
        return block.can_stretch &&
               box.adjusted(std::max(box.width() - reach, box.width() / 2), -1, 2, 1).contains(point);
    });
}

const CueArrow* TimeLayout::cue_at(const QPointF& point) const {
    QPainterPathStroker stroker;
    stroker.setWidth(1.5 * reach);
    return last_where(lanes.cues, [&](const CueArrow& cue) {
        const QPainterPath path = arc_between(place_of(cue.ends[0]), place_of(cue.ends[1]));
        return path.controlPointRect().adjusted(-reach, -reach, reach, reach).contains(point) &&
               stroker.createStroke(path).contains(point);
    });
}

const KeyMark* TimeLayout::key_at(const QPointF& point) const {
    return last_where(lanes.keys, [&](const KeyMark& key) {
        return (place_of(key) - point).manhattanLength() <= reach + 2;
    });
}

const Absence* TimeLayout::grip_at(const QPointF& point) const {
    return last_where(lanes.absences, [&](const Absence& absence) {
        return absence.can_move && grip_of(absence).adjusted(-2, -padding, 2, padding).contains(point);
    });
}

const MomentMark* TimeLayout::moment_at(const Block& block, double x) const {
    const MomentMark* found = nullptr;
    double nearest = reach + 2;
    for (const MomentMark& moment : lanes.moments) {
        const double gap = std::abs(x_of(moment.time) - x);
        if (&lanes.blocks[moment.block] == &block && gap < nearest) nearest = gap, found = &moment;
    }
    return found;
}

std::optional<int> TimeLayout::end_at(const CueArrow& cue, const QPointF& point) const {
    for (const int end : {1, 0}) {
        if (QLineF(place_of(cue.ends[end]), point).length() <= reach) return end;
    }
    return std::nullopt;
}

QPainterPath arc_between(const QPointF& from, const QPointF& to) {
    QPainterPath path(from);
    if (std::abs(to.y() - from.y()) < 1) {
        // Within one row it hops, even from a place to the same.
        const double spread = std::max(0.0, 14 - std::abs(to.x() - from.x()));
        path.cubicTo(from + QPointF(-spread, -19), to + QPointF(spread, -19), to);
    } else {
        const QPointF bow(0, (to.y() - from.y()) / 2);
        path.cubicTo(from + bow, to - bow, to);
    }
    return path;
}

}  // namespace cueline::studio
