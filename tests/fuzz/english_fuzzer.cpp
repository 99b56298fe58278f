#include "director/perform.h"
#include "grammar/english/listener.h"
#include "scene/scene_file.h"
#include "tests/fuzz/fuzzing.h"

using namespace cueline;

void try_text(const std::string& text) {
    static const scene::Scene house =
        scene::load_scene(CUELINE_SOURCE_DIR "/tests/grammar/house.cueline").scene;
    static const scene::Stage stage = director::cast(house, director::Assets::in_process()).stage;
    static const grammar::Listener fresh(stage);
    // Acting is far slower than listening, so only a share of what is understood is acted.
    if (grammar::Listener(fresh).hear(text).orders.empty() || std::hash<std::string>()(text) % 8 != 0) return;
    scene::Scene scene = house;
    scene.duration = 5;
    scene.directions = {{.id = "d", .text = text}};
    director::perform(scene);
}
