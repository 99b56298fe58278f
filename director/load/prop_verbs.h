// Where kinds of prop and actions meet.
#pragma once

#include "scene/stage.h"

namespace cueline::director {

/// Gives each prop the verbs that its traits imply, and the library an action for each verb and PDDL action
/// of the scene's own kinds.
void match_verbs_to_actions(scene::Stage& stage);

}  // namespace cueline::director
