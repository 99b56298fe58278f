#include "motionlib/generators/passage.h"
#include "motionlib/generators/travel.h"
#include "motionlib/pose/postures.h"

namespace cueline::motionlib {

Skill halt(const Body& body, const Vec3& velocity, const Mark& mark) {
    const double seconds = 0.65 * body.tempo;
    return {.phases = {Phase::fixed(seconds)},
            .bake = [=, &body](const Timing& timing, Animation& animation) {
                const Clock& clock = timing.clock;
                BaseLayer& base = animation.base();
                const Passage out(body, base.arriving(clock.start()), velocity, placed(resting(body), mark),
                                  Vec3::Zero(), seconds);
                base.play(clock.start(), [=](double time) { return out.at(clock(time) / seconds); });
                base.rest(clock.end(), mark);
            }};
}

}  // namespace cueline::motionlib
