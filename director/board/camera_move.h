// What a camera does in the course of a shot.
#pragma once

#include "director/result/film.h"

namespace cueline::director {

/// From one viewpoint to another. What is too slight to be seen as a move, such as a hand's shake, is zero.
struct CameraMove {
    Vec3 travel = Vec3::Zero();              ///< metres to its right, up and forward
    scene::Vec2 turn = scene::Vec2::Zero();  ///< radians to the right and up, of one that stays where it is
    double zoom = 0;                         ///< the logarithm of how much larger things become
    double roll = 0;                         ///< radians

    bool is_none() const { return travel.isZero() && turn.isZero() && zoom == 0 && roll == 0; }
};

CameraMove move_between(const Viewpoint& from, const Viewpoint& to);

/// How unlike two viewpoints are, in about metres.
double distance_between(const Viewpoint& a, const Viewpoint& b);

/// "The camera moves in and zooms out."
std::string sentence_of(const CameraMove& move);

}  // namespace cueline::director
