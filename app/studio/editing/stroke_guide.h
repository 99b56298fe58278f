// What there is to draw, as the rules that are in force tell it.
#pragma once

#include "grammar/engine/rules.h"
#include "scene/action_library.h"

namespace cueline::studio {

/// One way to draw one thing. Places are as in grammar::Illustration.
struct GuideEntry {
    std::string name;
    grammar::Illustration shown;

    // What else its rule takes or needs, for the picture.
    int ticks = 0;
    bool joins_curves = false;
    std::optional<scene::Vec2> camera;
    std::optional<scene::Vec2> prop;
    std::optional<double> partner;  ///< where along the floor
};

/// Each rule that says how it is `shown`, and for any other action that can be drawn, what its rule takes.
std::vector<GuideEntry> stroke_guide(const grammar::Grammar& grammar, const scene::ActionLibrary& actions);

}  // namespace cueline::studio
