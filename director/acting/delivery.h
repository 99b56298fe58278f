// What the hands, the head and the face do with one line.
#pragma once

#include "director/acting/accents.h"
#include "director/acting/footing.h"
#include "director/acting/utterance.h"

namespace cueline::director {

struct Delivery {
    /// `number` counts the speaker's lines, so that the same words are never said the same way twice.
    Delivery(const Company& company, const Line& line, std::size_t number, const Footing& footing);

    /// Seconds before a line and after it, outside which nothing of it moves.
    static constexpr double lead = 0.7;
    static constexpr double tail = 1.7;

    Utterance utterance;
    std::vector<ArmPhrase> phrases;
    std::vector<Pulse> pulses;
};

}  // namespace cueline::director
