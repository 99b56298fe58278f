// Biovision hierarchy files: centimetres, Y up, with the root in world space.
#pragma once

#include <string>

#include "ik/skeleton.h"

namespace cueline::motionlib {

/// Writes a file a piece at a time, so that a long take never has to be held whole.
class BvhWriter {
public:
    explicit BvhWriter(const ik::Skeleton& skeleton);

    std::string header(std::size_t frames, double frame_time) const;

    /// One line. Its angles are those nearest to the line before, so that curves stay smooth in an editor.
    std::string frame(const ik::Pose& pose);

private:
    const ik::Skeleton& skeleton_;
    std::vector<int> order_;  ///< the joints, depth first
    std::vector<ik::Vec3> angles_;
};

}  // namespace cueline::motionlib
