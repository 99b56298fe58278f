// Videos, pictures and storyboards from the studio. The renderer runs as a program of its own.
#pragma once

#include <QTemporaryDir>
#include <QWidget>

#include "app/studio/document.h"
#include "app/studio/playback.h"

namespace cueline::studio {

enum class Rendering : std::uint8_t { video, storyboard, picture };

/// Asks how, and for a file, and renders the scene as it is into that. A picture is of the playhead's time.
void render_to_a_file(QWidget& window, Document& document, Rendering what, const Playback& playback);

/// Saves the scene there under that name, for the renderer to read, and returns its path. Throws
/// runtime_error.
QString copy_for_the_renderer(scene::Scene scene, const QTemporaryDir& folder,
                              const std::filesystem::path& name);

}  // namespace cueline::studio
