// Setting cameras up, and cutting to them.
#pragma once

#include "app/studio/editing/picking.h"

namespace cueline::studio {

enum class Framing : std::uint8_t { this_view, single, two_shot, over_the_shoulder };

/// The actors that are needed for it.
constexpr std::size_t cast_of(Framing framing) {
    return std::min<std::size_t>(scene::index(framing), 2);
}

/// A camera, with no id, for the moment in sight. It is on `subject`, or else on whoever is speaking or
/// acting, and whoever is nearest to them. It stays on the side of the two that the film is on. None if too
/// few are there.
std::optional<scene::Camera> frame_up(const Sight& sight, Framing framing,
                                      std::optional<std::size_t> subject);

/// In place of any line that was drawn from it to an actor.
void aim_camera(scene::Scene& scene, std::size_t camera, const std::variant<Vec3, std::string>& subject);

// Each returns the shot's id. A shot that starts at that time already is given the camera instead.
std::string cut_to(scene::Scene& scene, const director::Performance& performance, const std::string& camera,
                   double time);
std::string cut_to_new(scene::Scene& scene, const director::Performance& performance, scene::Camera camera,
                       double time);

}  // namespace cueline::studio
