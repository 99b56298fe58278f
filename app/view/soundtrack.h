// What is heard of a performance: each line in its actor's voice, or its recording.
#pragma once

#include <map>

#include "director/acting/voice.h"
#include "director/perform.h"

namespace cueline::view {

class Soundtrack {
public:
    static constexpr int rate = 32'000;  ///< samples a second

    /// One channel, between those seconds. Empty if nothing is said then.
    std::vector<std::int16_t> mix(const scene::Scene& scene, const director::Performance& performance,
                                  double from, double to);

private:
    const director::Sound& sound_of(const director::Step& step, const director::Voice& voice);

    std::map<std::string, director::Sound> lines_;  ///< that have been synthesised
};

/// "Ada: Hello.", a line for each who is speaking.
std::string captions_at(const director::Performance& performance, double time);

}  // namespace cueline::view
