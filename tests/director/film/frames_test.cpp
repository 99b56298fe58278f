#include "director/film/framed_camera.h"
#include "tests/director/film/pictures.h"

using namespace cueline;
using namespace cueline::test;
using scene::ShotFrame;
using scene::ShotSize;

namespace {

/// Ada and Bob face each other for four seconds.
scene::Scene face_to_face(const ShotFrame& frame, double gap = 1.5) {
    scene::Scene scene = with_bob(sketch({}), {0, 0, gap}, 180);
    scene.actors[0].name = "Ada";
    scene.actors[1].name = "Bob";
    scene.duration = 4;
    scene.shots = {{.id = "shot", .frame = frame}};
    return scene;
}

scene::Vec2 joint_on_screen(const Played& played, int joint, double time = 1, std::size_t actor = 0) {
    return on_screen(view_at(played, time), played.at(joint, time, actor));
}

std::optional<ShotFrame> called(const std::string& text) {
    scene::Scene scene = face_to_face({});
    scene.shots.clear();
    add_prop(scene, "table", {3, 0, 0});
    scene.directions = {{.id = "d", .text = text}};
    const std::vector<grammar::ShotCall> shots = Played(scene).tree.directions[0].shots;
    return shots.empty() ? std::nullopt : std::optional(shots.front().frame);
}

}  // namespace

TEST_CASE(
    "each size shows what it should, with headroom and lead room, wherever the actor is and however tall") {
    std::mt19937 random(GENERATE(1, 2, 3));
    const scene::Mark mark = anywhere(random);
    const double scale = uniform(random, 0.6, 1.2);
    const auto play = [&](ShotSize size) {
        return Played(placed(face_to_face({.size = size, .of = {"ada"}}), mark, scale));
    };
    const Played close = play(ShotSize::close_up);
    const Played medium = play(ShotSize::medium);
    const Played full = play(ShotSize::full);
    for (const Played* each : {&close, &medium, &full}) {
        CHECK(joint_on_screen(*each, joint::head_end).y() == Approx(0.78).margin(0.16));
        const double face = joint_on_screen(*each, joint::head).x();
        const double looked_at =
            on_screen(view_at(*each, 1), each->at(joint::head, 1) + 0.2 * scene::ahead(mark.facing)).x();
        CHECK(face * (looked_at - face) < 0);
    }
    CHECK(joint_on_screen(close, joint::spine).y() < -1);
    CHECK(joint_on_screen(close, joint::neck).y() > -1);
    CHECK(joint_on_screen(medium, joint::spine1).y() > -1);
    CHECK(joint_on_screen(medium, joint::left_leg).y() < -1);
    CHECK(joint_on_screen(full, joint::left_foot).y() == Approx(-0.78).margin(0.16));
    CHECK(joint_on_screen(play(ShotSize::wide), joint::head_end).y() < 0.55);
}

TEST_CASE("an over has the shoulder at one side and the face clear at the other") {
    const ShotSize size = GENERATE(ShotSize::medium, ShotSize::close_up);
    const double gap = GENERATE(0.8, 1.5, 3.0);
    const Played played(
        face_to_face({.size = size, .of = {"ada"}, .over = "bob", .looks = scene::ScreenSide::left}, gap));
    CAPTURE(gap);
    CHECK(view_at(played, 1).eye.z() > gap);
    CHECK(joint_on_screen(played, joint::head).x() > 0.05);
    CHECK(joint_on_screen(played, joint::head, 1, 1).x() == Approx(-0.65).margin(0.35));
    CHECK_FALSE(is_face_hidden(played, bodies_at(played, 1), 0, view_at(played, 1).eye, 1));
}

TEST_CASE("a frame's camera stays in a small room, and looks past what stands in it") {
    std::mt19937 random(GENERATE(range(0, 12)));
    scene::Scene scene = face_to_face(
        {.size = ShotSize(random() % 4), .of = {"ada"}, .angle = scene::ShotAngle(random() % 3)});
    const std::array sides{uniform(random, 0.6, 2), uniform(random, 0.6, 2), uniform(random, 1.8, 2.5)};
    scene.rooms = {room("cell", -sides[0], -sides[1], sides[2], 2.4)};
    add_prop(scene, "crate", {uniform(random, 0.7, 1.1), 0, uniform(random, 0.8, 1.4)}).size =
        Vec3(0.6, 2.2, 0.6);
    const Played played(scene);
    const director::Viewpoint view = view_at(played, 1);
    CHECK(scene::encloses(scene.rooms[0].outline, view.eye));
    CHECK(is_in_frame(view, face_of(played, 0, 1)));
    CHECK_FALSE(is_face_hidden(played, bodies_at(played, 1), 0, view.eye, 1));
}

TEST_CASE("angles, moves and lenses are as they are asked for") {
    const auto play = [](ShotFrame frame) { return frame.of = {"ada"}, Played(face_to_face(frame)); };
    CHECK(view_at(play({.angle = scene::ShotAngle::low}), 1).eye.y() < 0.9);
    CHECK(view_at(play({.angle = scene::ShotAngle::high}), 1).eye.y() > 2);
    CHECK(view_at(play({.view = scene::ShotView::behind}), 1).eye.z() < -1);
    CHECK(view_at(play({.bearing = -90}), 1).eye.x() < -1);
    CHECK(view_at(play({.lens = 100}), 1).lens == Approx(100));
    const Played push = play({.move = scene::ShotMove::push_in});
    CHECK(scene::level(view_at(push, 0).eye).norm() > 1.3 * scene::level(view_at(push, 4).eye).norm());
    const Played zoom = play({.move = scene::ShotMove::zoom_in});
    CHECK(view_at(zoom, 4).lens > 1.5 * view_at(zoom, 0).lens);
    CHECK(view_at(zoom, 4).eye.isApprox(view_at(zoom, 0).eye));
}

TEST_CASE("a frame keeps a walker in the picture, and a lag lets them get ahead") {
    scene::Scene scene = sketch({forward(0, 12)});
    scene.shots = {
        {.id = "shot",
         .frame = ShotFrame{
             .size = ShotSize(GENERATE(1, 2, 3)), .of = {"ada"}, .looks = scene::ScreenSide::right}}};
    const Played played(scene);
    CHECK(most(played.throughout([&](double time) {
              return joint_on_screen(played, joint::head, time).cwiseAbs().maxCoeff();
          })) < 0.9);
    scene.shots[0].frame->lag = 0.2;
    CHECK(joint_on_screen(Played(scene), joint::head, 4).x() >
          joint_on_screen(played, joint::head, 4).x() + 0.03);
}

TEST_CASE("a frame keeps to the side of the line that the shot before it was on") {
    const double side = GENERATE(-1.0, 1.0);
    scene::Scene scene = face_to_face({});
    scene.cameras = {{.id = "master", .at = {4 * side, 1.5, 0.7}}};
    scene.shots = {
        {.id = "one", .camera = "master"},
        {.id = "two", .start = 1.0, .frame = ShotFrame{.of = {"ada"}, .over = "bob"}},
        {.id = "three", .start = 2.0, .frame = ShotFrame{.size = ShotSize::close_up, .of = {"bob"}}}};
    const Played played(scene);
    CHECK(view_at(played, 2.5).eye.x() * side > 0);
    CHECK(view_at(played, 1.5).eye.x() * side > 0);
}

TEST_CASE("a frame says so when its subject is not there, or cannot be seen") {
    scene::Scene scene = face_to_face({.of = {"bob"}});
    CHECK(hidden_subjects(scene, Played(scene)).empty());
    scene.actors[1].enters = 3.0;
    scene.shots.push_back({.id = "next", .start = 2.0, .frame = ShotFrame()});
    const Played played(scene);
    REQUIRE(played.diagnostics.size() == 1);
    CHECK(played.diagnostics[0].code == scene::Code::shot_compromised);

    scene = face_to_face({.of = {"apple"}});
    add_prop(scene, "apple", {3, 0, 0});
    CHECK(hidden_subjects(scene, Played(scene)).empty());
    for (const Vec3& side : {Vec3(0.3, 0, 0), Vec3(-0.3, 0, 0), Vec3(0, 0, 0.3), Vec3(0, 0, -0.3)})
        add_prop(scene, "wall", Vec3(3, 0, 0) + side, side.z() == 0 ? 90 : 0).size = Vec3(0.8, 3, 0.1);
    CHECK(hidden_subjects(scene, Played(scene)).size() == 1);
}

TEST_CASE("a camera rolls, zooms, goes through its keys and sways, the same each time") {
    scene::Scene scene = sketch({});
    scene.duration = 6;
    scene.cameras = {
        {.id = "one", .at = {0, 1, 5}, .look_at = Vec3(0, 1, 0), .lens = 20, .roll = 30, .zoom = 80}};
    scene.shots = {{.id = "shot", .camera = "one", .start = 2.0}};
    const Played zooming(scene);
    CHECK(view_at(zooming, 4).lens == Approx(40));
    CHECK(view_at(zooming, 6).spread == Approx(18.0 / 80));
    CHECK((view_at(zooming, 2).rotation() * Vec3::UnitY()).isApprox(Vec3(0.5, std::sqrt(0.75), 0)));

    scene.cameras[0].zoom.reset();
    scene.cameras[0].keys = {{.time = 1, .at = Vec3(2, 1, 5), .lens = 50},
                             {.time = 2, .at = Vec3(2, 2, 3), .look_at = Vec3(1, 0, 0), .roll = 0}};
    const Played keyed(scene);
    CHECK(view_at(keyed, 3).eye.isApprox(Vec3(2, 1, 5)));
    CHECK(view_at(keyed, 3).lens == Approx(50));
    CHECK(view_at(keyed, 5).target.isApprox(Vec3(1, 0, 0)));
    CHECK(view_at(keyed, 5).roll == 0);
    CHECK(most(keyed.over(2, 6, [&](double time) { return view_at(keyed, time).eye.x(); })) == Approx(2));

    scene.cameras[0].handheld = 0.5;
    const Played held(scene);
    const std::vector<double> stray =
        held.over(4, 6, [&](double time) { return on_screen(view_at(held, time), {1, 0, 0}).norm(); });
    CHECK(most(stray) == Approx(0.05).margin(0.04));
    CHECK(view_at(held, 5).target == view_at(Played(scene), 5).target);
}

TEST_CASE("shots are called in English") {
    using scene::ShotAngle;
    using scene::ShotMove;
    const std::vector<std::pair<std::string, ShotFrame>> calls{
        {"close-up of Ada", {.size = ShotSize::close_up, .of = {"ada"}}},
        {"CLOSE ON: Bob", {.size = ShotSize::close_up, .of = {"bob"}}},
        {"Cut to a close up on Ada's face.", {.size = ShotSize::close_up, .of = {"ada"}}},
        {"extreme close-up of the table", {.size = ShotSize::extreme_close_up, .of = {"table"}}},
        {"low wide shot", {.size = ShotSize::wide, .angle = ShotAngle::low}},
        {"high angle on Bob", {.of = {"bob"}, .angle = ShotAngle::high}},
        {"over Bob's shoulder on Ada", {.of = {"ada"}, .over = "bob"}},
        {"close-up of Bob over Ada's shoulder", {.size = ShotSize::close_up, .of = {"bob"}, .over = "ada"}},
        {"over-the-shoulder shot of Ada from Bob", {.of = {"ada"}, .over = "bob"}},
        {"two-shot of Ada and Bob", {.of = {"ada", "bob"}}},
        {"full shot of everybody from above",
         {.size = ShotSize::full, .of = {"ada", "bob"}, .angle = ShotAngle::high}},
        {"handheld tracking shot of Ada",
         {.size = ShotSize::full, .of = {"ada"}, .move = ShotMove::track, .handheld = 0.4}},
        {"medium shot of Ada, 85 mm, push in", {.of = {"ada"}, .move = ShotMove::push_in, .lens = 85}},
        {"zoom in on Bob", {.of = {"bob"}, .move = ShotMove::zoom_in}}};
    for (const auto& [text, frame] : calls) {
        CAPTURE(text);
        CHECK((called(text) == frame));
    }
    for (const char* text :
         {"close-up of Cy", "over Ada's shoulder on Ada", "over the table's shoulder on Ada",
          "1 mm shot of Ada", "wide shot of the crowd", "BOB: Close-up of Ada."}) {
        CAPTURE(text);
        CHECK_FALSE(called(text).has_value());
    }
}

TEST_CASE("a shot that a direction calls starts with what is done next") {
    scene::Scene scene = face_to_face({});
    scene.shots.clear();
    scene.directions = {{.id = "a", .text = "Wide shot.\nADA: Who is there?"},
                        {.id = "b", .text = "Close-up of Bob."},
                        {.id = "c", .text = "BOB: It is only me."},
                        {.id = "d", .text = "Two-shot of Ada and Bob", .at = 3.5}};
    const Played played(scene);
    CHECK(played.diagnostics.empty());
    const std::vector<director::Cut>& cuts = played.film.cuts;
    REQUIRE(cuts.size() == 3);
    CHECK(cuts[0].start == 0);
    CHECK(cuts[1].start == played.step("c").start);
    CHECK(cuts[2].start == 3.5);
    CHECK(played.film.name_of(cuts[1]) == "Close-up of Bob");
}

TEST_CASE("a bad frame is refused with its cause, and an older scene's own keys are kept") {
    const auto read = [](const std::string& camera, const std::string& shot) {
        return scene::read_scene(
            R"({"cueline": 1, "actors": [{"id": "ada", "at": [0, 0, 0]}], "cameras": [{"id": "c", "at": [0, 1, 4])" +
                camera + R"(}], "shots": [{"id": "s", )" + shot + "}]}",
            "film");
    };
    const auto refusal = [&](const std::string& camera, const std::string& shot) -> std::string {
        try {
            read(camera, shot);
        } catch (const scene::FileError& error) {
            return error.what();
        }
        return "";
    };
    CHECK(refusal("", R"("frame": {"of": ["adda"]})").find("did you mean \"ada\"") != std::string::npos);
    CHECK(refusal("", R"("frame": {"size": "closeup"})").find("close_up") != std::string::npos);
    CHECK(refusal("", R"("frame": {"of": "ada", "over": "ada"})").find("its own subject") !=
          std::string::npos);
    CHECK(refusal(R"(, "keys": [{"time": 2}, {"time": 1}])", R"("camera": "c")").find("later than") !=
          std::string::npos);
    const scene::LoadedScene old =
        read(R"(, "roll": "A", "keys": [{"who": "grip"}])", R"("camera": "c", "frame": {"number": 12})");
    CHECK(old.diagnostics.size() == 3);
    CHECK(old.scene.cameras[0].foreign.size() == 2);
    CHECK(old.scene.shots[0].foreign.size() == 1);
}
