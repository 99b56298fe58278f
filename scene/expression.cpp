#include "scene/expression.h"

#include "scene/easing.h"

namespace cueline::scene {

Eigen::Vector3d Face::gaze() const {
    using enum Feature;
    const Face& face = *this;
    return {(face[look_down] - face[look_up]) * farthest_up,
            (face[look_left] - face[look_right]) * farthest_across, 0};
}

void Face::look(double pitch, double yaw) {
    using enum Feature;
    Face& face = *this;
    face[look_left] = ramp(yaw, 0, farthest_across);
    face[look_right] = ramp(-yaw, 0, farthest_across);
    face[look_down] = ramp(pitch, 0, farthest_up);
    face[look_up] = ramp(-pitch, 0, farthest_up);
}

double Face::mouth_opening() const {
    using enum Feature;
    const Face& face = *this;
    return std::min(face[aa] + 0.55 * face[ee] + 0.35 * face[ih] + 0.8 * face[oh] + 0.35 * face[oo] +
                        0.1 * face[ff] + 0.2 * face[ss] + 0.5 * face[grin] + 0.3 * face[snarl] + face[gape] +
                        0.45 * face[grimace],
                    1.0);
}

HandShape shape_of(Hand hand) {
    switch (hand) {
        case Hand::flat: return {-0.7, -1, -1, -0.3};
        case Hand::open: return {-1, -0.75, -0.65, 0.8};
        case Hand::fist: return {1, 1, 1, -1};
        case Hand::point: return {0.9, -1, 1, -0.6};
        case Hand::grip: return grip_round(0.04);
        case Hand::relaxed: break;
    }
    return HandShape::Zero();
}

HandShape grip_round(double thickness) {
    const double closed = 0.9 - 0.75 * ramp(thickness, 0.01, 0.09);
    return {0.75 * closed + 0.1, closed, closed + 0.04, -0.4};
}

}  // namespace cueline::scene
