#pragma once

#include "director/load/sound.h"
#include "scene/files.h"

namespace cueline::director {

/// With 16 bits a sample. Throws FileError.
void write_wav(const Sound& sound, const scene::PendingFile& file);

}  // namespace cueline::director
