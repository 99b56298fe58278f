#include "director/acting/speech.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a line is timed by its syllables, and not by its letters") {
    CHECK(director::time_to_say("a radio area") > director::time_to_say("strengths through"));
}

}  // namespace cueline::test
