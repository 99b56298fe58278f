// Setting shots up, and cutting to them.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

enum class Framing : std::uint8_t { wide, full, single, close_up, two_shot, over_the_shoulder };

/// The actors that are needed for it.
constexpr std::size_t cast_of(Framing framing) {
    return framing == Framing::wide ? 0 : framing < Framing::two_shot ? 1 : 2;
}

/// What a new shot looks through: a camera that has no id yet, a frame, or the id of one of the scene's
/// cameras.
using ShotSetup = std::variant<scene::Camera, scene::ShotFrame, std::string>;

/// It sees what the user sees.
scene::Camera camera_at_the_view(const Sight& sight);

/// For the moment in sight. It is of `subject`, or else of whoever is speaking or acting, and whoever is
/// nearest to them. None if too few are there.
std::optional<scene::ShotFrame> frame_up(const Sight& sight, Framing framing,
                                         std::optional<std::size_t> subject);

/// In place of any line that was drawn from it to an actor.
void aim_camera(scene::Scene& scene, std::size_t camera, const std::variant<Vec3, std::string>& subject);

/// Returns the shot's id. A shot that starts at that time already is changed instead. A moment that is near
/// takes the cut.
std::string cut_to(scene::Scene& scene, const director::Performance& performance, ShotSetup setup,
                   double time);

}  // namespace cueline::studio
