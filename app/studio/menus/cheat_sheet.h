#pragma once

#include <QWidget>

#include "app/studio/document.h"

namespace cueline::studio {

enum class SheetPage : std::uint8_t { strokes, signs, palette };

/// Opens a window that shows all that can be drawn in the document's scene, or brings that to the front.
void show_cheat_sheet(QWidget& window, Document& document, SheetPage page);

}  // namespace cueline::studio
