#pragma once

#include "director/export/options.h"

namespace cueline::director {

/// The actors, props, set and cameras, as the bytes of a .glb or of a .gltf.
std::string take_as_gltf(const Performance& performance, const ExportOptions& options, bool binary);

}  // namespace cueline::director
