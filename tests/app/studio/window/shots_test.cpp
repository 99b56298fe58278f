// Shots by intent, in the real window.
#include "app/studio/editing/drawn_frame.h"
#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// The corners of a box on the screen, as places that the pointer can be moved to.
Points rectangle_round(const view::Camera& camera, const Vec3& middle, double half_width,
                       double half_height) {
    Points corners;
    for (const auto& [x, y] : {std::pair(-1, 1), {1, 1}, {1, -1}, {-1, -1}, {-1, 1}})
        corners.emplace_back(middle + x * half_width * camera.right() + y * half_height * camera.up());
    return corners;
}

}  // namespace

TEST_CASE("a rectangle round a head is a close-up, and a box over two bodies a full shot of both") {
    scene::Scene scene = with_bob(sketch({}), {1.5, 0, 0});
    scene.duration = 4;
    User user(scene);
    const view::Camera camera = user.window->viewport().camera();
    user.drag(rectangle_round(camera, {0, 1.55, 0}, 0.5, 0.3));
    REQUIRE(user.document().scene().shots.size() == 1);
    CHECK(user.document().scene().strokes.empty());
    CHECK(user.played().film.cameras[0].name == "Close-up of ada");
    CHECK(*user.document().scene().shots[0].frame->bearing == Approx(scene::degrees(camera.yaw)).margin(15));

    user.window->playback().seek(2);
    user.key("shift+n");
    const Points corners = rectangle_round(camera, {0.7, 0.9, 0}, 1.3, 1.1);
    user.drag(line(corners[0], corners[2]));
    CHECK(user.played().film.cameras.at(1).name == "Full shot of ada and bob");
    user.key("ctrl+z");
    CHECK(user.document().scene().shots.size() == 1);
}

TEST_CASE("a ring is no rectangle") {
    std::vector<studio::PenSample> samples;
    for (const Vec3& point : ring(Vec3::Zero(), 100, 360)) samples.push_back({scene::on_plan(point)});
    CHECK_FALSE(studio::is_a_rectangle(samples));
}

TEST_CASE("a shot is called in the command box, changed in the inspector, and moved by hand") {
    scene::Scene scene = with_bob(sketch({}), {0, 0, 1.5}, 180);
    scene.duration = 4;
    User user(scene);
    user.key("t");
    user.send({"type", "--args", "1", "--", "low close-up of Bob", "key", "Return"});
    REQUIRE(user.document().scene().shots.size() == 1);
    CHECK(user.document().scene().directions.empty());
    user.fill_in("Roll (°)", "20");
    const view::Camera seen = user.window->viewport().camera();
    const director::Viewpoint view = viewpoint(user.played(), 0, 0);
    CHECK(seen.eye().isApprox(view.eye));
    CHECK(seen.up().isApprox(view.rotation() * Vec3::UnitY()));
    CHECK(view.roll == Approx(radians(20)));

    user.send(user.move_to(seen.focus) + QStringList{"click", "5"});
    REQUIRE(user.document().scene().cameras.size() == 1);
    CHECK(user.document().scene().cameras[0].roll == 20);
    CHECK(user.window->viewport().camera().distance == Approx(seen.distance * 1.15).margin(0.02));
    user.key("ctrl+z");
    CHECK(user.document().scene().shots[0].frame.has_value());
}

TEST_CASE("the menu covers the scene in one edit, and the shots outlive an actor") {
    User user(example("kitchen"));
    user.press("Camera");
    user.choose("Cover the scene");
    REQUIRE(eventually([&] { return user.document().scene().shots.size() > 5; }));
    user.take_focus();
    user.window->playback().pause();
    user.document().remove({"tom"});
    CHECK_NOTHROW(scene::read_scene(scene::write_scene(user.document().scene()), "left"));
    user.key("ctrl+z");
    user.key("ctrl+z");
    CHECK(user.document().scene().shots.empty());
}
