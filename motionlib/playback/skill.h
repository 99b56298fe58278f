// A skill is one motion, planned but not yet timed. It reports how long it would like to take without
// making a pose; once cues have had their say, it is baked into an animation.
#pragma once

#include <functional>
#include <vector>

#include "motionlib/playback/animation.h"
#include "motionlib/playback/clock.h"
#include "motionlib/playback/swerve.h"

namespace cueline::motionlib {

/// Where the actor may stand still, if a phase has more time than its slowest pace can use.
enum class Wait : std::uint8_t { never, before, after };

struct Phase {
    double seconds = 0;
    double shortest = 0.6;  ///< multiples of `seconds`
    double longest = 1.8;
    Wait wait = Wait::after;
    double quickest = 0.4;  ///< the multiple below which no body could do it, whatever is asked

    /// A phase in which nothing moves.
    static Phase still(double seconds, double shortest, double longest) {
        return {seconds, shortest, longest, Wait::after, 0.01};
    }

    /// A phase that physics decides.
    static Phase fixed(double seconds) { return {seconds, 1, 1, Wait::never}; }
};

struct Timing {
    Clock clock;
    double held_until = 0;  ///< for a skill that lingers: when it lets go
    Swerve swerve;          ///< for a journey
};

struct Skill {
    std::vector<Phase> phases;
    /// The natural time at which a share of the drawn curve is passed. If empty, shares are of the whole
    /// time.
    std::function<double(double share)> moment;
    /// Refers to the body that the skill was made for.
    std::function<void(const Timing&, Animation&)> bake;
    double release = 0;  ///< seconds for which it goes on fading after its end

    double length() const {
        double seconds = 0;
        for (const Phase& phase : phases) seconds += phase.seconds;
        return seconds;
    }

    double natural_time_at(double share) const { return moment ? moment(share) : share * length(); }
};

/// Time passes, and nothing moves.
inline Skill idle(double seconds) {
    return {.phases = {Phase::still(seconds, 0.6, 1.8)}, .bake = [](const Timing&, Animation&) {}};
}

/// How far from ordinary a motion of this `energy` (0 to 1) is: 0.6 for gentle, up to 1.4 for violent.
constexpr double vigour(double energy) {
    return 0.6 + 0.8 * energy;
}

inline constexpr double gravity = 9.81;

}  // namespace cueline::motionlib
