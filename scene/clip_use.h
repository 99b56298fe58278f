#pragma once

#include <optional>

namespace cueline::scene {

/// How a recording is played. Times are seconds.
struct ClipUse {
    std::optional<double> from;  ///< in the recording
    std::optional<double> to;
    std::optional<double> blend;  ///< over which it comes in, and goes out
    bool loops = false;           ///< it goes round to fill the time, even if its two ends are not alike
    bool holds = false;           ///< its last pose is kept
    bool is_upper_body = false;   ///< it is laid over a walk or a seat
    bool plants_feet = true;      ///< they are held still wherever they touch down

    /// With whatever the other says that this does not.
    ClipUse over(const ClipUse& other) const {
        return {from ? from : other.from,
                to ? to : other.to,
                blend ? blend : other.blend,
                loops || other.loops,
                holds || other.holds,
                is_upper_body || other.is_upper_body,
                plants_feet && other.plants_feet};
    }
};

}  // namespace cueline::scene
