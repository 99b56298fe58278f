#include "app/studio/editing/lanes.h"
#include "scene/polygon.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("a crowd is drawn, counted, named, sent along a path, moved and deleted as one thing", "[crowds]") {
    User user;
    user.key("ctrl+n");
    const studio::Document& document = user.document();
    user.press("Crowd");
    user.drag(line({-2.5, 0, -1.5}, {0, 0, 1.5}));
    REQUIRE(document.scene().crowds.size() == 1);
    CHECK(document.scene().crowds[0].count == 3);
    user.fill_in("People", "6");
    user.fill_in("Name", "Guests");
    CHECK(document.performance().take.actor_count() == 6);

    user.press("Motion pen");
    user.drag(line({-1, 0, 0}, {2.5, 0, 0}));
    REQUIRE(document.scene().strokes.size() == 1);
    CHECK(user.played().actions() == Words{"walk"});
    const studio::Lanes lanes = studio::lanes_of(document.scene(), document.performance());
    REQUIRE(lanes.lanes.size() == 2);  // the other is for shots
    CHECK(lanes.lanes[1].name == "Guests");
    for (const director::Ending& ending : document.performance().endings) CHECK(ending.mark.at.x() > 0.5);

    // At the end of the take they are out of their area, and a click on any of them still picks the crowd.
    user.press("Select");
    user.key("End");
    const director::Ending farthest = std::ranges::max(
        document.performance().endings, {}, [](const director::Ending& each) { return each.mark.at.z(); });
    user.click(farthest.mark.at + Vec3(0, 1.4, 0));
    CHECK(document.selection() == "crowd1");

    const scene::Scene before = document.scene();
    user.drag(line({-2, 0, 1}, {-2, 0, 0}));
    const auto middle_of = [](const scene::Scene& scene) {
        return scene::bounds_of(scene.crowds[0].outline).center().y();
    };
    CHECK(middle_of(document.scene()) - middle_of(before) == Approx(-1).margin(0.1));
    CHECK(document.scene().strokes[0].points.back().z() - before.strokes[0].points.back().z() ==
          Approx(-1).margin(0.1));
    user.key("ctrl+z");
    CHECK(document.scene() == before);

    user.click({-2, 0, 1});
    user.key("Delete");
    CHECK(document.scene().crowds.empty());
    CHECK(document.scene().strokes.empty());
    user.key("ctrl+z");
    CHECK(document.scene() == before);
}

TEST_CASE("a loop becomes a crowd's outline, and actors come and go beside the crowd", "[crowds]") {
    User user;
    user.key("ctrl+n");
    const studio::Document& document = user.document();
    user.key("g");
    user.click({0, 0, 0});
    CHECK(document.scene().crowds.empty());
    user.drag(ring({-1, 0, 0}, 1.5, 380));
    REQUIRE(document.scene().crowds.size() == 1);
    CHECK(scene::area_of(document.scene().crowds[0].outline) == Approx(pi * 1.5 * 1.5).epsilon(0.1));

    user.press("Actor");
    user.click({2, 0, 0});
    user.document().edit("", [](scene::Scene& scene, const grammar::ParseTree&) {
        scene.crowds[0].does = scene::Pastime::watch;
        scene.crowds[0].watches = "ada";
    });

    // An extra has nothing to pose.
    user.press("Pose");
    const Vec3 head_of_an_extra = user.played().at(joint::head, 0, 2);
    user.drag(line(head_of_an_extra, head_of_an_extra + Vec3(0.3, 0, 0)));
    CHECK(document.scene().keys.empty());

    user.press("Select");
    user.click({2, 1, 0});
    user.key("Delete");
    CHECK(document.scene().actors.empty());
    CHECK(!document.scene().crowds[0].watches);
}
