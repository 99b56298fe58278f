// Entrances and exits, as commands.
#pragma once

#include <QMenu>

#include "app/studio/document.h"
#include "app/studio/editing/presence.h"

namespace cueline::studio {

/// One edit, which anchors it to what is happening at that time. It goes by the clock if there is nothing, or
/// if that itself waits for the actor.
void set_passage(Document& document, std::size_t actor, Passage passage, double time);

/// To have the actor enter or leave at the playhead, and to clear either.
void add_passages(QMenu& menu, Document& document, std::size_t actor, double playhead);

}  // namespace cueline::studio
