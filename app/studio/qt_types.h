// From the program's own types to what Qt shows.
#pragma once

#include <QColor>
#include <QString>
#include <string_view>

#include "scene/scene.h"
#include "scene/text.h"

namespace cueline::studio {

inline QString text_of(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

inline QString text_of(const std::same_as<std::filesystem::path> auto& path) {
    return QString::fromStdU16String(path.u16string());
}

inline std::filesystem::path path_of(const QString& text) {
    return text.toStdU16String();
}

/// "walk_backward" as "walk backward".
inline QString spoken(std::string_view name) {
    return text_of(scene::spoken(name));
}

inline QColor color_of(scene::Color color) {
    return {color.red, color.green, color.blue};
}

}  // namespace cueline::studio
