// The rules by which a scene's strokes are read: those of a rule file, and those that actions bring.
#pragma once

#include <memory>

#include "grammar/engine/rules.h"
#include "scene/action_library.h"

namespace cueline::grammar {

/// The text of sketch.rules.
std::string_view built_in_rules();

/// A rule file's `actions` line brings the rules of every action. Without one the file has its own for the
/// built-in actions, and gets only those of the scene's. Throws FileError.
Grammar sketch_grammar(std::string_view rules, const std::string& file_name,
                       const scene::ActionLibrary& actions);

/// By the scene's own rule file, or else the built-in one. Throws FileError.
std::shared_ptr<const Grammar> sketch_grammar(const scene::Scene& scene, const scene::ActionLibrary& actions);

/// The name of the rules whose action is whatever verb the prop has.
inline constexpr std::string_view prop_verb_rule = "use";

/// Whether a stroke can be read as that action with no pin.
bool can_be_drawn(const Grammar& grammar, const scene::Action& action);

}  // namespace cueline::grammar
