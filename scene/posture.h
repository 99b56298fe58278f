// A pose in which a body rests, and the key poses that lead to it. docs/actions.md describes its file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/geometry.h"
#include "scene/ids.h"

namespace cueline::scene {

/// The posture that all others lead from.
inline constexpr PostureId standing{0};

struct Posture {
    struct Foot {
        double up = 0;
        double forward = 0;
        double pitch = 0;
        double inward = 0;  ///< from where it stands
        double splay = 0;   ///< by which the knee falls outward
    };
    /// A symmetrical pose as seen from the side. Metres at the standard height, and radians of pitch.
    struct Key {
        double seconds = 0;  ///< from the key before
        double pelvis_up = 0;
        double pelvis_forward = 0;
        double pelvis_pitch = 0;
        double spine = 0;
        double head = 0;
        Vec3 wrist = Vec3::Zero();  ///< out, up and forward
        double wing = 0;            ///< by which the elbow is raised
        double flat = 0;            ///< 1 lays the hands flat
        double fingers = 0;         ///< the yaw at which they then lie
        Foot foot;
        std::optional<Foot> right_foot;  ///< if it differs
    };

    PostureId id;
    std::string name;
    std::string called;  ///< as users speak of it, with no regard to what is under the body
    /// Postures form a tree, so the way from one to another leads back as far as they differ, and on from
    /// there.
    std::shared_ptr<const Posture> from;
    bool on_seat = false;  ///< the heights of its keys are from a seat or a bed
    std::vector<Key> keys;

    /// Whether it is on a seat, with the feet up on it too.
    bool lies_on_seat() const {
        return on_seat && keys.back().foot.forward < 0 && keys.back().pelvis_pitch < -pi / 4;
    }
};

}  // namespace cueline::scene
