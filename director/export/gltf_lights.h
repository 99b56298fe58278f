#pragma once

#include "director/export/options.h"
#include "motionlib/formats/gltf_writer.h"

namespace cueline::director {

/// Adds the sun, the lamps and the rooms' ceiling lights under that node. glTF cannot switch a light, so one
/// that is off for a time waits far under the ground. One that is never on is left out.
void add_lights(const Performance& performance, const ExportOptions& options, motionlib::GltfWriter& writer,
                int parent);

}  // namespace cueline::director
