#include "director/load/casting.h"
#include "grammar/parse.h"
#include "grammar/sketch_grammar.h"
#include "scene/scene_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace cueline;

void try_text(const std::string& text) {
    static const scene::Scene scene = scene::load_scene(CUELINE_SOURCE_DIR "/examples/meet.cueline").scene;
    static const scene::Stage stage = director::cast(scene, director::Assets::in_process()).stage;
    grammar::parse(scene, stage, grammar::sketch_grammar(text, "input", *stage.actions));
}
