// What the pointer does on the timeline.
#include <QMouseEvent>
#include <utility>

#include "app/studio/editing/dialogue.h"
#include "app/studio/editing/edits.h"
#include "app/studio/editing/moments.h"
#include "app/studio/editing/retiming.h"
#include "app/studio/editing/timing.h"
#include "app/studio/menus/presence_menu.h"
#include "app/studio/panels/time_painting.h"
#include "app/studio/panels/timeline.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"
#include "scene/limits.h"

namespace cueline::studio {
namespace {

// Pixels.
constexpr double least_drag = 4;
constexpr double pull_of_an_edge = 6;
constexpr double pull_on_a_cue = 28;

/// A block that a cue can hold: one that was asked for, or a shot.
bool takes_cues(const Block* block) {
    return block != nullptr && block->can_move && block->kind != Block::Kind::inserted;
}

/// Moments, and the start of the take and of each shot, attract the playhead, which is otherwise on a whole
/// frame.
double frame_at(const TimeLayout& layout, double x) {
    for (const Block& block : layout.lanes.blocks) {
        if (block.kind == Block::Kind::shot && std::abs(layout.x_of(block.start) - x) < least_drag)
            return block.start;
    }
    for (const MomentMark& moment : layout.lanes.moments) {
        // In a long take, a few pixels would be seconds.
        const double reach = std::min(least_drag, reach_of_a_moment * layout.pixels_a_second);
        if (std::abs(layout.x_of(moment.time) - x) < reach) return moment.time;
    }
    return x < layout.x_of(0) + pull_of_an_edge
               ? 0
               : std::round(layout.time_at(x) * Playback::frames_a_second) / Playback::frames_a_second;
}

}  // namespace

void Timeline::take_hold(Drag& drag) {
    const Block* edge = layout_.edge_at(drag.from);
    // The end of the selected cue wins over the edge of a block, and over other cues that end there.
    const CueArrow* selected = entry_called(layout_.lanes.cues, document_.selection());
    if (selected != nullptr && layout_.end_at(*selected, drag.from)) {
        drag.kind = Drag::Kind::cue_end;
        drag.cue = selected;
        return;
    }
    if ((drag.key = layout_.key_at(drag.from)) != nullptr) {
        drag.kind = Drag::Kind::key;
        document_.select(drag.key->id);
    } else if ((drag.absence = layout_.grip_at(drag.from)) != nullptr) {
        drag.kind = Drag::Kind::passage;
        document_.select(layout_.lanes.lanes[drag.absence->lane].id);
    } else if (edge == nullptr && (drag.cue = layout_.cue_at(drag.from)) != nullptr) {
        drag.kind = Drag::Kind::cue_end;
        document_.select(drag.cue->id);
    } else if ((drag.block = edge != nullptr ? edge : layout_.block_at(drag.from)) != nullptr) {
        drag.kind = edge != nullptr        ? Drag::Kind::stretch
                    : drag.block->can_move ? Drag::Kind::move
                                           : Drag::Kind::scrub;
        if (drag.kind == Drag::Kind::move)
            drag.row = row_with(*shown_.scene, *shown_.performance, *drag.block);
        document_.select(drag.block->id);
    }
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const QPointF point = event->position();
    if (point.y() > TimeLayout::ruler) document_.settle();
    const std::optional<std::size_t> lane = layout_.lane_at(point.y());
    if (point.x() < TimeLayout::header) {
        const std::string id = lane ? layout_.lanes.lanes[*lane].id : "";
        return event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)
                   ? document_.select_also(id)
                   : document_.select(id);
    }
    begin_adding(*event);
    Drag drag{event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Kind::loop : Drag::Kind::scrub, point,
              point};
    if (point.y() < TimeLayout::ruler && event->modifiers() == Qt::ControlModifier)
        drag.kind = Drag::Kind::time;
    if (lane && drag.kind != Drag::Kind::loop) take_hold(drag);
    if (drag.cue != nullptr) {
        const std::optional<int> end = layout_.end_at(*drag.cue, point);
        if (!end) return;
        drag.end = *end;
    }
    drag_ = drag;
    if (drag.kind == Drag::Kind::scrub) playback_.seek(frame_at(layout_, point.x()));
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (!drag_) {
        const bool is_on_an_edge = layout_.edge_at(point) != nullptr || layout_.grip_at(point) != nullptr;
        viewport()->setCursor(is_on_an_edge && layout_.key_at(point) == nullptr ? Qt::SizeHorCursor
                                                                                : Qt::ArrowCursor);
        Q_EMIT hint_changed(hint_at(point));
        return;
    }
    drag_->to = point;
    drag_->snaps = !event->modifiers().testFlag(Qt::ControlModifier);
    drag_->is_begun |= (point - drag_->from).manhattanLength() >= least_drag;
    if (drag_->kind == Drag::Kind::scrub) playback_.seek(frame_at(layout_, point.x()));
    if (drag_->kind == Drag::Kind::loop && drag_->is_begun) {
        playback_.set_loop({{std::max(0.0, layout_.time_at(std::min(point.x(), drag_->from.x()))),
                             layout_.time_at(std::max(point.x(), drag_->from.x()))}});
    }
    viewport()->update();
}

void Timeline::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || finish_adding(*event) || !drag_) return;
    const Drag drag = *std::exchange(drag_, std::nullopt);
    if (drag.is_begun && drag.kind >= Drag::Kind::time) {
        carry_out(drag);
    } else if (drag.kind == Drag::Kind::loop && !drag.is_begun) {
        playback_.set_loop({});
    } else if (drag.kind >= Drag::Kind::stretch && drag.cue == nullptr) {
        playback_.seek(drag.key != nullptr       ? drag.key->time
                       : drag.absence != nullptr ? drag.absence->time
                                                 : frame_at(layout_, drag.from.x()));
    }
    viewport()->update();
}

bool Timeline::is_a_tie(const Drag& drag) const {
    if (drag.kind == Drag::Kind::cue_end) return true;
    if (!takes_cues(drag.block)) return false;
    const Block* other = layout_.block_at(drag.to);
    const std::optional<std::size_t> lane = layout_.lane_at(drag.to.y());
    return (lane && lane != drag.block->lane) ||
           (takes_cues(other) && other->id != drag.block->id && other->row != drag.block->row);
}

Timeline::Hold Timeline::hold_in(const Block* block, double x, bool snaps) const {
    if (!takes_cues(block)) return {};
    const QRectF box = layout_.box_of(*block);
    if (block->kind == Block::Kind::shot) return {block, block->start};
    const MomentMark* moment = snaps ? layout_.moment_at(*block, x) : nullptr;
    if (moment != nullptr &&
        std::abs(layout_.x_of(moment->time) - x) < std::min(x - box.left(), box.right() - x))
        return {block, moment->time, moment};
    const double pull = std::min(pull_on_a_cue, box.width() / 2);
    if (x <= box.left() + pull) return {block, block->start};
    return {block, x >= box.right() - pull ? block->end : layout_.time_at(x)};
}

std::array<Timeline::Hold, 2> Timeline::holds_of(const Drag& drag) const {
    const Block* other = layout_.block_at(drag.to);
    for (const double slack : {pull_of_an_edge, -pull_of_an_edge}) {
        if (!takes_cues(other)) other = layout_.block_at(drag.to + QPointF(2 * slack, 0));
    }
    if (drag.cue != nullptr && other != nullptr && other->kind == Block::Kind::shot) other = nullptr;
    return {hold_in(drag.block, drag.from.x(), drag.snaps), hold_in(other, drag.to.x(), drag.snaps)};
}

bool Timeline::can_take(const Drag& drag, const MomentMark& moment) const {
    const std::size_t lane = layout_.lanes.blocks[moment.block].lane;
    if (drag.absence != nullptr) return drag.absence->passage == Passage::exit || drag.absence->lane != lane;
    if (drag.key != nullptr || drag.block->kind == Block::Kind::shot) return true;
    // A direction is given as its first block starts, and would interrupt its own actor's moment.
    return drag.kind == Drag::Kind::move && drag.block->lane != lane &&
           find_entry(shown_.scene->directions, drag.block->id) &&
           time_of_entry(*shown_.scene, *shown_.performance, drag.block->id) == drag.block->start;
}

Timeline::Shift Timeline::shift_of(const Drag& drag) const {
    constexpr double shortest = 0.1;  // seconds
    const bool stretches = drag.kind == Drag::Kind::stretch;
    const double held = drag.key != nullptr       ? drag.key->time
                        : drag.absence != nullptr ? drag.absence->time
                        : stretches               ? drag.block->end
                                                  : drag.block->start;
    const double wanted = held + (drag.to.x() - drag.from.x()) / layout_.pixels_a_second;
    double time = wanted;
    const double pull = drag.snaps ? pull_of_an_edge / layout_.pixels_a_second : 0;
    double nearest = pull;
    const auto offer = [&](double edge) {
        if (std::abs(edge - wanted) < nearest) nearest = std::abs(edge - wanted), time = edge;
    };
    offer(0);
    offer(playback_.time());
    for (const Block& block : layout_.lanes.blocks) {
        // An actor's first block moves with their entrance.
        const bool is_own = drag.absence != nullptr ? drag.absence->passage == Passage::entrance &&
                                                          block.lane == drag.absence->lane
                                                    : drag.block != nullptr && block.lane == drag.block->lane;
        if (!is_own) offer(block.start), offer(block.end);
    }
    // A moment wins over a playhead or an edge that is beside it.
    const MomentMark* moment = nullptr;
    nearest = pull;
    for (const MomentMark& each : layout_.lanes.moments) {
        if (std::abs(each.time - wanted) < nearest && can_take(drag, each)) offer(each.time), moment = &each;
    }
    double least = stretches ? drag.block->start + shortest : 0;
    double greatest = scene::limits::seconds;
    if (drag.absence != nullptr) {
        const director::Presence& presence = shown_.performance->take.presence(drag.absence->lane - 1);
        if (drag.absence->passage == Passage::exit) least = presence.enters + shortest;
        if (drag.absence->passage == Passage::entrance)
            greatest = std::min(greatest, presence.leaves - shortest);
    }
    const double allowed = std::max(least, std::min(time, greatest));
    return {allowed - held, allowed == time ? moment : nullptr};
}

void Timeline::paint_tie(QPainter& painter, const Drag& drag) const {
    const auto [first, second] = holds_of(drag);
    const auto place_of = [&](const Hold& hold) {
        return hold.block != nullptr ? layout_.place_of({hold.block->lane, hold.block->row, hold.time})
                                     : drag.to;
    };
    const bool is_after = drag.cue != nullptr ? drag.cue->is_after
                                              : second.block != nullptr && first.time == first.block->end &&
                                                    second.time == second.block->start;
    std::array ends{drag.cue != nullptr ? layout_.place_of(drag.cue->ends[1 - drag.end]) : place_of(first),
                    place_of(second)};
    if (drag.cue != nullptr && drag.end == 0) std::swap(ends[0], ends[1]);
    paint_cue(painter, ends[0], ends[1], is_after, QPen(color_of(view::palette::cue), 2, Qt::DashLine));
    const auto is_a_cut = [](const Hold& hold) { return hold.block != nullptr && hold.block->lane == 0; };
    QString tag = second.block == nullptr               ? tr("drop on a block")
                  : is_a_cut(first) || is_a_cut(second) ? tr("cut here")
                  : is_after                            ? tr("after")
                                                        : tr("together");
    for (const MomentMark* moment : {first.moment, second.moment}) {
        if (moment != nullptr && second.block != nullptr) tag += " · " + spoken(moment->name);
    }
    paint_tag(painter, viewport()->size(), drag.to, tag);
}

void Timeline::paint_drag(QPainter& painter, const Drag& drag) const {
    if (drag.kind == Drag::Kind::time) return paint_time_change(painter, drag);
    if (const std::optional<std::size_t> place = landing_of(drag))
        return paint_landing(painter, drag, *place);
    if (is_a_tie(drag)) return paint_tie(painter, drag);
    const auto [shift, moment] = shift_of(drag);
    const double pixels = shift * layout_.pixels_a_second;
    const bool stretches = drag.kind == Drag::Kind::stretch;
    painter.setPen(QPen(color_of(view::palette::pencil), 1.2, Qt::DashLine));
    painter.setBrush(QColor(255, 196, 31, 70));
    if (moment != nullptr) {
        const double x = layout_.x_of(moment->time);
        painter.drawLine(QPointF(x, TimeLayout::ruler), QPointF(x, viewport()->height()));
    }
    if (drag.key != nullptr) painter.drawEllipse(layout_.place_of(*drag.key) + QPointF(pixels, 0), 5, 5);
    if (drag.absence != nullptr) painter.drawRect(layout_.grip_of(*drag.absence).translated(pixels, 0));
    for (const Block& block : layout_.lanes.blocks) {
        // The lines before it in a block of dialogue stay.
        const bool goes_along = drag.block != nullptr && block.id == drag.block->id &&
                                (block.kind != Block::Kind::spoken || block.start >= drag.block->start);
        if (stretches ? &block == drag.block : goes_along)
            painter.drawRoundedRect(layout_.box_of(block).adjusted(stretches ? 0 : pixels, 0, pixels, 0), 3.5,
                                    3.5);
    }
    paint_tag(painter, viewport()->size(), drag.to,
              moment != nullptr
                  ? tr("at %1 of %2")
                        .arg(spoken(moment->name), spoken(layout_.lanes.blocks[moment->block].step->action))
              : stretches
                  ? tr("lasts %1 s").arg(drag.block->end - drag.block->start + shift, 0, 'f', 2)
                  : (shift < 0 ? tr("%1 s sooner") : tr("%1 s later")).arg(std::abs(shift), 0, 'f', 2));
}

void Timeline::carry_out_tie(const Drag& drag) {
    const Document::State before = shown_;
    const director::Performance& performance = *before.performance;
    const std::array<Hold, 2> holds = holds_of(drag);
    std::string id = drag.cue != nullptr ? drag.cue->id : drag.block->id;
    if (holds[1].block == nullptr || holds[1].block->id == id) return;
    if (drag.cue != nullptr) {
        document_.edit(tr("Move a cue"), [&](scene::Scene& scene, const grammar::ParseTree&) {
            move_cue_end(scene, performance, id, drag.end, *holds[1].block, holds[1].time);
        });
        return;
    }
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        id = tie(scene, performance, *holds[0].block, holds[0].time, *holds[1].block, holds[1].time);
    };
    if (document_.edit(tr("Make a cue"), change)) document_.select(id);
}

void Timeline::carry_out(const Drag& drag) {
    if (drag.kind == Drag::Kind::time) return carry_out_time_change(drag);
    if (const std::optional<std::size_t> place = landing_of(drag)) return carry_out_landing(drag, *place);
    if (is_a_tie(drag)) return carry_out_tie(drag);
    const double shift = shift_of(drag).seconds;
    if (const Absence* absence = drag.absence)
        return set_passage(document_, absence->lane - 1, absence->passage, absence->time + shift);
    const Document::State before = shown_;
    const director::Performance& performance = *before.performance;
    std::string id = drag.key != nullptr ? drag.key->id : drag.block->id;
    const Block block = drag.block != nullptr ? *drag.block : Block();
    const bool stretches = drag.kind == Drag::Kind::stretch;
    const Rehearse rehearse = rehearsal_with(document_.assets());
    std::optional<double> was = time_of_entry(*before.scene, performance, id);
    const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
        if (drag.key != nullptr) return postpone(scene, performance, id, shift);
        change_alone(
            scene, performance, block, rehearse, [&](const director::Performance& now, const Block& alone) {
                id = alone.id;
                was = time_of_entry(scene, now, id);
                stretches ? stretch(scene, now, alone, shift) : slide(scene, now, id, shift, rehearse);
            });
    };
    if (document_.edit(stretches ? tr("Set a duration") : tr("Change a time"), change)) document_.select(id);
    const std::optional<double> is = time_of_entry(document_.scene(), document_.performance(), id);
    if (!stretches && was && is && std::abs(*is - *was - shift) > 0.15)
        Q_EMIT document_.noted(
            tr("It starts at %1 s: it is held by what comes before it, or by a cue.").arg(*is, 0, 'f', 2));
}

}  // namespace cueline::studio
