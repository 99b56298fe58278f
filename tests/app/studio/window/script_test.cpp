#include <QAbstractItemView>
#include <QClipboard>

#include "tests/app/studio/window/user.h"

namespace cueline::test {
namespace {

constexpr std::string_view two_scenes =
    "INT. OFFICE - DAY\n\nADA\nLate again.\n\nBob walks to the whiteboard.\n\nBOB\nIt was the bus.\n\nEXT. "
    "PARK - DAY\n\nBOB\nFree.\n";

TEST_CASE("a screenplay is imported, followed in its panel, drawn over and revised") {
    User user;
    CHECK(!user.window->script().isVisible());
    const std::filesystem::path file = user.home.path / "late.fountain";
    const std::filesystem::path first = user.home.path / "late/01-office.cueline";
    scene::write_file(file, two_scenes);
    user.choose_file("ctrl+shift+i", file, [&] { return user.document().file() == first; });
    const studio::ScriptPanel& script = user.window->script();
    REQUIRE(script.isVisible());
    user.window->playback().seek(user.played().take.duration() - 0.2);
    CHECK(script.current() == 3U);

    user.click(*script.viewport(), script.place_of(2));
    const director::Step walk = user.played().step("d2");
    CHECK(user.window->playback().time() == Approx(user.played().outcomes[1].begun));
    CHECK(script.current() == 2U);
    user.key("ctrl+k");
    REQUIRE(user.document().scene().strokes.size() == 1);
    CHECK((user.played().step("d2").ways.back().back() - walk.ways.back().back()).norm() < 0.1);
    CHECK(user.played().step("d3").start > user.played().step("d2").end);
    user.key("ctrl+s");

    const std::vector<scene::Stroke> drawn = user.document().scene().strokes;
    std::string draft(two_scenes);
    scene::write_file(file, draft.replace(draft.find("bus"), 3, "tram"));
    user.choose_file("ctrl+shift+i", file,
                     [&] { return user.document().scene().script.back().text == "It was the tram."; });
    CHECK(user.document().file() == first);
    CHECK(user.document().scene().strokes == drawn);
    CHECK(user.played().step("d3").text == "It was the tram.");
    CHECK(user.played().step("d3").start > user.played().step("d2").end);
}

TEST_CASE("a pasted screenplay of one scene opens untitled") {
    User user;
    QApplication::clipboard()->setText("          KIM\n     Hello?\nKim waves.\n");
    user.key("ctrl+shift+v");
    REQUIRE(eventually([&] { return user.document().scene().script.size() == 2; }));
    CHECK(user.played().actions() == Words{"say", "wave"});
    CHECK(user.window->isWindowModified());
}

TEST_CASE("the command box completes a word, and a told shape comes out as ink") {
    User user(sketch({}));
    user.key("t");
    user.send({"type", "--args", "1", "walk in a zigz"});
    const auto* offers = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
    REQUIRE(offers != nullptr);
    CHECK(offers->model()->index(0, 0).data().toString() == "walk in a zigzag");
    user.send({"key", "Tab", "key", "Return"});
    CHECK(user.document().scene().directions.empty());
    REQUIRE(user.document().scene().strokes.size() == 1);
    CHECK(user.played().actions() == Words{"walk"});
    const scene::Curve ink(user.document().scene().strokes[0].points);
    CHECK(ink.length() > 1.25 * ink.back().norm());
    CHECK((user.played().endings[0].mark.at - ink.back()).norm() < 0.1);
    user.key("ctrl+z");
    CHECK(user.document().scene() == sketch({}));
}

}  // namespace
}  // namespace cueline::test
