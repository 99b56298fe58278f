#pragma once

#include <QMenu>

#include "app/studio/document.h"

namespace cueline::studio {

/// The built-in kinds of prop.
QMenu* make_palette(QWidget* parent, const std::function<void(const std::string& kind)>& choose);

/// Pops up a menu that sets a prop's state, or keys it at that time.
void offer_for_prop(QWidget* parent, Document& document, std::size_t prop, double time,
                    const QPoint& on_screen);

}  // namespace cueline::studio
