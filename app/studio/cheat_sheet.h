#pragma once

#include <QWidget>

namespace cueline::studio {

/// Opens a window that shows each stroke beside what it means, or brings that to the front.
void show_cheat_sheet(QWidget& window);

}  // namespace cueline::studio
