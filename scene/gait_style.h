#pragma once

namespace cueline::scene {

/// How a walk differs from the plain one at the same speed. Each is a multiple, but for `elbow`.
struct GaitStyle {
    double cadence = 1;
    double lift = 1;   ///< of the feet
    double track = 1;  ///< between the feet
    double bob = 1;
    double sway = 1;
    double arm_swing = 1;
    double elbow = 0;  ///< radians of further bend

    template <class Recipe>
    friend void add_to(Recipe& recipe, const GaitStyle& it) {
        recipe.add(it.cadence, it.lift, it.track, it.bob, it.sway, it.arm_swing, it.elbow);
    }

    bool operator==(const GaitStyle&) const = default;
};

}  // namespace cueline::scene
