// Which joints carry each place on a person. Every garment asks the same question, so none slides over
// another.
#pragma once

#include "motionlib/people/form.h"

namespace cueline::motionlib {

enum class Hang : std::uint8_t {
    close,  ///< skin, and what lies on it
    skirt,  ///< from the hips, over both thighs
    hair,   ///< from the head, down onto the back
};

scene::SkinWeights weights_at(const Form& form, const Vec3& place, Hang hang);

/// For the same place on the other side.
scene::SkinWeights mirrored(scene::SkinWeights weights);

}  // namespace cueline::motionlib
