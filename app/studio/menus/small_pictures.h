// The small drawings of the palette and of the sheet of strokes.
#pragma once

#include <QImage>

#include "app/studio/editing/stroke_guide.h"
#include "app/studio/editing/vignette.h"

namespace cueline::studio {

// In pixels that do not depend on the screen.
inline constexpr QSize action_picture_size(88, 76);
inline constexpr QSize stroke_picture_size(150, 84);

// These may be called on any thread.
QImage picture_of(const Vignette& vignette, double pixel_ratio);
QImage picture_of(const GuideEntry& entry, double pixel_ratio);

/// The first few drawings of a sign, side by side.
QImage picture_of(std::span<const scene::Doodle> drawings, double pixel_ratio);

}  // namespace cueline::studio
