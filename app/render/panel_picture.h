// The picture of one panel, and the arrows that are drawn on it.
#pragma once

#include "app/render/pencil.h"
#include "app/render/reel.h"
#include "director/board/beats.h"

namespace cueline::render {

/// With no camera to say otherwise, it closes in on those who act in it.
view::Exposure exposure_of(const Reel& reel, const director::Beat& beat, const Size& size);

/// Of those who move, and of the camera. `frame` is where the picture that `camera` took has been drawn.
void draw_arrows(QPainter& painter, const QRectF& frame, const director::Performance& performance,
                 const director::Beat& beat, const view::Camera& camera);

}  // namespace cueline::render
