#include "app/studio/panels/timeline.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>
#include <QToolTip>
#include <QWheelEvent>
#include <utility>

#include "app/studio/editing/edits.h"
#include "app/studio/editing/timing.h"
#include "app/studio/panels/time_painting.h"
#include "app/studio/qt_types.h"
#include "director/state/vetoes.h"

namespace cueline::studio {
namespace {

constexpr double shortest_span = 6;    // seconds
constexpr double finest_scale = 1500;  // pixels a second

QString tip_for(const Block& block) {
    QString tip = QObject::tr("<b>%1</b><br>%2 to %3 s")
                      .arg(text_of(block.label).toHtmlEscaped(), QString::number(block.start, 'f', 2),
                           QString::number(block.end, 'f', 2));
    if (!block.reason.empty())
        tip +=
            "<br>" + (block.step->is_inserted() ? QObject::tr("Added because %1") : QObject::tr("Duty: %1"))
                         .arg(text_of(block.reason).toHtmlEscaped());
    return tip + (block.problem.empty() ? "" : "<br>" + text_of(block.problem).toHtmlEscaped());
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
    const double duration = shown_.performance->take.duration();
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
    paint_lanes(painter, viewport()->size(), layout_, document_.selection());
    paint_frame(painter, viewport()->size(), layout_, document_.selection(), playback_);
    if (drag_ && drag_->is_begun && drag_->kind >= Drag::Kind::stretch) paint_drag(painter, *drag_);
}

QString Timeline::hint_at(const QPointF& point) const {
    if (const KeyMark* key = layout_.key_at(point))
        return tr("A key on the %1. Drag it to another time.").arg(text_of(key->label));
    const CueArrow* cue = layout_.edge_at(point) == nullptr ? layout_.cue_at(point) : nullptr;
    if (cue != nullptr)
        return cue->problem.empty() ? tr("A cue. Click it to change or delete it.") : text_of(cue->problem);
    const Block* block = layout_.block_at(point);
    if (block == nullptr)
        return tr("Drag to scrub. Hold Shift and drag to loop a range. The wheel over the ruler zooms.");
    if (!block->problem.empty()) return text_of(block->problem);
    if (block->kind == Block::Kind::shot)
        return tr("Drag to move this cut, or onto a block to start it there.");
    if (block->kind == Block::Kind::inserted) {
        return tr("Added because %1.").arg(text_of(block->reason)) +
               (veto_for(document_.performance().stage, *block->step) ? tr(" Right-click to forbid it.")
                                                                      : QString());
    }
    if (!block->can_move)
        return tr("The role's duty \"%1\". Draw on the actor, or tell them something, to take over.")
            .arg(text_of(block->reason));
    return block->can_stretch ? tr("Drag to delay it, its right edge to set its duration, or onto another "
                                   "lane to make a cue.")
                              : tr("Drag to delay it, or onto another lane to make a cue.");
}

bool Timeline::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) Q_EMIT hint_changed({});
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const Block* block = layout_.block_at(help.pos());
    QToolTip::showText(help.globalPos(), block != nullptr ? tip_for(*block) : QString(), this);
    return true;
}

void Timeline::contextMenuEvent(QContextMenuEvent* event) {
    const KeyMark* key = layout_.key_at(event->pos());
    const CueArrow* cue = layout_.cue_at(event->pos());
    const Block* block = key == nullptr && cue == nullptr ? layout_.block_at(event->pos()) : nullptr;
    if (key == nullptr && cue == nullptr && (block == nullptr || !block->can_move)) return;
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
