// From the program's own types to what Qt shows.
#pragma once

#include <QColor>
#include <QString>
#include <string_view>

#include "scene/scene.h"

namespace cueline::studio {

inline QString text_of(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// "walk_backward" as "walk backward".
inline QString spoken(std::string_view name) {
    return text_of(name).replace('_', ' ');
}

inline QColor color_of(scene::Color color) {
    return {color.red, color.green, color.blue};
}

}  // namespace cueline::studio
