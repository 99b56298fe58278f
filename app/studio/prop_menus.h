#pragma once

#include <QMenu>

#include "app/studio/document.h"

namespace cueline::studio {

/// The built-in kinds of prop.
QMenu* make_palette(QWidget* parent, const std::function<void(const std::string& kind)>& choose);

/// Pops up a menu that sets a prop's state.
void offer_states(QWidget* parent, Document& document, std::size_t prop, const QPoint& on_screen);

}  // namespace cueline::studio
