// A prop as a piece of the catalogue. Its kind says what can be done with it, and the piece where.
#pragma once

#include "director/load/casting.h"

namespace cueline::director::furniture {

/// Gives the prop the look, size, name and credit of the piece that `entry` names, and a copy of its kind
/// that is measured on that. Returns what the look depends on. If there is no such piece it says so, leaves
/// the kind's own shape to stand in, and returns nothing.
std::string furnish(scene::StagedProp& prop, const scene::Prop& entry, Assets& assets,
                    const FileTrouble& trouble);

}  // namespace cueline::director::furniture
