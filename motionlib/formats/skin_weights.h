// Makes the weights that a file gives into those of a `scene::SkinWeights`.
#pragma once

#include "motionlib/import/model.h"

namespace cueline::motionlib {

/// Keeps the four heaviest.
void offer_weight(scene::SkinWeights& skin, std::size_t bone, float weight);

/// Has the weights of each vertex sum to 1. One that has none goes with the nearest bone, and does not stay
/// behind. The part has at least one bone.
void normalise_weights(Model::Part& part);

}  // namespace cueline::motionlib
