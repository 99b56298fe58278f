// What is offered over a head: the palette, and on a sign's label, teaching.
#pragma once

#include <QMenu>

#include "app/studio/document.h"
#include "app/studio/editing/overhead.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// Opens the palette, and has the figure do what is chosen from it.
void offer_actions(QWidget& window, Document& document, Playback& playback, const OverheadPick& where,
                   const QPoint& on_screen);

/// For a stroke that is over a head, read or not.
void offer_for_sign(QWidget& window, Document& document, Playback& playback, std::size_t stroke,
                    const QPoint& on_screen);

/// Strokes that were read by it keep their actions.
void forget_taught_sign(Document& document, const std::string& id);

/// "clip:Dance" as "Dance", and "high_five" as "high five".
QString meaning_of(const std::string& as);

}  // namespace cueline::studio
