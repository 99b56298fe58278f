// The side panel, and the words that the studio has for things.
#include <QStatusBar>

#include "tests/app/studio/window/user.h"
#include "tests/support/busy_scenes.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("the outline tells who does what, and a click goes there") {
    User user(example("kitchen"));
    const studio::OutlinePanel& outline = user.window->outline();
    REQUIRE(outline.isVisible());
    CHECK_FALSE(user.window->tree_panel().isVisible());
    const auto line = [&](int row) {
        return outline.model()->index(row, studio::OutlinePanel::sentence_column);
    };
    QStringList sentences;
    for (int row = 0; row < outline.model()->rowCount(); ++row) sentences << line(row).data().toString();
    INFO(sentences.join('\n').toStdString());
    CHECK(sentences.front() == "Rosa says “I sold the boat.”");
    const int walk = int(sentences.lastIndexOf("Tom walks.", sentences.indexOf("Tom points at Rosa.")));
    REQUIRE(sentences.value(walk) == "Tom walks.");
    CHECK(sentences.indexOf("Tom says “You had no right!”") > walk);

    user.click(*outline.viewport(), outline.visualRect(line(walk)).center());
    CHECK(user.document().selection() == "pace");
    CHECK(user.window->playback().time() == Approx(user.played().step("pace").start));
    CHECK(studio::sheet_for(user.document().scene(), user.document().performance(), "pace")
              .title.startsWith("Tom's walk, "));

    user.document().select("blame");
    CHECK(outline.currentIndex().data().toString().contains("no right"));
    user.key("Delete");
    CHECK(outline.model()->rowCount() == sentences.size() - 1);

    user.press("Parse tree");
    CHECK(user.window->tree_panel().isVisible());
    CHECK(user.window->tree_panel().model()->rowCount() > 0);
}

TEST_CASE("the outline measures only the lines that are in sight") {
    scene::Scene scene = square_crossing(60, 30);
    for (scene::Actor& actor : scene.actors)
        actor.name = "Somebody whose name takes more than the whole of one line";
    User user(scene);
    const studio::OutlinePanel& outline = user.window->outline();
    REQUIRE(outline.model()->rowCount() >= 60);
    CHECK(outline.rowHeight(0) > outline.rowHeight(59));
    CHECK(user.window->tree_panel().model()->rowCount() == 0);
}

TEST_CASE("problems and refusals name things, and show no ids") {
    scene::Scene scene = with_bob(sketch({forward(0, 3), moved(forward(0, 3), {3, 0, 0})}), {3, 0, 0});
    scene.actors[0].name = "Ada";
    scene.actors[1].name = "Bob";
    add_cue(scene, {"s1", 1}, {"s2", 0});
    add_cue(scene, {"s2", 1}, {"s1", 0});
    User user(scene);
    CHECK(user.window->problems().item(0)->text().toStdString().starts_with(
        "The cue from Ada's walk to Bob's walk and the cue from Bob's walk to Ada's walk contradict"));
    user.document().edit(
        "", [](scene::Scene& changed, const auto&) { changed.strokes[0].points.back().z() = 3000; });
    CHECK(user.window->statusBar()->currentMessage().toStdString().starts_with(
        "Nothing was changed. Points: the stroke is"));
}
