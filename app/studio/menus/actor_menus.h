// The menus on an actor, and on a stroke's label.
#pragma once

#include <QMenu>

#include "app/studio/document.h"
#include "app/studio/editing/picking.h"
#include "app/studio/playback.h"

namespace cueline::studio {

/// It deletes itself once it is closed.
QMenu& new_menu(QWidget& window);

/// Its actor's entrance and exit, clips to play on that figure, and what can be done with the model.
void offer_for_figure(QWidget& window, Document& document, Playback& playback, const ShownFigure& figure,
                      const QPoint& on_screen);

/// The other things that a stroke can be read as. On a cue it switches the mode at once.
void offer_readings(QWidget& window, Document& document, Playback& playback, std::size_t stroke,
                    const QPoint& on_screen);

}  // namespace cueline::studio
