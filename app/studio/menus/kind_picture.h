// The small picture by which a kind of prop is chosen.
#pragma once

#include <QImage>

#include "scene/kind.h"

namespace cueline::studio {

/// From in front, above and to one side, on nothing. It is `side` pixels each way.
QImage picture_of_kind(const std::shared_ptr<const scene::Kind>& kind, int side);

}  // namespace cueline::studio
