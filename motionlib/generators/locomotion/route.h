// Where a body is and how it faces along a run of paths, at the natural pace of their gaits.
#pragma once

#include <vector>

#include "motionlib/generators/locomotion/gait.h"
#include "scene/set.h"

namespace cueline::motionlib {

/// A path in one gait.
struct Lap {
    scene::Curve curve;
    Gait gait = Gait::walk;
    double stance = 0;  ///< radians from the way that it goes to the way that the actor faces
    double speed = 1;   ///< a multiple of the gait's own
    double energy = 0.5;
    double sight = 0.2;                  ///< metres ahead along the path of the point that the body faces
    std::shared_ptr<const Cycle> cycle;  ///< a clip's stride, in place of the gait's
    std::optional<Vec3> faces;           ///< a place that the body is turned to, whichever way it goes
    scene::GaitStyle style;
    /// If its pace was drawn: the seconds in which even shares of the curve are reached, at a `speed` of 1.
    std::vector<double> due;
};

/// Paths that follow each other without a stop.
struct Journey {
    Mark start;
    std::vector<Lap> laps;  ///< at least one; with no length it is a turn on the spot
    /// The facing at the end. On the spot it is as many turns from the start's as it says; otherwise the
    /// actor takes the short way round.
    double end_facing = 0;
    double aside = 0;                        ///< metres to the left of the paths at which the actor goes
    const scene::Set* uneven_set = nullptr;  ///< whose floors it is on, unless the floor is level
    bool from_leap = false;                  ///< it starts in mid-stride, on the foot that has just landed
    bool into_leap = false;                  ///< it ends at the touchdown of the foot that will take off
};

void add_to(scene::Recipe& recipe, const Lap& lap);
void add_to(scene::Recipe& recipe, const Journey& journey);

/// Metres a second.
double cruising_speed(const Body& body, const Lap& lap);

/// The greatest that Lap::speed can be, before the gait is more than a body can do.
double greatest_speed(const Lap& lap);

/// Metres at the standard height before the end of its path at which a journey hands over to a leap.
inline constexpr double leap_approach = 0.28;

class Route {
public:
    Route(const Body& body, const Journey& journey);

    struct Point {
        Vec3 place;
        double facing = 0;  ///< continuous, so it may count whole turns
        std::size_t lap = 0;
    };
    Point at(double natural_time) const;

    std::vector<double> lap_durations() const;

    /// Natural times that are about so many metres apart. Both ends are among them, and where each lap ends.
    std::vector<double> times_every(double metres) const;

private:
    struct Node {
        Point point;
        double limit = 0;  ///< metres a second
        double time = 0;
        double due = 0;  ///< seconds, counting only the laps whose pace was drawn
    };
    void lay_nodes(const Body& body, const Journey& journey);
    void face_the_way(const Body& body, const Journey& journey);
    void set_times(const Body& body, const Journey& journey);
    void keep_up_with_the_pen(const Journey& journey);

    std::vector<Node> nodes_;
};

}  // namespace cueline::motionlib
