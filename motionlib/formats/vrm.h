#pragma once

#include <map>
#include <string>

namespace cueline::motionlib {

/// The map from roles to names of nodes that a VRM file carries, in version 0 or 1. Empty for any other file.
std::map<std::string, std::string> vrm_roles(std::string_view glb);

}  // namespace cueline::motionlib
