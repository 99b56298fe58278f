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

/// The name of the rule whose action is whatever the sign means.
inline constexpr std::string_view sign_rule = "as_signed";

/// Whether a sign or the palette can give it. The others are only ever a part of something else.
bool can_be_signed(const scene::Action& action);

/// Whether it is a reading that ink can have by its shape alone.
bool needs_no_pin(const Rule& rule);

/// Whether a stroke or a sign in its own file can be read as that action with no pin.
bool can_be_drawn(const Grammar& grammar, const scene::Action& action);

}  // namespace cueline::grammar
