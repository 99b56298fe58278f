#include "app/studio/panels/timeline.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/naming.h"
#include "app/studio/editing/plain_messages.h"
#include "app/studio/editing/timing.h"
#include "app/studio/menus/presence_menu.h"
#include "app/studio/menus/time_menu.h"
#include "app/studio/panels/time_painting.h"
#include "app/studio/qt_types.h"
#include "director/state/vetoes.h"

namespace cueline::studio {
namespace {

constexpr double shortest_span = 6;    // seconds
constexpr double finest_scale = 1500;  // pixels a second

QString plainly(const Document::State& state, const std::string& message) {
    return text_of(in_plain_words(*state.scene, *state.performance, message));
}

QString tip_for(const Document::State& state, const Block& block) {
    QString tip = QObject::tr("<b>%1</b><br>%2 to %3 s")
                      .arg(text_of(block.label).toHtmlEscaped(), QString::number(block.start, 'f', 2),
                           QString::number(block.end, 'f', 2));
    if (!block.reason.empty())
        tip +=
            "<br>" + (block.step->is_inserted() ? QObject::tr("Added because %1") : QObject::tr("Duty: %1"))
                         .arg(plainly(state, block.reason).toHtmlEscaped());
    return tip + (block.problem.empty() ? "" : "<br>" + plainly(state, block.problem).toHtmlEscaped());
}

}  // namespace

Timeline::Timeline(Document& document, Playback& playback) : document_(document), playback_(playback) {
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(80);
    viewport()->setMouseTracking(true);
    connect(&document, &Document::changed, this, &Timeline::rebuild);
    connect(&document, &Document::selection_changed, this, &Timeline::follow_selection);
    connect(&document, &Document::replaced, this, [this] { zoom_ = 1, span_ = 0, rebuild(); });
    connect(&playback, &Playback::moved, this, &Timeline::follow_playhead);
    rebuild();
}

void Timeline::cancel() {
    drag_.reset();
    viewport()->update();
}

void Timeline::rebuild() {
    drag_.reset();
    shown_ = document_.state();
    layout_.set(lanes_of(*shown_.scene, *shown_.performance));
    // The scale stays as it is through small changes, so that blocks do not jump about.
    double duration = shown_.performance->take.duration();
    for (const Absence& absence : layout_.lanes.absences) {
        if (absence.can_move) duration = std::max(duration, absence.time);
    }
    if (duration >= 0.97 * span_ || duration < 0.5 * span_) span_ = std::max(shortest_span, 1.12 * duration);
    fit();
}

void Timeline::fit() {
    const double room = std::max(viewport()->width() - TimeLayout::header - TimeLayout::lead, 50.0);
    layout_.pixels_a_second = zoom_ * room / span_;
    horizontalScrollBar()->setRange(0, int((zoom_ - 1) * room));
    horizontalScrollBar()->setPageStep(int(room));
    verticalScrollBar()->setRange(0, int(TimeLayout::ruler + layout_.tops.back()) - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setSingleStep(int(TimeLayout::row) / 2);
    viewport()->update();
}

void Timeline::follow_selection() {
    viewport()->update();
    const auto block = std::ranges::find(layout_.lanes.blocks, document_.selection(), &Block::id);
    if (block == layout_.lanes.blocks.end() || viewport()->underMouse()) return;
    const QRectF box = layout_.box_of(*block).adjusted(0, -TimeLayout::padding, 0, TimeLayout::padding);
    const double hidden =
        std::min(0.0, box.top() - TimeLayout::ruler) + std::max(0.0, box.bottom() - viewport()->height());
    verticalScrollBar()->setValue(int(layout_.scroll.y() + hidden));
}

void Timeline::follow_playhead() {
    if (playback_.duration() > span_) span_ = playback_.duration(), fit();  // a longer take plays beside it
    const double x = layout_.x_of(playback_.time());
    if (!drag_ && (x < TimeLayout::header || x > viewport()->width()))
        horizontalScrollBar()->setValue(int(playback_.time() * layout_.pixels_a_second) - 40);
    viewport()->update();
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void Timeline::scrollContentsBy(int /*dx*/, int /*dy*/) {
    layout_.scroll = QPointF(horizontalScrollBar()->value(), verticalScrollBar()->value());
    viewport()->update();
}

void Timeline::wheelEvent(QWheelEvent* event) {
    const bool scrolls = verticalScrollBar()->maximum() > 0 && event->position().y() > TimeLayout::ruler;
    if (event->angleDelta().x() != 0 || (scrolls && !event->modifiers().testFlag(Qt::ControlModifier)))
        return QAbstractScrollArea::wheelEvent(event);
    const double fixed = layout_.time_at(event->position().x());
    const double closest = std::max(1.0, zoom_ * finest_scale / layout_.pixels_a_second);
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 1.0, closest);
    fit();
    horizontalScrollBar()->setValue(int(layout_.scroll.x() + layout_.x_of(fixed) - event->position().x()));
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    paint_lanes(painter, viewport()->size(), layout_, document_.all_selected());
    paint_frame(painter, viewport()->size(), layout_, document_.all_selected(), playback_);
    if (drag_ && drag_->is_begun && drag_->kind >= Drag::Kind::time) paint_drag(painter, *drag_);
}

QString Timeline::hint_at(const QPointF& point) const {
    if (point.y() < TimeLayout::ruler)
        return tr(
            "Drag to scrub, with Shift to loop a range, and with Ctrl to insert or remove time. The "
            "wheel zooms.");
    if (const KeyMark* key = layout_.key_at(point))
        return tr("This is %1. Drag it to another time.")
            .arg(text_of(name_of_entry(*shown_.scene, *shown_.performance, key->id)));
    if (const Absence* absence = layout_.grip_at(point))
        return absence->passage == Passage::entrance
                   ? tr("Drag to change when they enter. Right-click to clear it.")
                   : tr("Drag to change when they leave. Right-click to clear it.");
    const CueArrow* cue = layout_.edge_at(point) == nullptr ? layout_.cue_at(point) : nullptr;
    if (cue != nullptr)
        return cue->problem.empty() ? tr("A cue. Click it to change or delete it, or drag one of its ends.")
                                    : plainly(shown_, cue->problem);
    const Block* block = layout_.block_at(point);
    if (block == nullptr)
        return tr("Drag to scrub. Hold Shift and drag to loop a range. The wheel over the ruler zooms.");
    if (!block->problem.empty()) return plainly(shown_, block->problem);
    if (const MomentMark* moment = layout_.moment_at(*block, point.x()))
        return tr("The moment \"%1\". Cuts, keys, directions and cues snap to it.").arg(spoken(moment->name));
    if (block->kind == Block::Kind::shot)
        return tr("Drag to move this cut, or onto a block to start it there.");
    if (block->kind == Block::Kind::inserted) {
        return tr("Added because %1.").arg(plainly(shown_, block->reason)) +
               (veto_for(document_.performance().stage, *block->step) ? tr(" Right-click to forbid it.")
                                                                      : QString());
    }
    if (!block->can_move)
        return tr("The role's duty \"%1\". Draw on the actor, or tell them something, to take over.")
            .arg(text_of(block->reason));
    if (block->kind == Block::Kind::spoken)
        return tr("Drag to move this line, or its right edge to set its length. Double-click to reword it.");
    return block->can_stretch ? tr("Drag to delay it, past another to reorder them, or onto another lane to "
                                   "make a cue. Its right edge sets its duration.")
                              : tr("Drag to delay it, past another to reorder them, or onto another lane to "
                                   "make a cue.");
}

bool Timeline::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) Q_EMIT hint_changed({});
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const Block* block = layout_.block_at(help.pos());
    QToolTip::showText(help.globalPos(), block != nullptr ? tip_for(shown_, *block) : QString(), this);
    return true;
}

void Timeline::offer_for_lane(const QContextMenuEvent& event) {
    const std::optional<std::size_t> lane = layout_.lane_at(event.pos().y());
    const std::optional<std::size_t> actor =
        lane ? find_actor(document_.scene(), layout_.lanes.lanes[*lane].id) : std::nullopt;
    if (!actor) return;
    playback_.pause();
    document_.select(layout_.lanes.lanes[*lane].id);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    add_passages(*menu, document_, *actor, playback_.time());
    menu->popup(event.globalPos());
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
    document_.settle();
    if (event->pos().y() < TimeLayout::ruler) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        add_time_commands(*menu, document_, playback_);
        return menu->popup(event->globalPos());
    }
    const KeyMark* key = layout_.key_at(event->pos());
    const CueArrow* cue = layout_.cue_at(event->pos());
    const Block* block = key == nullptr && cue == nullptr ? layout_.block_at(event->pos()) : nullptr;
    if (event->pos().x() < TimeLayout::header || layout_.grip_at(event->pos()) != nullptr ||
        (key == nullptr && cue == nullptr && (block == nullptr || !block->can_move)))
        return offer_for_lane(*event);
    const std::string id = key != nullptr ? key->id : cue != nullptr ? cue->id : block->id;
    document_.select(id);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (block != nullptr) {
        menu->addAction(tr("Loop this"), [this, range = Playback::Range{block->start, block->end}] {
            playback_.set_loop(range);
            playback_.play_from(range.from);
        });
    }
    if (block != nullptr && block->kind != Block::Kind::inserted) offer_for_direction(*menu, *block);
    if (block == nullptr || block->kind != Block::Kind::inserted) {
        menu->addAction(tr("Delete"), [this, id] { document_.remove({id}); });
    } else if (const std::optional<scene::Veto> veto =
                   veto_for(document_.performance().stage, *block->step)) {
        menu->addAction(tr("Forbid this step"), [this, id, veto] {
            document_.edit(tr("Forbid a step"), [&](scene::Scene& scene, const grammar::ParseTree&) {
                vetoes_of(scene, id)->push_back(*veto);
            });
        });
    }
    menu->popup(event->globalPos());
}

}  // namespace cueline::studio
