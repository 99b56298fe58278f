#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

void click_with(User& user, const QString& key, const Vec3& place) {
    user.send(QStringList{"keydown", key} + user.move_to(place) + QStringList{"click", "1", "keyup", key});
}

}  // namespace

TEST_CASE("a path from one of several selected actors takes them all through a door") {
    scene::Scene scene = with_bob(two_rooms({}), {1.3, 0, 0});
    scene.actors.push_back({.id = "cleo", .at = {-1.3, 0, 0}});
    scene.actors.push_back({.id = "dev", .at = {2.3, 0, -1.3}});
    User user(scene);
    user.send({"key", "7", "key", "shift+f", "key", "v"});
    user.click(Vec3(0, 1, 0));
    click_with(user, "shift", {1.3, 1, 0});
    click_with(user, "shift", {2.3, 1, -1.3});
    click_with(user, "ctrl", {-1.3, 1, 0});
    click_with(user, "ctrl", {2.3, 1, -1.3});
    REQUIRE(user.document().all_selected() == Words{"ada", "bob", "cleo"});

    user.key("m");
    user.drag(forward(0, 4.5));
    const Played played = cleanly(user.document().scene());
    CHECK((played.endings[1].mark.at - Vec3(1.3, 0, 4.5)).norm() < 0.25);
    CHECK((played.endings[2].mark.at - Vec3(-1.3, 0, 4.5)).norm() < 0.25);
    CHECK((played.endings[3].mark.at - scene.actors[3].at).norm() < 0.01);
    CHECK(nearest_hips(played).metres > 0.36);
    CHECK(user.document().history().count() == 1);

    // They are still selected, and any of them can lead on, here by waypoints.
    user.key("Home");
    user.click(played.endings[1].mark.at);
    user.click(Vec3(1.3, 0, 6));
    const Played further = cleanly(user.document().scene());
    for (std::size_t actor = 0; actor < 3; ++actor)
        CHECK(further.endings[actor].mark.at.z() == Approx(6).margin(0.3));
    user.key("ctrl+z");
    user.key("ctrl+z");
    CHECK(user.document().scene() == scene);
}
