#pragma once

#include <QMenu>

#include "app/studio/viewport.h"

namespace cueline::studio {

/// Cut, Copy, Paste, Duplicate and Select all.
void add_clipboard_commands(QMenu& menu, Document& document, Viewport& viewport);

}  // namespace cueline::studio
