// What a story would tell of a performance, and the moment at which each thing is best seen.
#pragma once

#include "director/result/performance.h"

namespace cueline::director {

/// It refers to the performance that it was found in.
struct Happening {
    /// In the order in which they have their pick of pictures. An aside has words, and never a picture of its
    /// own.
    enum class Sort : std::uint8_t { deed, line, pose, entrance, journey, aside, exit };

    Sort sort = Sort::deed;
    ActorId actor;
    const Step* step = nullptr;  ///< null for a pose, an entrance and an exit
    double start = 0;            ///< seconds
    double end = 0;
    double moment = 0;
    const Step* leads_to = nullptr;  ///< for a journey: the deed for which it stops
    bool goes_on = false;            ///< for a journey: it takes up where another left off
};

/// In order of their moments. What the planner only had to do on the way, such as turning round or moving a
/// chair, is left out.
std::vector<Happening> happenings_of(const scene::Scene& scene, const Performance& performance);

}  // namespace cueline::director
