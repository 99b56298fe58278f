// When each actor is in which mood, and what that does to their pose and their face.
#pragma once

#include "director/acting/company.h"

namespace cueline::director {

/// From the moods that they start in, the steps that set others, and the steps that are done in one.
std::vector<std::vector<MoodSpan>> moods_of(const Setup& setup, const Performance& performance);

class Demeanour {
public:
    Demeanour(const Company& company, const Player& player);

    void bend_trunk(double time, motionlib::Controls& pose) const;

    /// It comes after the gaze, so that a hung head still turns to look.
    void tilt_head(double time, motionlib::Controls& pose) const;
    void hold_arms(double time, motionlib::Controls& pose) const;
    scene::Face face_at(double time) const;

private:
    /// `visit(mood, share, fresh)`, for the one or two that there are at that time. `fresh` falls from 1 as
    /// it settles.
    template <class Visit>
    void each_mood(double time, double fade, Visit visit) const;

    /// From -1 to 1, and never quite the same twice. Each `channel` has a sway of its own.
    double sway_at(const scene::Mood& mood, double time, int channel) const;

    const Player& player_;
    double phase_;
    std::map<const scene::Mood*, std::array<motionlib::ArmControls, 2>> arms_;
};

}  // namespace cueline::director
