#include "motionlib/body/controls.h"

namespace cueline::motionlib {

Controls difference(Controls a, const Controls& b) {
    each_channel([](double& x, double y) { x -= y; }, a, b);
    for (Euler* turn : {&a.pelvis_turn, &a.legs[left].turn, &a.legs[right].turn}) {
        each_channel([](double& angle) { angle = scene::wrapped(angle); }, *turn);
    }
    return a;
}

Controls placed(Controls local, const Mark& mark) {
    local.pelvis = mark.to_world(local.pelvis);
    local.pelvis_turn.y() += mark.facing;
    for (LegControls& leg : local.legs) {
        leg.sole = mark.to_world(leg.sole);
        leg.turn.y() += mark.facing;
    }
    return local;
}

}  // namespace cueline::motionlib
