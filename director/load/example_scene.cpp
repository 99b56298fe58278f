#include "director/load/example_scene.h"

namespace cueline::director {

scene::Scene example_scene(const scene::Action& action) {
    scene::Scene scene{.actors = {{.id = "ada", .name = "Ada"}},
                       .props = action.setting,
                       .directions = {{.id = "example", .text = action.example}}};
    if (action.partner || action.example.find("Bob") != std::string::npos)
        scene.actors.push_back({.id = "bob", .name = "Bob", .at = {0.6, 0, 1.6}, .facing = -160});
    return scene;
}

}  // namespace cueline::director
