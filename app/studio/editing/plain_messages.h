// The director's messages, as the studio shows them. The director words them for people who edit files, and
// so names entries by their ids.
#pragma once

#include "director/result/performance.h"

namespace cueline::studio {

/// With "Ada's walk" for `stroke "s2"` and for `stroke s2`. It leaves alone whatever else is quoted, such as
/// an action that is spelt as an id is.
std::string in_plain_words(const scene::Scene& scene, const director::Performance& performance,
                           std::string_view message);

/// The same, with a capital if it then starts with a name.
std::string in_plain_words(const scene::Scene& scene, const director::Performance& performance,
                           const scene::Diagnostic& diagnostic);

/// Why an edit is refused, without its place in a text that the user never sees.
std::string refusal_in_plain_words(const scene::FileError& error);

}  // namespace cueline::studio
