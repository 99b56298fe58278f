#include "app/studio/editing/edits.h"
#include "app/studio/editing/lifting.h"
#include "app/studio/editing/renaming.h"
#include "app/studio/editing/reshaping.h"
#include "app/studio/navigation.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::studio;
using namespace cueline::test;

namespace {

/// A scene, and a user who traces on the screen what they have in mind in 3D.
struct Desk {
    scene::Scene scene;
    view::Camera camera{.yaw = radians(50)};
    double time = 0;

    std::string draw(const Points& in_mind, bool air = false) {
        std::vector<PenSample> samples;
        for (const Vec3& point : scene::Curve(in_mind).samples(0.04))
            samples.push_back({camera.project(point), 0, air && point.y() > 1e-3});
        const Played before(scene);
        const std::string id = add_stroke(scene, before.tree, before.stage,
                                          lift({scene, before, camera, time}, samples, true).stroke);
        return Played(scene).tree.readings[*find_stroke(scene, id)].label;
    }
};

Points facing_ring(const view::Camera& camera, const Vec3& centre, double radius) {
    return traced(30, [&](double u) -> Vec3 {
        return centre + radius * (std::sin(6 * u) * camera.right() + std::cos(6 * u) * camera.up());
    });
}

}  // namespace

TEST_CASE("a pixel and its ray agree, and zooming holds the point under the cursor") {
    view::Camera camera;
    const Vec3 point(1, 0, -2);
    const Vec2 pixel = camera.project(point);
    CHECK(camera.ray(pixel).hit_floor()->isApprox(point));
    zoom(camera, pixel, 1.7);
    CHECK((camera.project(point) - pixel).norm() < 1e-6);
}

TEST_CASE("strokes are lifted to what the user had in mind") {
    Desk desk{sketch({})};
    const Vec3 right = desk.camera.right();
    SECTION("a path lies on the floor") {
        CHECK(desk.draw(line({0.1, 0, 0.1}, {-1, 0, 3})) == "walk");
        CHECK(desk.scene.strokes[0].points.back().isApprox(Vec3(-1, 0, 3), 1e-3));
        CHECK(desk.scene.strokes[0].on == scene::Attachment{{"ada"}, scene::Part::feet});
    }
    SECTION("with Shift, an arch stands in the plane through its ends") {
        CHECK(desk.draw(forward(0, 1.5) + arch(1.5, 3, 0.5) + forward(3, 4), true) == "walk, jump, walk");
        const auto top =
            std::ranges::max(desk.scene.strokes[0].points, {}, [](const Vec3& point) { return point.y(); });
        CHECK((top - Vec3(0, 0.5, 2.25)).norm() < 0.12);
    }
    SECTION("from a level view it rises by itself") {
        desk.camera = {.yaw = radians(90), .pitch = radians(3)};
        CHECK(desk.draw(arch(0, 1.5, 0.5)) == "jump");
    }
    SECTION("an arch straight away from the eye") {
        desk.camera.yaw = pi + 0.1;
        CHECK(desk.draw(arch(0, 2, 0.9), true) == "jump");
    }
    SECTION("a stroke that stays up is a kick") {
        CHECK(desk.draw({{0, 0.01, 0}, 0.5 * right + Vec3(0, 0.25, 0), 0.7 * right + Vec3(0, 0.7, 0)},
                        true) == "kick");
    }
    SECTION("joints") {
        CHECK(desk.draw(zigzag(left_hand, 0.1 * right, 0.3 * right + Vec3(0, 0.6, 0))) == "wave");
        CHECK(desk.draw(line(left_hand, left_hand + 0.3 * right + Vec3(0, 0.4, 0))) == "reach");
        CHECK(desk.draw(line(hips, {0, 0.02, 0})) == "sit");
    }
    SECTION("loops") {
        CHECK(desk.draw(ring(hips, 0.65, 340)) == "turn");
        CHECK(desk.draw(ring({0, 0, 0}, 0.5, 340)) == "turn");
        CHECK(desk.draw(facing_ring(desk.camera, hips, 1.15)) == "turn");
        CHECK(desk.draw(facing_ring(desk.camera, head + 0.08 * right, 0.2)) == "rotate");
        CHECK(desk.draw(facing_ring(desk.camera, hips, 0.3)) == "rotate");
        CHECK(desk.draw(ring({0, 0, -1}, 1, 360)) == "walk");
    }
    SECTION("a line from the head takes the depth of the actor that it ends on") {
        desk.scene = with_bob(desk.scene, {-3, 0, 0.5});
        CHECK(desk.draw(line(head, {-3, 1.5, 0.5})) == "look");
        CHECK(desk.scene.strokes[0].target == "bob");
    }
    SECTION("a flick across a path is a tick, however foreshortened the floor") {
        desk.camera.yaw = radians(90);
        desk.draw(forward(0, 4));
        CHECK(desk.draw(line({-0.6, 0, 1.5}, {0.6, 0, 1.5})) == "tick");
    }
    SECTION("strokes to and from props") {
        studio::add_prop(desk.scene, "chair", {{-1, 0, 2.5}, pi});
        studio::add_prop(desk.scene, "crate", {{2, 0, -1}});
        studio::add_prop(desk.scene, "glass", {{-2, 0, 0.3}});
        CHECK(desk.draw(line(left_hand, {-2, 0.06, 0.3})) == "grasp");
        CHECK(desk.draw(line({2, 0.3, -1}, {2, 0, 2})) == "push");
        CHECK(desk.draw(line({0, 0, 0}, {-1, 0.45, 2.5})) == "walk, sit");
        move_prop(desk.scene, Played(desk.scene).tree, 0, {{-1, 0, 4}, pi});
        const Played played(desk.scene);
        const auto sit = std::ranges::find(played.steps, "sit", &director::Step::action);
        REQUIRE(sit != played.steps.end());
        CHECK(played.at(joint::hips, sit->end).z() == Approx(4).margin(0.1));
    }
    SECTION("a stroke on an actor in mid-path rides there") {
        desk.draw(forward(0, 5));
        desk.time = 2.4;
        const Vec3 hand = Played(desk.scene).at(joint::left_hand, desk.time);
        CHECK(desk.draw(zigzag(hand, 0.1 * right, 0.3 * right + Vec3(0, 0.6, 0))) == "wave");
        CHECK(Played(desk.scene).step("s2").start == Approx(desk.time).margin(0.1));
    }
}

TEST_CASE("remembering attachments changes no take") {
    for (const auto& file : all_examples(true)) {
        scene::Scene scene = scene::load_scene(file).scene;
        const Played before(scene);
        remember_attachments(scene, before.tree);
        CAPTURE(file);
        CHECK(same_take(before.take, Played(scene).take));
    }
}

TEST_CASE("a second path from a figure replaces the first, and keeps what hung on it") {
    scene::Scene scene =
        sketch({forward(0, 3), tick(1), wave_from(left_hand + Vec3(0, 0, 3)), arch(3, 4, 0.4)});
    add_cue(scene, {"s1", 1}, {"s3", 0});
    CHECK(add_stroke(scene, Played(scene).tree, Played(scene).stage,
                     {.points = line({0, 0, 0}, {2, 0, 0})}) == "s1");
    const Played played(scene);
    CHECK(played.actions() == Words{"walk", "wave", "jump"});
    CHECK(played.diagnostics.empty());
    CHECK(played.cues.size() == 1);
    CHECK(played.endings[0].mark.at.isApprox(Vec3(3, 0, 0), 1e-3));
}

TEST_CASE("moving an actor leaves their marks, and adding one takes none over") {
    scene::Scene scene = example("meet");
    const Played before(scene);
    move_actor(scene, before.tree, 1, {scene.actors[1].at + Vec3(0.5, 0, 0.5), 0});
    add_actor(scene, {scene.strokes[1].points[0], 0});
    const Played played(scene);
    // The new actor is on top of Ada, and that is all that is wrong.
    CHECK(std::ranges::all_of(played.diagnostics, [](const scene::Diagnostic& each) {
        return each.code == scene::Code::actors_collide;
    }));
    CHECK(played.step("jump").actor == 0);
    CHECK((played.endings[1].mark.at - before.endings[1].mark.at).norm() < 0.15);
    CHECK(played.step("walk").end == Approx(played.step("jump").end));
}

TEST_CASE("deleting takes along what hangs on a thing, and nothing else") {
    scene::Scene scene = example("meet");
    const Played before(scene);
    remove_entries(scene, before, {"ada"});
    REQUIRE(scene.strokes.size() == 1);
    CHECK(scene.strokes[0].id == "walk");
    CHECK(Played(scene).stage.cast.at(0).color == before.stage.cast[1].color);
}

TEST_CASE("a new name takes the old one's place where that is a whole word") {
    scene::Scene scene = with_bob(sketch({}), {2, 0, 0});
    scene.actors[1].name = "Will";
    scene.directions = {{.id = "d1", .text = "WILL: Willa will come, éWill."},
                        {.id = "d2", .text = "Ada, wave to Will and say “Will”"}};
    scene.cameras = {{.id = "camera1", .name = "Ada over Will"}};
    rename_actor(scene, "bob", "Tom");
    CHECK(scene.directions[0].text == "TOM: Willa will come, éWill.");
    CHECK(scene.directions[1].text == "Ada, wave to Tom and say “Tom”");
    CHECK(scene.cameras[0].name == "Ada over Tom");

    rename_actor(scene, "bob", "Zoë");
    CHECK(scene.directions[0].text.starts_with("ZOË: Willa"));
    rename_actor(scene, "bob", "Aslı");  // which is a byte shorter in capitals
    rename_actor(scene, "bob", "Tom");
    CHECK(scene.directions[0].text == "TOM: Willa will come, éWill.");
}
