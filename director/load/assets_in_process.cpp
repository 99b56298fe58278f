// Apart from assets.cpp, so that only a program that calls this links Assimp.
#include "director/load/assets.h"
#include "motionlib/formats/model_file.h"

namespace cueline::director {

Assets& Assets::in_process() {
    static Assets assets(motionlib::read_model);
    return assets;
}

}  // namespace cueline::director
