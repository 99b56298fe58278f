// Who does what, in order of time. The list holds no words, so it is quick to make after every edit; only the
// lines that are seen are worded.
#pragma once

#include "director/result/performance.h"

namespace cueline::studio {

struct OutlineLine {
    enum class Kind : std::uint8_t { cut, entrance, step, exit };  ///< in their order at one instant

    double time = 0;
    Kind kind = Kind::step;
    std::size_t number = 0;  ///< into Film::cuts, Stage::cast or Performance::steps
};

std::vector<OutlineLine> outline_lines(const director::Performance& performance);

/// The id of what a click on it selects.
std::string entry_of(const scene::Scene& scene, const director::Performance& performance,
                     const OutlineLine& line);

/// "Tom shuts the door."
std::string sentence_of(const scene::Scene& scene, const director::Performance& performance,
                        const OutlineLine& line);

}  // namespace cueline::studio
