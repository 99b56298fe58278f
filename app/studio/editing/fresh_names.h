// Ids, names and colours for the entries of a copy, which none of the scene's has.
#pragma once

#include "scene/scene.h"

namespace cueline::studio {

/// What is free is kept, and the rest is numbered: a second Ada is "Ada 2". The copy's directions get the new
/// names. Returns the new id for each old one, and leaves the references between the entries as they are.
std::map<std::string, std::string> name_afresh(scene::Scene& copy, const scene::Scene& scene);

}  // namespace cueline::studio
