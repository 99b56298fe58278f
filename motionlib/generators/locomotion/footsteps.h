// When and where the feet come down along a trajectory, and how each gets from one print to the next.
#pragma once

#include "motionlib/body/controls.h"
#include "motionlib/generators/locomotion/trajectory.h"

namespace cueline::motionlib {

struct Touchdown {
    double time = 0;
    Side side = left;
    Stride stride;
};

/// The feet alternate. The first two touchdowns are those of the feet that are down at the start, and the
/// journey ends with the last, or before it if it ends in a leap. `first` is the foot that moves first.
std::vector<Touchdown> plan_rhythm(const Body& body, const Journey& journey, const Trajectory& trajectory,
                                   Side first);

/// A place where a foot stays.
struct Footprint {
    Vec3 sole;
    double yaw = 0;
    double lands = 0;  ///< seconds
    double lifts = HUGE_VAL;
    double strike = 0;  ///< the foot's pitch as it lands
    double push = 0;    ///< and as it lifts

    double twist = 0;  ///< radians by which it turns on its ball, while the other foot goes round
    Span twists;

    // Of the swing that arrives here.
    std::size_t touchdown = 0;
    double size = 0;             ///< 1 for a full stride
    Vec3 detour = Vec3::Zero();  ///< in the middle of the swing, to clear the other leg
    double hoist = 0;            ///< metres there, to clear the edges of steps
};

class Footsteps {
public:
    /// `stance` is where each foot is when the body rests at the origin. `landed` is where the foot that
    /// moves second is at the start, if it is not there.
    Footsteps(const Body& body, const Journey& journey, const Trajectory& trajectory,
              std::vector<Touchdown> rhythm, const std::array<LegControls, 2>& stance,
              const std::optional<LegControls>& landed = std::nullopt);

    LegControls foot(Side side, double time) const;
    bool is_down(Side side, double time) const { return time <= print_at(side, time)->lifts; }

    /// The stride's waves at this time, for the left side and for the right, and the height of the hips.
    struct Swing {
        std::array<Stride::Waves, 2> waves;
        double rise = 0;
        double phase = 0;                        ///< of the left side
        std::array<Stride::Recorded, 2> cycles;  ///< of the touchdowns before and after
        Vec3 drift =
            Vec3::Zero();  ///< of the hips from the trajectory, to stay over feet that are fitted to treads
    };
    Swing swing(double time) const;

private:
    std::vector<Footprint>::const_iterator print_at(Side side, double time) const;
    Footprint place(const Trajectory& trajectory, std::size_t touchdown, double centre_time) const;
    /// The print as the foot is on it at that time.
    Footprint twisted(Footprint print, double time = HUGE_VAL) const;
    void twist_other_foot(Side side, const Footprint& print, double lifts);
    void clear_other_foot(Side side, Footprint& print, double widest) const;
    void step_to(Side side, Footprint print, double lifts);
    void clear_risers(const scene::Set& set);

    const Body* body_;
    std::vector<Touchdown> rhythm_;
    std::array<LegControls, 2> stance_;
    std::array<std::vector<Footprint>, 2> prints_;
    std::vector<Vec3> fittings_;  ///< how far each touchdown was moved onto its tread; none on a flat floor
};

}  // namespace cueline::motionlib
