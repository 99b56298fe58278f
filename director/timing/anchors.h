// Between anchors and seconds. Directions, entrances, shots and keys are all timed here, so that one anchor
// is one time.
#pragma once

#include "director/state/schedule.h"

namespace cueline::director {

/// What anchors are looked up in: a show that is under way, or a finished performance.
struct Timeline {
    const scene::Scene& scene;
    const grammar::ParseTree& tree;

    /// Those that were asked for by that parse node, in order. An interrupted motion is several.
    std::function<std::vector<Step>(std::size_t node)> steps_of;
    std::function<Vec3(ActorId, double time)> hips;

    /// None for a direction that has not been given, or a shot that is not yet cut.
    std::function<std::optional<Span>(std::size_t direction)> direction_span;
    std::function<std::optional<Span>(std::size_t shot)> shot_span;

    /// Whether some of that stroke or direction is yet to be staged.
    std::function<bool(const std::string& id)> is_pending;
};

/// None if it never comes, or is not yet known.
std::optional<double> time_of(const Timeline& timeline, const scene::Moment& moment);
std::optional<double> time_of(const scene::Scene& scene, const Performance& performance,
                              const scene::Moment& moment);

/// As in: the moment "contact" in "s1".
std::string told(const scene::Anchor& anchor);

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
