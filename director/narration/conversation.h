// Giving a scene one more direction, as the terminal and the studio both do.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// Adds it under a free id.
void add_direction(scene::Scene& scene, scene::Direction direction);

/// What the actors make of the scene's last direction.
struct Response {
    std::vector<std::string> lines;     ///< each as "Ada: I am in the hall."
    std::vector<std::string> troubles;  ///< messages of diagnostics
    bool is_followed = false;           ///< at least in part; if not, the scene is better without it
    bool is_in_part = false;            ///< some of its words were passed over
    bool has_failed = false;            ///< it was understood, and part of it cannot be done
};

Response response_to_the_last(const scene::Scene& scene, const Performance& performance);

}  // namespace cueline::director
