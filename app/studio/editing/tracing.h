// A walk that was told, made into ink that the pen can reshape.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Whether the direction only has one actor go somewhere, and they do.
bool can_be_traced(const director::Performance& performance, std::size_t direction);

/// Whether it also asks for a shape, such as a circle, or for a way round or past something.
bool tells_a_shape(const director::Performance& performance, std::size_t direction);

/// Puts a stroke along its way in the direction's place. That has its id, so what was anchored to it still
/// is.
void trace(scene::Scene& scene, const director::Performance& performance, std::size_t direction);

}  // namespace cueline::studio
