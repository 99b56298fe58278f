// The type that pictures and pages are set in. All of it needs a QGuiApplication.
#pragma once

#include <QFont>
#include <optional>

#include "scene/diagnostic.h"

namespace cueline::lettering {

/// Its size is in the painter's units. A letter that it lacks is taken from whichever font has it.
QFont font_of(int size, bool bold = false, bool italic = false);

/// A warning that names the letters of the text which no font has, if there are any.
std::optional<scene::Diagnostic> missing_letters(const QString& text);

}  // namespace cueline::lettering
