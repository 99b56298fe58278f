#include "app/studio/theme.h"

#include <QApplication>
#include <QPalette>
#include <clocale>

#include "app/studio/icons.h"

namespace cueline::studio {

void set_up_application() {
    std::setlocale(LC_NUMERIC, "C");  // Qt has set the user's, in which C libraries misread their own numbers
    QApplication::setApplicationName("Cueline");
    QApplication::setOrganizationName("Cueline");
    QApplication::setApplicationVersion(CUELINE_VERSION);
    QApplication::setDesktopFileName("cueline");
    QApplication::setWindowIcon(QIcon::fromTheme("cueline", icon_of(Glyph::motion)));
    // A fast stroke would otherwise lose points whenever a frame is slow.
    QApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents, false);
    QApplication::setAttribute(Qt::AA_CompressTabletEvents, false);
    QApplication::setStyle("Fusion");
    QPalette palette(QColor(0xf6, 0xf5, 0xf3), QColor(0xfa, 0xf9, 0xf7));
    palette.setColor(QPalette::Highlight, QColor(0xdd, 0xe6, 0xf4));
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, QColor(0x2b, 0x2d, 0x33));
        palette.setColor(QPalette::Disabled, role, QColor(0xa8, 0xa8, 0xac));
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(R"(
        QToolBar { border: none; padding: 3px 6px; spacing: 2px; }
        QToolBar QToolButton { border: none; border-radius: 6px; padding: 5px 4px; }
        QToolBar QToolButton:hover { background: #ecebe8; }
        QToolBar QToolButton:checked { background: #dde6f4; }
        QStatusBar QLabel { padding: 2px 10px 4px; color: #55585f; }
        QDockWidget { color: #77797f; titlebar-close-icon: none; }
        QDockWidget::close-button { border: none; width: 0; }
        QDockWidget::title { padding: 5px 10px; background: #efeeeb; }
        QTreeView::item, QListView::item { padding: 2px 0; }
        QHeaderView::section { background: white; border: none; border-bottom: 1px solid #e4e2de; color: #77797f; padding: 4px; }
    )");
}

}  // namespace cueline::studio
