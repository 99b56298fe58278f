#include "app/render/typesetter.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <clocale>

namespace cueline::render {

Typesetter::Typesetter() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("QT_SCALE_FACTOR");
    QLoggingCategory::setFilterRules("*.warning=false");  // of a desktop that it has no use for
    application_ = std::make_unique<QGuiApplication>(count_, &arguments_);
    std::setlocale(LC_NUMERIC, "C");  // which Qt has just changed, and by which shaders are written
}

Typesetter::~Typesetter() = default;

}  // namespace cueline::render
