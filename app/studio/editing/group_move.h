// Moving several entries as one.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Each moves once, by a level `shift`, however many of the others it stands on or is drawn on. A stroke
/// keeps its start on its figure and its end on its target. Any other end of a path moves only if the path is
/// among `ids`.
void move_together(scene::Scene& scene, const director::Performance& performance,
                   const std::vector<std::string>& ids, const scene::Vec3& shift);

}  // namespace cueline::studio
