#include "grammar/screenplay/screenplay.h"

#include "scene/limits.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace cueline::test {
namespace {

/// Each passage as its kind or its speaker, and its text.
Words outline_of(const grammar::Screenplay& screenplay) {
    Words outline;
    for (const grammar::Passage& passage : screenplay.passages)
        outline.push_back(passage.speaker.value_or(std::string(scene::name_of(passage.kind))) + "|" +
                          passage.text);
    return outline;
}

Words fountain(std::string_view text) {
    return outline_of(grammar::read_fountain(text, "a.fountain"));
}

Words plain_text(std::string_view text) {
    return outline_of(grammar::read_plain_screenplay(text, "a.txt"));
}

TEST_CASE("Fountain's elements are told apart, whatever their indents") {
    const grammar::Screenplay screenplay = grammar::read_fountain(
        "Title:\n\t_**Tea**_\nAuthor: Nobody\n\n# Act\n= A synopsis\nint. hall - day #2A#\n\nAl "
        "*slowly*\nenters.\n\n"
        "        AL (cont'd)\n    (to\n    Zoë)\n  Well,\n  well.\n\nZOË ^\nNo.\n  \nNever.\n\n     CUT "
        "TO:\n\n.ATTIC\n\n@McCoy\n~La la\n\n> THE END <\n",
        "a.fountain");
    CHECK(screenplay.title == "Tea");
    CHECK(outline_of(screenplay) ==
          Words{"heading|int. hall - day", "action|Al slowly enters.", "AL (cont'd)|(to Zoë)\nWell, well.",
                "ZOË ^|No. Never.", "transition|CUT TO:", "heading|ATTIC", "McCoy|La la", "action|THE END"});
    CHECK(screenplay.passages[2].line == 12);
    CHECK(grammar::scenes_of(screenplay).size() == 2);
}

TEST_CASE("capitals alone make no speaker") {
    CHECK(fountain("BANG!\nThe door opens.") == Words{"action|BANG! The door opens."});
    CHECK(fountain("THE DOOR BURSTS OPEN.\nAl enters.") == Words{"action|THE DOOR BURSTS OPEN. Al enters."});
    CHECK(fountain("!AL\nwaits") == Words{"action|AL waits"});
    CHECK(fountain("DR. NO\nYes.") == Words{"DR. NO|Yes."});
    CHECK(fountain("\u00a0\u00a0DR.\u00a0NO\n\u00a0Yes.") == Words{"DR. NO|Yes."});
    CHECK(fountain("DINING ROOM - DAY\n\nA TABLE") == Words{"heading|DINING ROOM - DAY", "action|A TABLE"});
}

TEST_CASE("notes and the boneyard are left out, and the lines keep their numbers") {
    const grammar::Screenplay screenplay = grammar::read_fountain(
        "AL\n[[louder?]]\nOne[[a\nnote]] two.\n\n/*\nBO\nCut.\n\n*/\n\nBO\n2 * 3 is snake_case [[\n\n]]",
        "a.fountain");
    CHECK(outline_of(screenplay) == Words{"AL|One two.", "BO|2 * 3 is snake_case [[", "action|]]"});
    CHECK(screenplay.passages[1].line == 12);
}

TEST_CASE("a cue gives its speakers and extensions") {
    const grammar::CharacterCue cue = grammar::cue_in("AL, BO & CY (V.O.) (Cont’d) ^");
    CHECK(cue.names == Words{"AL", "BO", "CY"});
    CHECK(cue.extensions == Words{"V.O."});
    CHECK(cue.is_dual);
}

TEST_CASE("plain text is read by its indents, with or without blank lines") {
    const Words wanted{"heading|INT. HALL - DAY", "action|Al enters.", "AL|(sadly)\nGone, all gone.",
                       "action|He sits.", "BO|Yes."};
    CHECK(plain_text("12   INT. HALL - DAY   12\n\n     Al enters.\n\n                    AL\n               "
                     "(sadly)\n          Gone, all\n"
                     "                                                  7.\n\f          gone.\n\n     He "
                     "sits.\n\n                    BO\n\n          Yes.\n") == wanted);
    CHECK(plain_text("INT. HALL - DAY\nAl enters.\n          AL\n        (sadly)\n     Gone, all gone.\nHe "
                     "sits.\n          BO\n     Yes.") == wanted);
    CHECK(plain_text("AL: Hello.\nBO: Hi,\nAl.") == Words{"AL|Hello.", "BO|Hi, Al."});
}

TEST_CASE("in text with neither blank lines nor indents, action is told from dialogue, and that is said") {
    const grammar::Screenplay screenplay = grammar::read_plain_screenplay(
        "INT. HALL - DAY\nAL\nI never said that to anybody.\nSomebody else did.\nHe sits.\n2.\nBO\n42.\n",
        "a.txt");
    CHECK(outline_of(screenplay) == Words{"heading|INT. HALL - DAY",
                                          "AL|I never said that to anybody. Somebody else did.",
                                          "action|He sits.", "BO|42."});
    CHECK(screenplay.passages[1].note.value_or("").find("is a guess") != std::string::npos);
}

TEST_CASE("Final Draft's runs are joined, and what is nested in a paragraph is no part of the script") {
    const grammar::Screenplay screenplay = grammar::read_final_draft(R"(<FinalDraft><Content>
        <Paragraph Type="Scene Heading"><SceneProperties><Paragraph><Text>No</Text></Paragraph></SceneProperties><Text>INT. HALL</Text></Paragraph>
        <Paragraph><DualDialogue>
          <Paragraph Type="Character"><Text>Al</Text></Paragraph>
          <Paragraph Type="Dialogue"><Text>Tea</Text><Text> </Text><Text Style="Bold">&amp; cake</Text></Paragraph>
          <Paragraph Type="Character"><Text>BO</Text></Paragraph>
          <Paragraph Type="Parenthetical"><Text>(sadly)</Text></Paragraph>
          <Paragraph Type="Dialogue"><Text>No.</Text></Paragraph>
        </DualDialogue></Paragraph></Content></FinalDraft>)",
                                                                     "a.fdx");
    CHECK(outline_of(screenplay) == Words{"heading|INT. HALL", "Al|Tea & cake", "BO ^|(sadly)\nNo."});
    CHECK(screenplay.passages[2].line == 6);
}

TEST_CASE("a damaged or huge screenplay is refused, with the place and the cause") {
    CHECK_THROWS_WITH(grammar::read_final_draft("<FinalDraft>\n<Content><Paragraph>", "a.fdx"),
                      Catch::StartsWith("a.fdx:2:") && Catch::Contains("damaged"));
    CHECK_THROWS_WITH(grammar::read_final_draft("<html/>", "a.fdx"),
                      Catch::Contains("no Final Draft script"));
    CHECK_THROWS_WITH(fountain("Hm.\n\n" + std::string(scene::limits::letters_in_a_passage + 1, 'a')),
                      Catch::StartsWith("a.fountain:3:") && Catch::Contains("letters"));
    std::string crowd;
    for (std::size_t i = 0; i <= scene::limits::speakers_in_a_scene; ++i)
        crowd += fmt::format("GUARD {}\nHalt.\n\n", i);
    CHECK_THROWS_WITH(fountain(crowd), Catch::Contains("speakers"));
}

}  // namespace
}  // namespace cueline::test
