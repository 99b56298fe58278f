#pragma once

#include "grammar/parse_tree.h"

namespace cueline::grammar {

struct Grammar;

/// Reads a drawing by the scene's own rule file, or else the built-in one. Ink that cannot be read becomes a
/// diagnostic and never stops the rest. Throws FileError only for a rule file that is missing or wrong.
ParseTree parse(const scene::Scene& scene, const scene::Stage& stage);

/// By these rules, whatever the scene names.
ParseTree parse(const scene::Scene& scene, const scene::Stage& stage, const Grammar& grammar);

}  // namespace cueline::grammar
