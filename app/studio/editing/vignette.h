// A telling moment of an action's example, as flat lines from which its picture is drawn.
#pragma once

#include "director/perform.h"

namespace cueline::studio {

/// Metres, with y up.
struct Vignette {
    using Line = std::vector<scene::Vec2>;
    struct Person {
        Line joints;  ///< by motionlib::joint
        bool is_the_actor = false;
        bool has_the_left_nearer = false;
    };
    std::vector<Person> people;                         ///< the farthest first
    std::vector<std::pair<Line, scene::Color>> facets;  ///< of props
    Line trail;                                         ///< of whatever moves most, up to that moment
    Eigen::AlignedBox2d frame;
    std::optional<scene::Face> face;  ///< if that tells more than the body does
};

/// A scene in which Ada does what `as` names. It has the files that this needs, and nothing else of `scene`.
scene::Scene demonstration_of(const scene::Scene& scene, const director::Performance& performance,
                              const std::string& as);

Vignette vignette_of(const director::Performance& demonstration, const std::string& as);

}  // namespace cueline::studio
