#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/model_use.h"

void try_text(const std::string& text) {
    use_model(cueline::motionlib::read_gltf(text, "no folder/input.gltf"));
}
