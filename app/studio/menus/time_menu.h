// The commands that insert and remove time across the scene.
#pragma once

#include <QMenu>

#include "app/studio/document.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// Inserts that many seconds at `time`. If they are negative, it removes that many from `time` on. Says what
/// came of it.
void change_time(Document& document, double time, double seconds);

/// They work on the loop's range if there is one, and otherwise on a second at the playhead.
void add_time_commands(QMenu& menu, Document& document, Playback& playback);

}  // namespace cueline::studio
