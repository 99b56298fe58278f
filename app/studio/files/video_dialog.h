#pragma once

#include <QWidget>

#include "app/studio/document.h"
#include "app/studio/playback.h"

class QComboBox;

namespace cueline::studio {

/// What the renderer is to be told besides the scene and the output.
struct RenderChoices {
    QStringList later_scenes;
    QStringList options;
    std::optional<bool> sound_effects;  ///< in place of the scene's own
};

/// It offers what was chosen last time, and the loop as the range. None if it is called off.
std::optional<RenderChoices> ask_how_to_render(QWidget& window, const Document& document,
                                               const std::optional<Playback::Range>& loop);

/// Colour or pencil. The choice is remembered, and holds for all that is rendered.
QComboBox* new_style_chooser();
QString chosen_style();

}  // namespace cueline::studio
