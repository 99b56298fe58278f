// Finds the camera for a frame. Places round the subject are tried from the most usual on, and each is costed
// for what hides the subject, how much of the face it sees, and how far it strays from what was asked.
#pragma once

#include "director/film/subjects.h"

namespace cueline::director::filming {

/// The line of a look or of a journey. Cameras on the same side of it agree on what is left and right.
struct Axis {
    Vec3 from = Vec3::Zero();
    Vec3 along = Vec3::UnitZ();  ///< unit, and level

    /// Metres to the subject's left of it. From there, they look to the left of the picture.
    double side_of(const Vec3& eye) const { return along.cross(eye - from).y(); }
};

struct SolvedFrame {
    enum class Line : std::uint8_t { facing, look, journey };

    motionlib::Span span;
    std::vector<Vec3> eyes;  ///< at even instants from its start to its end; at least two
    std::vector<Vec3> targets;
    std::array<double, 2> spreads{};  ///< as it starts and as it ends
    double aspect = usual_aspect;
    scene::ShotMove move = scene::ShotMove::still;

    std::vector<Entity> subjects;
    Line line = Line::facing;
    std::array<Axis, 2> axes;  ///< as it starts and as it ends
    double hidden = 0;         ///< the share of its time for which the first subject cannot be seen
    double cost = 0;           ///< 0 is ideal, and over 3 is poor

    /// Outside its span, it is as at the nearer end. Its aim trails by `lag` seconds.
    Viewpoint at(double time, double lag = 0) const;
};

/// `before` is how the last shot ended. A frame that leaves its side of the line open keeps to that one's.
SolvedFrame solve(const scene::ShotFrame& frame, Blocking& blocking,
                  const std::optional<Viewpoint>& before = {});

}  // namespace cueline::director::filming
