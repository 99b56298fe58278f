#pragma once

#include "scene/mesh.h"

namespace cueline::motionlib {

/// Makes one vertex of those that are alike in every way. The mesh has no skin and no morphs.
void weld(scene::Mesh& mesh);

}  // namespace cueline::motionlib
