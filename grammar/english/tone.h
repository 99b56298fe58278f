// How a line is spoken, as an aside such as "(wryly, to Bob)" says.
#pragma once

#include "grammar/english/lexicon.h"

namespace cueline::grammar {

struct Tone {
    std::string mood;
    std::optional<double> energy;
    std::optional<std::size_t> addressee;
    std::vector<std::string> corrections;
    std::vector<std::string> rest;  ///< the parts of the aside, between its commas, that say nothing of these
};

Tone tone_in(std::string_view aside, const Lexicon& lexicon);

/// Seconds, if the aside is a pause such as "(beat)".
std::optional<double> pause_in(std::string_view aside);

}  // namespace cueline::grammar
