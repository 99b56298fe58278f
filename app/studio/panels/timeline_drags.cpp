// What the pointer does on the timeline.
#include <QMouseEvent>
#include <utility>

#include "app/studio/editing/timing.h"
#include "app/studio/panels/time_painting.h"
#include "app/studio/panels/timeline.h"
#include "app/studio/qt_types.h"
#include "app/view/palette.h"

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

/// The start of the take and of each shot attract the playhead, which is otherwise on a whole frame.
double frame_at(const TimeLayout& layout, double x) {
    for (const Block& block : layout.lanes.blocks) {
        if (block.kind == Block::Kind::shot && std::abs(layout.x_of(block.start) - x) < least_drag)
            return block.start;
    }
    return x < layout.x_of(0) + pull_of_an_edge
               ? 0
               : std::round(layout.time_at(x) * Playback::frames_a_second) / Playback::frames_a_second;
}

}  // namespace

void Timeline::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    using enum Drag::Kind;
    const QPointF point = event->position();
    const std::optional<std::size_t> lane = layout_.lane_at(point.y());
    if (point.x() < TimeLayout::header) return document_.select(lane ? layout_.lanes.lanes[*lane].id : "");
    Drag drag{event->modifiers().testFlag(Qt::ShiftModifier) ? loop : scrub, point, point};
    if (lane && drag.kind != loop) {
        const Block* edge = layout_.edge_at(point);
        if ((drag.key = layout_.key_at(point)) != nullptr) {
            drag.kind = key;
        } else if (const CueArrow* cue = layout_.cue_at(point); cue != nullptr && edge == nullptr) {
            return document_.select(cue->id);
        } else if ((drag.block = edge != nullptr ? edge : layout_.block_at(point)) != nullptr) {
            drag.kind = edge != nullptr        ? Drag::Kind::stretch
                        : drag.block->can_move ? Drag::Kind::move
                                               : scrub;
        }
    }
    drag_ = drag;
    if (drag.key != nullptr || drag.block != nullptr)
        document_.select(drag.key != nullptr ? drag.key->id : drag.block->id);
    if (drag.kind == scrub) playback_.seek(frame_at(layout_, point.x()));
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    if (!drag_) {
        viewport()->setCursor(layout_.edge_at(point) != nullptr && layout_.key_at(point) == nullptr
                                  ? Qt::SizeHorCursor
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
    if (event->button() != Qt::LeftButton || !drag_) return;
    const Drag drag = *std::exchange(drag_, std::nullopt);
    if (drag.is_begun && drag.kind >= Drag::Kind::stretch) {
        carry_out(drag);
    } else if (drag.kind == Drag::Kind::loop && !drag.is_begun) {
        playback_.set_loop({});
    } else if (drag.kind >= Drag::Kind::stretch) {
        playback_.seek(drag.key != nullptr ? drag.key->time : frame_at(layout_, drag.from.x()));
    }
    viewport()->update();
}

bool Timeline::is_a_tie(const Drag& drag) const {
    if (!takes_cues(drag.block)) return false;
    const Block* other = layout_.block_at(drag.to);
    const std::optional<std::size_t> lane = layout_.lane_at(drag.to.y());
    return (lane && lane != drag.block->lane) ||
           (takes_cues(other) && other->id != drag.block->id && other->row != drag.block->row);
}

std::array<Timeline::Hold, 2> Timeline::holds_of(const Drag& drag) const {
    const auto hold = [&](const Block* block, double x) -> Hold {
        if (!takes_cues(block)) return {};
        const QRectF box = layout_.box_of(*block);
        const double pull = std::min(pull_on_a_cue, box.width() / 2);
        if (block->kind == Block::Kind::shot || x <= box.left() + pull) return {block, block->start};
        return {block, x >= box.right() - pull ? block->end : layout_.time_at(x)};
    };
    const Block* other = layout_.block_at(drag.to);
    for (const double slack : {pull_of_an_edge, -pull_of_an_edge}) {
        if (!takes_cues(other)) other = layout_.block_at(drag.to + QPointF(2 * slack, 0));
    }
    return {hold(drag.block, drag.from.x()), hold(other, drag.to.x())};
}

double Timeline::shift_of(const Drag& drag) const {
    const bool stretches = drag.kind == Drag::Kind::stretch;
    const double held = drag.key != nullptr ? drag.key->time
                        : stretches         ? drag.block->end
                                            : drag.block->start;
    const double wanted = held + (drag.to.x() - drag.from.x()) / layout_.pixels_a_second;
    double time = wanted;
    double nearest = drag.snaps ? pull_of_an_edge / layout_.pixels_a_second : 0;
    const auto offer = [&](double edge) {
        if (std::abs(edge - wanted) < nearest) nearest = std::abs(edge - wanted), time = edge;
    };
    offer(0);
    offer(playback_.time());
    for (const Block& block : layout_.lanes.blocks) {
        if (drag.block == nullptr || block.lane != drag.block->lane) offer(block.start), offer(block.end);
    }
    return std::max(time, stretches ? drag.block->start + 0.1 : 0) - held;
}

void Timeline::paint_drag(QPainter& painter, const Drag& drag) const {
    if (is_a_tie(drag)) {
        const auto [first, second] = holds_of(drag);
        const auto place_of = [&](const Hold& hold) {
            return layout_.place_of({hold.block->lane, hold.block->row, hold.time});
        };
        const bool is_after =
            second.block != nullptr && first.time == first.block->end && second.time == second.block->start;
        paint_cue(painter, place_of(first), second.block != nullptr ? place_of(second) : drag.to, is_after,
                  QPen(color_of(view::palette::cue), 2, Qt::DashLine));
        const bool cuts = first.block->lane == 0 || (second.block != nullptr && second.block->lane == 0);
        return paint_tag(painter, viewport()->size(), drag.to,
                         second.block == nullptr ? tr("drop on a block")
                         : cuts                  ? tr("cut here")
                         : is_after              ? tr("after")
                                                 : tr("together"));
    }
    const double shift = shift_of(drag);
    const double pixels = shift * layout_.pixels_a_second;
    const bool stretches = drag.kind == Drag::Kind::stretch;
    painter.setPen(QPen(color_of(view::palette::pencil), 1.2, Qt::DashLine));
    painter.setBrush(QColor(255, 196, 31, 70));
    if (drag.key != nullptr) painter.drawEllipse(layout_.place_of(*drag.key) + QPointF(pixels, 0), 5, 5);
    for (const Block& block : layout_.lanes.blocks) {
        if (stretches ? &block == drag.block : drag.block != nullptr && block.id == drag.block->id)
            painter.drawRoundedRect(layout_.box_of(block).adjusted(stretches ? 0 : pixels, 0, pixels, 0), 3.5,
                                    3.5);
    }
    paint_tag(painter, viewport()->size(), drag.to,
              stretches ? tr("lasts %1 s").arg(drag.block->end - drag.block->start + shift, 0, 'f', 2)
                        : (shift < 0 ? tr("%1 s sooner") : tr("%1 s later")).arg(std::abs(shift), 0, 'f', 2));
}

void Timeline::carry_out(const Drag& drag) {
    const Document::State before = shown_;
    const director::Performance& performance = *before.performance;
    std::string id = drag.key != nullptr ? drag.key->id : drag.block->id;
    if (is_a_tie(drag)) {
        const std::array<Hold, 2> holds = holds_of(drag);
        if (holds[1].block == nullptr || holds[1].block->id == id) return;
        const auto change = [&](scene::Scene& scene, const grammar::ParseTree&) {
            id = tie(scene, performance, *holds[0].block, holds[0].time, *holds[1].block, holds[1].time);
        };
        if (document_.edit(tr("Make a cue"), change)) document_.select(id);
        return;
    }
    const double shift = shift_of(drag);
    const bool stretches = drag.kind == Drag::Kind::stretch;
    document_.edit(stretches ? tr("Set a duration") : tr("Change a time"), [&](scene::Scene& scene,
                                                                               const grammar::ParseTree&) {
        stretches ? stretch(scene, performance, *drag.block, shift) : postpone(scene, performance, id, shift);
    });
    const std::optional<double> was = time_of_entry(*before.scene, performance, id);
    const std::optional<double> is = time_of_entry(document_.scene(), document_.performance(), id);
    if (!stretches && was && is && std::abs(*is - *was - shift) > 0.15)
        Q_EMIT document_.noted(
            tr("It starts at %1 s: it is held by what comes before it, or by a cue.").arg(*is, 0, 'f', 2));
}

}  // namespace cueline::studio
