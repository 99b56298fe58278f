// The terminals, measures and attributes that rules about sketches are written in.
#pragma once

#include "grammar/engine/rules.h"
#include "grammar/site.h"

namespace cueline::grammar {

const Vocabulary& sketch_vocabulary();

/// The terminal that stands for a part: both hands are a "hand". The whole figure is a "body".
std::string terminal_for(std::optional<scene::Part> part);

/// The share of `curve` that a cue's end at `point` takes hold of. `favourite` is the end, 0 or 1, that it
/// takes if both are as near.
double snap(const scene::Curve& curve, const Vec3& point, double favourite);

}  // namespace cueline::grammar
