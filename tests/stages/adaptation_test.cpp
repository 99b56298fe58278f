#include "director/adaptation/adaptation.h"

#include "director/adaptation/characters.h"
#include "director/load/ready_sets.h"
#include "tests/support/test.h"

namespace cueline::test {

TEST_CASE("adapting a scene supplies the entrances, exits and seats that its writer left out") {
    const grammar::Screenplay screenplay = grammar::read_fountain(
        "INT. DINER - NIGHT\n\nAL\nHi.\n\nEnter Bo.\n\nBO\nHo.\n\nEnter Bo. He rises and goes "
        "out.\n\nBO\nHa.\n",
        "a.fountain");
    const director::Location location =
        director::location_of(screenplay.passages[0].text, scene::TimeOfDay::day);
    CHECK(location.set == "kitchen");
    CHECK(location.time_of_day == scene::TimeOfDay::night);

    scene::Scene scene = director::ready_set(location.set).value();
    director::adapt(scene, screenplay.passages, director::characters_of(screenplay, {}), location.middle,
                    director::Assets::in_process());
    std::vector<std::string> texts;
    texts.reserve(scene.directions.size());
    for (const scene::Direction& direction : scene.directions) texts.push_back(direction.text);
    CHECK(texts == std::vector<std::string>{"AL\nHi.", "Bo enters.", "BO\nHo.", "Bo leaves.", "Bo enters.",
                                            "Bo sits on a seat.", "Bo rises.", "Bo goes out.", "Bo enters.",
                                            "BO\nHa."});
}

}  // namespace cueline::test
