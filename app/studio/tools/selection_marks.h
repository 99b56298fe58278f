#pragma once

#include "app/studio/editing/picking.h"
#include "app/view/shapes.h"

namespace cueline::studio {

/// Outlines in yellow each of those entries that has a place in the view.
void add_selection_marks(view::Shapes& shapes, const Sight& sight, const std::vector<std::string>& ids);

/// A box of pixels, in front of the set.
void add_selection_box(view::Shapes& shapes, const view::Camera& camera, const Eigen::AlignedBox2d& box);

}  // namespace cueline::studio
