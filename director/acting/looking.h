// Turns fixations into motion. The eyes go first, then the head, and then the trunk.
#pragma once

#include "director/acting/attention.h"

namespace cueline::director {

class Looking {
public:
    Looking(const Company& company, const Player& player, std::vector<Fixation> fixations);

    std::span<const Fixation> fixations() const { return fixations_; }

    void apply(double time, motionlib::Controls& pose) const;

    /// Aims the eyes, blinks, and raises the brows at a surprise. `face` has the mood already.
    void apply(double time, const ik::Frame& eyes, scene::Face& face) const;

private:
    void plan_blinks(const Company& company);
    double blink_at(double time) const;

    /// From the last that started at least so many seconds ago, up to the last that has started.
    std::span<const Fixation> recent(double time, double seconds) const;

    const Player& player_;
    double horizon_;
    std::vector<Fixation> fixations_;
    std::vector<Span> blinks_;
};

}  // namespace cueline::director
