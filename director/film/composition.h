// Aims a camera that has its place, and chooses its lens, so that things fall where they should in the
// picture.
#pragma once

#include <optional>
#include <span>

#include "scene/geometry.h"

namespace cueline::director::filming {

using scene::Vec2;
using scene::Vec3;

/// Something that is to be in the picture.
struct Ball {
    Vec3 centre;
    double radius = 0;
};

/// The part of the picture that the subject is to fill. The picture runs from -1 to 1, rightward and upward.
struct Layout {
    double top = 0.85;
    double bottom = -0.85;
    double side = 0.85;
    bool hangs = false;  ///< a subject that does not fill it keeps its headroom, and is not centred
    double aspect = 1;   ///< the picture's width over its height
};

/// Where one point of the subject would rather be, to leave room for a look or a move.
struct LeadRoom {
    Vec3 point = Vec3::Zero();
    double x = 0;
};

struct Composition {
    Vec3 target;        ///< in the middle of the picture, as far off as the subject
    double spread = 0;  ///< half the picture's width over its distance, at which the subject fills the layout
    double least_spread = 0;  ///< at which it only just fits in the picture
};

/// With `spread`, the aim is for a lens that is already chosen. There must be at least one ball.
Composition compose(const Vec3& eye, std::span<const Ball> subject, const Layout& layout,
                    const LeadRoom& lead, std::optional<double> spread = {});

/// How far from `centre`, along the unit vector `back`, a camera has to be for the subject to fill the
/// layout.
double distance_to_fit(std::span<const Ball> subject, const Vec3& centre, const Vec3& back,
                       const Layout& layout, double spread);

}  // namespace cueline::director::filming
