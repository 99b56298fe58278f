// What is heard of a performance: each line in its actor's voice or its recording, and the sound effects.
#pragma once

#include <map>

#include "director/acting/voice.h"
#include "director/perform.h"

namespace cueline::view {

class Soundtrack {
public:
    static constexpr int rate = director::sound_rate;  ///< samples a second

    /// One channel, between those seconds. Empty if nothing is heard then.
    std::vector<std::int16_t> mix(const scene::Scene& scene, const director::Performance& performance,
                                  double from, double to, bool with_effects);

private:
    const director::Sound& sound_of(const director::Step& step, const director::Voice& voice);

    std::map<std::string, director::Sound> lines_;  ///< that have been synthesised
};

}  // namespace cueline::view
