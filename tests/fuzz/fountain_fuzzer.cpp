#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/screenplay_use.h"

void try_text(const std::string& text) {
    use_screenplay(cueline::grammar::read_fountain(text, "input.fountain"), text);
    use_screenplay(cueline::grammar::read_plain_screenplay(text, "input.txt"), text + "plain");
}
