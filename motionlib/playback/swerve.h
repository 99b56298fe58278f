#pragma once

#include <algorithm>
#include <vector>

#include "scene/easing.h"
#include "scene/memo.h"

namespace cueline::motionlib {

/// How a journey departs from its route, to get by somebody.
struct Swerve {
    struct Key {
        double natural = 0;  ///< seconds along the route
        scene::Mark shift;   ///< which is added to the place and to the facing

        friend void add_to(scene::Recipe& recipe, const Key& key) { recipe.add(key.natural, key.shift); }
    };
    std::vector<Key> keys;  ///< in order; the first and the last shift nothing

    scene::Mark at(double natural) const {
        const auto next = std::ranges::upper_bound(keys, natural, {}, &Key::natural);
        if (next == keys.begin() || next == keys.end()) return {};
        const Key& from = *std::prev(next);
        const double share = scene::ramp(natural, from.natural, next->natural);
        return {from.shift.at + share * (next->shift.at - from.shift.at),
                std::lerp(from.shift.facing, next->shift.facing, share)};
    }
};

}  // namespace cueline::motionlib
