#pragma once

#include <QWidget>

#include "motionlib/import/model.h"
#include "scene/scene.h"

namespace cueline::studio {

/// Shows which joint plays each role, and lets the user choose another. Returns the corrections.
std::optional<scene::JointNames> ask_for_joints(QWidget& window, const motionlib::Model& model,
                                                const scene::JointNames& corrections);

}  // namespace cueline::studio
