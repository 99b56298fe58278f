// Fountain's marks inside the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cueline::grammar {

struct NumberedLine {
    std::size_t number = 0;  ///< in the file, from 1
    std::string text;
};

/// Without the boneyard and the notes. A line that held nothing else is gone, and so parts no paragraph.
std::vector<NumberedLine> uncommented_lines(std::string_view text);

/// Without the stars and underscores of emphasis, and the backslashes that escape them.
std::string without_emphasis(std::string_view line);

}  // namespace cueline::grammar
