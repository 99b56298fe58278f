// The rules of continuity, as the cost of a cut from one shot to another.
#pragma once

#include "director/film/frame_solver.h"

namespace cueline::director::filming {

/// How a shot starts or ends.
struct ShotEdge {
    struct Face {
        ActorId actor;
        Vec3 place;
        double field = 0;  ///< metres that half the picture's width spans there
    };
    Viewpoint view;
    scene::ShotSize size = scene::ShotSize::wide;
    std::vector<Entity> subjects;
    Axis axis;
    SolvedFrame::Line line = SolvedFrame::Line::facing;
    const scene::Room* room = nullptr;
    std::vector<Face> faces;  ///< of the actors who are in the picture
};

/// As it starts, and as it ends.
std::array<ShotEdge, 2> edges_of(const scene::ShotFrame& frame, const SolvedFrame& solved,
                                 Blocking& blocking);

/// Nothing for a clean cut, and far more than any poor shot costs for crossing the line or for a jump cut.
double cost_of_cutting(const ShotEdge& from, const ShotEdge& to);

}  // namespace cueline::director::filming
