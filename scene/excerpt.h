#pragma once

#include <string>

namespace cueline::scene {

/// Text in a language of its own, taken out of a file. Blanks keep it at its line and column, so that
/// whatever reads it names the right place for a mistake.
struct Excerpt {
    std::string file;
    std::string text;
};

}  // namespace cueline::scene
