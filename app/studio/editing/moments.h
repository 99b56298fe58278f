// The moments that actions name, such as a punch's contact, as things for an edit to take hold of.
#pragma once

#include "director/timing/anchors.h"

namespace cueline::studio {

/// Seconds within which the playhead counts as being at a moment.
inline constexpr double reach_of_a_moment = 0.1;

/// It refers to the performance that it was found in.
struct NamedMoment {
    const director::Step* step = nullptr;
    std::string name;
    double time = 0;

    scene::Anchor anchor() const { return {.of = step->source, .moment = name}; }
};

/// All that an anchor can name: of each stroke and direction, the first that has each name.
std::vector<NamedMoment> moments_of(const director::Performance& performance);

/// The nearest to a time. Of two that are at once, it prefers that actor's.
std::optional<NamedMoment> moment_near(const director::Performance& performance, double time, double within,
                                       std::optional<std::size_t> actor = {});

/// One that is at that time, to the millisecond.
std::optional<NamedMoment> moment_at(const director::Performance& performance, double time,
                                     std::optional<std::size_t> actor = {});

/// The moment that a step is at, or else the place that it has got to.
scene::Anchor anchor_at(const scene::Scene& scene, const director::Performance& performance,
                        const director::Step& step, double time);

/// What the cue pen takes hold of at a place on a motion's ink.
struct InkHold {
    double share = 0;  ///< of the stroke
    std::optional<std::string> moment;
};

/// It is told the cue's other end, if there is one yet.
InkHold hold_on_ink(const director::Performance& performance, const grammar::StrokePoint& point,
                    const std::optional<grammar::StrokePoint>& other);

/// A stroke that an edit has made into another action may have lost moments. What was anchored to those is
/// given the place that they had. Returns whether there was any.
bool release_lost_moments(scene::Scene& scene, const director::Performance& performance,
                          const scene::Scene& old_scene, const director::Performance& old_performance);

}  // namespace cueline::studio
