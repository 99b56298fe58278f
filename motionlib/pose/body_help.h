// How a standing body leans, twists and squats to bring a hand or the head along a curve.
#pragma once

#include "motionlib/body/track.h"
#include "scene/curve.h"

namespace cueline::motionlib {

class BodyHelp {
public:
    /// `curve` is in the frame of the mark. The general solver is run at knots along it, with the feet pinned
    /// and the weight kept over them. For a hand, the body moves only where the arm alone falls short.
    BodyHelp(const Body& body, scene::Part part, const scene::Curve& curve);

    /// Adds the help for a share of the curve to a standing pose. Arms that hang go on hanging.
    void apply(double share, double weight, const Mark& mark, Controls& pose) const;

private:
    static Track<Controls> offsets_for(const Body& body, scene::Part part, const scene::Curve& curve);

    std::shared_ptr<const Track<Controls>> offsets_;
};

}  // namespace cueline::motionlib
