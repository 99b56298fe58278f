// Between anchors and seconds, once the action has its times.
#pragma once

#include "director/performance.h"

namespace cueline::director {

/// None if it never comes.
std::optional<double> time_of(const scene::Scene& scene, const Performance& performance,
                              const scene::Moment& moment);

/// The id of the stroke or direction that a step serves, whether it was asked for or inserted. None for a
/// role's.
std::optional<std::string> served_by(const Performance& performance, const Step& step);

/// The place in its stroke or direction that a step which was asked for has got to at that time.
scene::Anchor anchor_in(const scene::Scene& scene, const Performance& performance, const Step& step,
                        double time);

/// A time in terms of the action: a place in what is under way, or else so long after what has last ended. It
/// looks at one actor's steps, or at everybody's.
struct Hold {
    scene::Moment moment;
    double delay = 0;
};
Hold hold_on_the_action(const scene::Scene& scene, const Performance& performance, double time,
                        std::optional<std::size_t> actor = {});

}  // namespace cueline::director
