// Shift- and Ctrl-clicks on the timeline. Either key also changes a drag, so a click is told only on release.
#include <QMouseEvent>
#include <utility>

#include "app/studio/panels/timeline.h"
#include "app/studio/tools/tool.h"

namespace cueline::studio {

void Timeline::begin_adding(const QMouseEvent& press) {
    adding_.reset();
    if (!press.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)) return;
    const QPointF point = press.position();
    const KeyMark* key = layout_.key_at(point);
    const CueArrow* cue = layout_.cue_at(point);
    const Block* block = layout_.block_at(point);
    const std::string id = key != nullptr     ? key->id
                           : cue != nullptr   ? cue->id
                           : block != nullptr ? block->id
                                              : "";
    if (!id.empty()) adding_ = Adding{id, point, document_.all_selected()};
}

bool Timeline::finish_adding(const QMouseEvent& release) {
    const std::optional<Adding> adding = std::exchange(adding_, std::nullopt);
    if (!adding || (release.position() - adding->from).manhattanLength() >= click_radius) return false;
    cancel();
    document_.select_several(adding->selected);
    document_.select_also(adding->id);
    return true;
}

}  // namespace cueline::studio
