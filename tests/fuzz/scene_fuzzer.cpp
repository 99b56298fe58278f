#include "director/load/scene_paths.h"
#include "director/perform.h"
#include "scene/scene_file.h"
#include "scene/takes.h"
#include "tests/fuzz/fuzzing.h"

using namespace cueline;

void try_text(const std::string& text) {
    scene::Scene scene = scene::read_scene(text, "input").scene;
    try {
        const std::string saved = write_scene(scene);
        scene::Scene again = scene::read_scene(saved, "saved").scene;
        if (write_scene(again) != saved) throw std::logic_error("saving it twice changed it");
        // A comment may have had to move.
        for (scene::Scene* each : {&scene, &again})
            each_version(*each, [](scene::Scene& version) { version.comments.clear(); });
        if (again != scene) throw std::logic_error("it was not saved as it was read");
    } catch (const scene::FileError& error) {
        throw std::logic_error(error.what());
    }
    // It reads no other file, and plays no long show, which is slow and no fault.
    bool names_a_file = false;
    director::each_path(scene, [&](const std::string&) { names_a_file = true; });
    if (names_a_file) return;
    scene.duration = std::min(scene.duration.value_or(5), 5.0);
    const director::Performance performance = director::perform(scene);
    ik::Pose pose;
    for (std::size_t actor = 0; actor < scene.actors.size(); ++actor) {
        for (int i = 0; i <= 8; ++i) {
            performance.take.sample(actor, performance.take.duration() * i / 8, pose);
            if (!pose.root.allFinite()) throw std::logic_error("an actor is nowhere");
        }
    }
}
