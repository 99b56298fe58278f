// The cameras, and which of them the film is on at each time.
#pragma once

#include <memory>
#include <variant>

#include "director/load/ids.h"
#include "scene/curve.h"
#include "scene/scene.h"

namespace cueline::director {

/// What a camera does at one time.
struct Viewpoint {
    scene::Vec3 eye = scene::Vec3::Zero();
    scene::Vec3 target = scene::Vec3::UnitZ();
    double spread = 0.5;  ///< half the picture's width, over its distance
    std::optional<double> aspect;
    double roll = 0;   ///< radians; positive leans the camera to its right
    double lens = 35;  ///< millimetres of focal length, on its camera's sensor

    /// With -Z forward, as glTF has it.
    scene::Quat rotation() const;
};

/// The width of a picture over its height, unless its camera says otherwise.
inline constexpr double usual_aspect = 16.0 / 9;

/// The camera that is found for a shot's frame, when it is first looked through.
class FramedCamera;

struct StagedCamera {
    struct OnActor {
        ActorId actor;
    };
    struct OnProp {
        PropId prop;
    };
    using Subject = std::variant<scene::Vec3, OnActor, OnProp>;

    scene::Camera entry;
    std::string name;  ///< of one that is found for a frame: what it shows, such as "Close-up of Ada"
    Subject subject;
    scene::Curve move;  ///< one point, if it stands still
    double move_delay = 0;
    std::optional<double> move_duration;  ///< or else it takes the rest of each of its shots
    /// Null for one of the scene's own. With it, only `viewpoint` says where the camera is and what its lens
    /// is.
    std::shared_ptr<const FramedCamera> framed;
};

/// A shot, timed.
struct Cut {
    std::optional<std::size_t> shot;  ///< none if a direction calls it, or the scene has cameras and no shots
    std::size_t camera = 0;
    double start = 0;
    double end = 0;
    std::vector<bool> struck;              ///< for each of Set::walls: it is in the lens's way, and left out
    std::optional<std::size_t> direction;  ///< that calls for it, in place of a shot
};

struct Film {
    std::vector<StagedCamera> cameras;  ///< the scene's, then one for each cut that has a frame
    std::vector<Cut> cuts;              ///< in order of time

    /// What a board or a shot list calls it: "Close-up of Ada", or its camera's name.
    const std::string& name_of(const Cut& cut) const { return cameras[cut.camera].name; }

    // Null if there is none.
    const Cut* cut_at(double time) const;
    const Cut* cut_of(std::optional<std::size_t> shot) const;
};

}  // namespace cueline::director
