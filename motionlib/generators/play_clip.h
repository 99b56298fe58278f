#pragma once

#include "motionlib/generators/clip.h"
#include "motionlib/playback/skill.h"
#include "scene/clip_use.h"

namespace cueline::motionlib {

/// The built-in posture that is nearest to a pose of the standard body. One who sits on something crouches.
const scene::Posture& posture_of(const Controls& pose);

/// Whether a pose of the standard body needs something to sit on.
bool is_on_a_seat(const Controls& pose);

/// The part of a clip that is played, round and round if need be. It keeps its own pace on every body, so
/// that two dancers stay in time.
class Reel {
public:
    /// It fills `seconds` by going round, if it loops, and otherwise by staying in its last pose.
    Reel(std::shared_ptr<const Clip> clip, const scene::ClipUse& use, std::optional<double> seconds);

    /// Of the standard body, which starts as if from the origin.
    Controls at(double time) const;

    /// Whether the clip was made for the rig that plays it, and the pose that it then has there.
    bool is_own() const { return bool(clip_->own); }
    OwnPose own_at(double time) const;

    /// Radians by which the hips start turned from the way that the actor faces, as a fencer's are.
    double stance() const { return stance_; }

    bool plants_feet() const { return plants_feet_; }
    double once() const { return once_; }
    double length() const { return length_; }
    double blend() const { return blend_; }

    /// Whether it ends much as it starts, or has been told to loop.
    bool loops() const { return loops_; }

private:
    struct Place {
        std::size_t round = 0;
        double within = 0;   ///< seconds
        double closing = 0;  ///< the share of the seam that is closed
    };
    Place place_at(double time) const;
    const Footage& footage() const { return plants_feet_ ? clip_->footage : clip_->unpinned; }

    std::shared_ptr<const Clip> clip_;
    double from_;
    double once_;
    double length_;
    double blend_;
    bool plants_feet_;
    bool loops_;
    double stance_ = 0;
    std::vector<Mark> origins_;  ///< of each time round
    Controls seam_;              ///< from the last pose to the next first
};

struct ClipPlaying {
    Skill skill;
    Mark end;  ///< where it leaves the body, in the reel's last posture
};

/// From `mark`, in the reel's first posture. If that ends standing the body then comes to rest, unless it
/// `holds`. A reel that is under way from its first frame has a run-up, unless it `follows_a_clip`.
ClipPlaying play_clip(const Body& body, const Mark& mark, const Reel& reel, bool holds, bool follows_a_clip);

/// The trunk, head and arms alone, over whatever the legs do. The hands that `grip` keep their shape.
Skill play_upper_body(const Body& body, const Reel& reel, bool holds, std::array<bool, 2> grip);

}  // namespace cueline::motionlib
