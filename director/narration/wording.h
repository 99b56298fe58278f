// A step in words. Replies, the studio and captions all get them here.
#pragma once

#include "director/result/step.h"
#include "grammar/english/verb_forms.h"
#include "scene/stage.h"

namespace cueline::director {

/// "opened the door", "shaking my head". With `is_own`, it is told by the one who does it.
std::string told(const scene::Stage& stage, const Step& step, grammar::Tense tense = grammar::Tense::plain,
                 bool is_own = false);

/// What is forbidden, as in "open the door".
std::string told(const scene::Stage& stage, const scene::Veto& veto);

/// What follows the actor's name under a picture: "switches on the light".
std::string caption_of(const scene::Stage& stage, const Step& step);

/// The words for what a step is about. Those that are empty are left out.
struct StepTerms {
    std::string_view possessive = "their";
    std::string target;
    std::string thing;  ///< that is handed or thrown to the target, or taken from them
};

/// The same in other terms: "hands it to him".
std::string caption_of(const scene::Stage& stage, const Step& step, grammar::Tense tense,
                       const StepTerms& terms);

/// Whether it is only the letting go of what somebody else takes.
bool is_handing_over_unasked(const scene::Stage& stage, const Step& step);

/// Whether it is more than waiting, speaking, or the partner's side of somebody else's action.
bool is_worth_telling(const scene::Stage& stage, const Step& step);

}  // namespace cueline::director
