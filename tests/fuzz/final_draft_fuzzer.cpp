#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/screenplay_use.h"

void try_text(const std::string& text) {
    use_screenplay(cueline::grammar::read_final_draft(text, "input.fdx"), text);
}
