// The cameras, and which of them the film is on at each time.
#pragma once

#include <variant>

#include "director/load/ids.h"
#include "scene/curve.h"
#include "scene/scene.h"

namespace cueline::director {

/// What a camera does at one time. It never rolls.
struct Viewpoint {
    scene::Vec3 eye = scene::Vec3::Zero();
    scene::Vec3 target = scene::Vec3::UnitZ();
    double spread = 0.5;  ///< half the picture's width, over its distance
    std::optional<double> aspect;

    /// With -Z forward, as glTF has it.
    scene::Quat rotation() const;
};

/// The width of a picture over its height, unless its camera says otherwise.
inline constexpr double usual_aspect = 16.0 / 9;

struct StagedCamera {
    struct OnActor {
        ActorId actor;
    };
    struct OnProp {
        PropId prop;
    };
    using Subject = std::variant<scene::Vec3, OnActor, OnProp>;

    scene::Camera entry;
    std::string name;
    Subject subject;
    scene::Curve move;  ///< one point, if it stands still
    double move_delay = 0;
    std::optional<double> move_duration;  ///< or else it takes the rest of each of its shots
};

/// A shot, timed.
struct Cut {
    std::optional<std::size_t> shot;  ///< none in a scene that has cameras and no shots
    std::size_t camera = 0;
    double start = 0;
    double end = 0;
    std::vector<bool> struck;  ///< for each of Set::walls: it is in the lens's way, and left out
};

struct Film {
    std::vector<StagedCamera> cameras;
    std::vector<Cut> cuts;  ///< in order of time

    // Null if there is none.
    const Cut* cut_at(double time) const;
    const Cut* cut_of(std::optional<std::size_t> shot) const;
};

}  // namespace cueline::director
