// Sentences for the camera, such as "Low close-up of Ada".
#pragma once

#include "grammar/english/referents.h"

namespace cueline::grammar {

/// From the slots of the rule `shot`. Throws Objection.
scene::ShotFrame frame_called_for(const Constituent& sentence, const Lexicon& lexicon,
                                  std::span<const Word> words, Discourse discourse);

}  // namespace cueline::grammar
