// What most gestures share: they come in, do their thing, and go out again.
#pragma once

#include "motionlib/playback/skill.h"
#include "scene/easing.h"

namespace cueline::motionlib {

/// Seconds, at the standard height and an ordinary energy.
struct Envelope {
    double attack = 0;
    double sustain = 0;
    double decay = 0;
};

struct Moment {
    double time = 0;      ///< in the take
    double weight = 0;    ///< 0 at both ends, and 1 through the sustain
    double progress = 0;  ///< through the sustain: below 0 before it, and above 1 after
};

/// `apply(moment, controls)` makes the gesture.
template <class Apply>
Skill enveloped(const Body& body, double energy, Envelope envelope, Apply apply) {
    const double unit = body.tempo / std::sqrt(vigour(energy));
    const double from = envelope.attack * unit;
    const double to = from + envelope.sustain * unit;
    const double end = to + envelope.decay * unit;
    return {.phases = {{from, 0.65, 1.6}, {to - from, 0.55, 2.2}, {end - to, 0.65, 1.6}},
            .moment = [=](double share) { return std::lerp(from, to, share); },
            .bake =
                [=](const Timing& timing, Animation& animation) {
                    const Clock& clock = timing.clock;
                    animation.overlay(clock.start(), clock.end(), [=](double time, Controls& pose) {
                        const double t = clock(time);
                        apply(Moment{time, scene::ease(t, 0, from) * scene::glide(t, end, to),
                                     (t - from) / (to - from)},
                              pose);
                    });
                }};
}

}  // namespace cueline::motionlib
