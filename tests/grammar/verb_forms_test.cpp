#include "grammar/english/verb_forms.h"

#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("a verb's forms are made in one place, and the regular ones lead back to it") {
    using enum grammar::Tense;
    for (const auto& [verb, does, did, doing] :
         std::vector<std::array<std::string, 4>>{{"tap", "taps", "tapped", "tapping"},
                                                 {"tape", "tapes", "taped", "taping"},
                                                 {"shrug", "shrugs", "shrugged", "shrugging"},
                                                 {"open", "opens", "opened", "opening"},
                                                 {"fix", "fixes", "fixed", "fixing"},
                                                 {"cry", "cries", "cried", "crying"},
                                                 {"play", "plays", "played", "playing"},
                                                 {"bow", "bows", "bowed", "bowing"},
                                                 {"tie", "ties", "tied", "tying"},
                                                 {"throw", "throws", "threw", "throwing"},
                                                 {"go", "goes", "went", "going"}}) {
        for (const auto& [tense, form] : {std::pair(present, does), {past, did}, {ongoing, doing}}) {
            CAPTURE(form);
            CHECK(grammar::conjugated(verb, tense) == form);
            const bool is_regular = tense != past || form.ends_with("ed");
            if (is_regular) CHECK(std::ranges::count(grammar::stems_of(form), verb) > 0);
        }
    }
}

}  // namespace cueline::test
