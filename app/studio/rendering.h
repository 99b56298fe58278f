// Videos, pictures and storyboards from the studio. The renderer runs as a program of its own.
#pragma once

#include <QWidget>

#include "app/studio/document.h"

namespace cueline::studio {

enum class Rendering : std::uint8_t { video, storyboard, picture };

/// Asks for a file, and renders the scene as it is into that. A picture is of `time`.
void render_to_a_file(QWidget& window, Document& document, Rendering what, double time);

}  // namespace cueline::studio
