// What the commands print. docs/command-line.md describes the JSON, which programs rely on.
#pragma once

#include <string>

#include "director/perform.h"

namespace cueline::cli {

std::string tree_as_text(const grammar::ParseTree& tree);
std::string tree_as_json(const scene::Scene& scene, const grammar::ParseTree& tree);

std::string plan_as_text(const director::Performance& performance);
std::string plan_as_json(const scene::Scene& scene, const director::Performance& performance);

/// One line.
std::string frame_as_json(const director::Performance& performance, double time, bool with_detail);

}  // namespace cueline::cli
