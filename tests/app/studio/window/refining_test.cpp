#include "tests/app/studio/window/user.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// Ada walks along X, waves, and jumps on. Bob sets off when she is three quarters of the way.
scene::Scene chain() {
    scene::Scene scene =
        with_bob(placed(sketch({forward(0, 4), wave_from(left_hand + Vec3(0, 0, 4)), arch(4, 5.2, 0.4)}),
                        {{-3, 0, 0}, pi / 2}),
                 {-3, 0, -2.5}, 90);
    scene.strokes.push_back({.id = "s4", .points = line({-3, 0, -2.5}, {-1, 0, -2.5})});
    add_cue(scene, {"s1", 0.8}, {"s4", 0});
    return scene;
}

Vec3 on_the_floor(const Played& played, double time, std::size_t actor = 0) {
    return scene::level(played.at(joint::hips, time, actor));
}

double nearest_pass(const Played& played, const Vec3& place) {
    return least(played.throughout([&](double time) { return (on_the_floor(played, time) - place).norm(); }));
}

/// Where a place is in the film's picture: from -1 to 1 across, and as far up.
scene::Vec2 in_picture(const Played& played, double time, const Vec3& place) {
    const director::Viewpoint view = viewpoint(played, played.film.cut_at(time)->camera, time);
    const Vec3 seen = view.rotation().conjugate() * (place - view.eye);
    return scene::Vec2(seen.x(), seen.y() * 16 / 9) / (-seen.z() * view.spread);
}

}  // namespace

TEST_CASE("handles bend a path, and what hangs on it follows", "[scaled]") {
    User user(chain());
    user.key("v");
    user.click({-2.4, 0, 0});
    REQUIRE(user.document().selection() == "s1");
    user.drag(line({-1, 0, 0}, {-1, 0, 0.8}));
    CHECK(nearest_pass(user.played(), {-1, 0, 0.8}) < 0.15);
    user.drag(line({1, 0, 0}, {1.3, 0, 1}));
    const Played played = user.played();
    CHECK(played.actions() == Words{"walk", "walk", "wave", "jump"});
    CHECK(played.diagnostics.empty());
    CHECK((on_the_floor(played, played.step("s2").start + 0.5) - Vec3(1.3, 0, 1)).norm() < 0.1);
    CHECK((played.endings[0].mark.at - Vec3(2.5, 0, 1)).norm() < 0.05);
    CHECK((on_the_floor(played, played.step("s4").start) - played.tree.readings[0].ink.at(0.8)).norm() < 0.2);
    CHECK(user.document().history().count() == 2);
}

TEST_CASE("part of a path is redrawn, a stroke is erased, and the performance is copied") {
    User user(chain());
    user.press("Redraw");
    user.drag({{-2.5, 0, 0}, {-2, 0, 0.7}, {-1.5, 0, 1}, {-1, 0, 0.7}, {-0.5, 0, 0}});
    const Played bent = user.played();
    CHECK(nearest_pass(bent, {-1.5, 0, 1}) < 0.2);
    CHECK((bent.endings[0].mark.at - Vec3(2.2, 0, 0)).norm() < 0.02);
    CHECK(on_the_floor(bent, bent.step("s4").start).x() == Approx(0.2).margin(0.15));
    user.drag(line({-2, 0, -2.5}, {-1, 0, -1.5}));
    CHECK((user.played().endings[1].mark.at - Vec3(-1, 0, -1.5)).norm() < 0.1);

    user.press("Erase");
    user.drag(line({1.7, 0.6, 0}, {1.7, 0.15, 0}));
    CHECK(user.played().actions() == Words{"walk", "walk", "wave"});

    user.key("Home");
    user.right_click({-3, 1, 0});
    user.choose("Copy the performance to");
    user.choose("bob");
    const Played copied = user.played();
    CHECK(copied.actions() == Words{"walk", "walk", "wave", "wave"});
    CHECK((copied.endings[1].mark.at - Vec3(1, 0, -2.5)).norm() < 0.02);
    CHECK(copied.diagnostics.empty());
}

TEST_CASE("a room is resized by its corner") {
    User user(two_rooms({}));
    user.key("v");
    user.click({2, 0, 5});
    user.drag(line({3, 0, 7}, {4.1, 0, 6.1}));
    CHECK(user.document().scene().rooms[1].outline == room("", -3, 2, 4, 6).outline);
}

TEST_CASE("a hand, a foot, the head and the hips are dragged, and a joint is turned", "[scaled]") {
    scene::Scene still = sketch({{Vec3::Zero()}});
    still.actors[0].acting = false;
    User user(still);
    user.key("1");
    user.press("Pose");
    const Played plain = user.played();
    const auto pull = [&](int held, const Vec3& shift, double time) {
        user.document().edit("", [](scene::Scene& scene, const auto&) { scene.duration = 20; });
        user.window->playback().seek(time);
        const Vec3 from = held == joint::head ? face_of(plain, 0, time) : plain.at(held, time);
        user.drag(line(from, from + shift));
        const Played keyed = user.played();
        CHECK(keyed.at(held, time + 0.6).isApprox(plain.at(held, time + 0.6)));
        return ((held == joint::head ? face_of(keyed, 0, time) : keyed.at(held, time)) - from - shift).norm();
    };
    CHECK(pull(joint::left_hand, {0.3, 0.4, 0}, 1) < 0.03);
    CHECK(pull(joint::right_foot, {-0.2, 0.25, 0}, 3) < 0.03);
    CHECK(pull(joint::hips, {0.1, -0.25, 0}, 5) < 0.03);
    CHECK(pull(joint::head, {-0.2, -0.04, 0}, 7) < 0.05);

    user.window->playback().seek(9);
    const Vec3 shoulder = plain.at(joint::right_arm, 9);
    user.drag(
        line(shoulder + 0.7 * (plain.at(joint::right_forearm, 9) - shoulder), shoulder - Vec3(0.3, 0, 0)));
    const Played turned = user.played();
    CHECK(user.document().scene().keys.at(4).joint == "RightArm");
    CHECK(turned.at(joint::right_arm, 9).isApprox(shoulder));
    CHECK(turned.at(joint::right_forearm, 9).y() == Approx(shoulder.y()).margin(0.06));
}

TEST_CASE("a prop is keyed: moved, turned, scaled, hidden and shown") {
    scene::Scene scene = sketch({forward(0, 4)});
    add_prop(scene, "crate", {2, 0, 1});
    User user(scene);
    user.press("Pose");
    user.window->playback().seek(1);
    const double top = user.played().stage.set.props[0].size.y();
    user.drag(line({2, top, 1}, {2, top, 2.5}));
    const double ring = scene::level(user.played().stage.set.props[0].size).norm() / 2 + 0.2;
    user.drag(line({2, 0, 2.5 + ring}, {2 + ring, 0, 2.5}));
    user.fill_in("Scale (×)", "1.5");
    for (const auto& [time, word] : {std::pair(2, "Hide"), {3, "Show"}}) {
        user.window->playback().seek(time);
        user.right_click({2, 0.3, 2.5});
        user.choose(QString(word) + " from the playhead on");
    }
    const Played played = user.played();
    CHECK(prop_at(played, "crate", 0).mark.at == Vec3(2, 0, 1));
    CHECK((prop_at(played, "crate", 1).mark.at - Vec3(2, 0, 2.5)).norm() < 0.08);
    CHECK(prop_at(played, "crate", 1).mark.facing == Approx(pi / 2).margin(0.15));
    CHECK(prop_at(played, "crate", 1).scale == Approx(1.5));
    CHECK_FALSE(prop_at(played, "crate", 2.5).is_seen);
    CHECK(prop_at(played, "crate", 3.1).is_seen);
}

TEST_CASE("one click frames a single, a two-shot and an over-the-shoulder, on one side of the line") {
    scene::Scene scene = with_bob(sketch({}), {0, 0, GENERATE(1.0, 3.5)}, 180);
    scene.duration = 6;
    User user(scene);
    const std::array framings{"Two-shot", "Single", "Over the shoulder"};
    for (int i = 0; i < 3; ++i) {
        user.window->playback().seek(2 * i);
        user.press("Camera");
        user.choose(framings[i]);
        user.take_focus();
        const Played played = user.played();
        CAPTURE(framings[i]);
        CHECK(played.film.cuts.at(i).start == 2 * i);
        CHECK(viewpoint(played, i, 2 * i).eye.x() * viewpoint(played, 0, 0).eye.x() > 0);
        CHECK(user.window->viewport().camera().eye().isApprox(viewpoint(played, i, 2 * i).eye));
        for (const std::size_t actor : {0, i == 1 ? 0 : 1})
            CHECK(in_picture(played, 2 * i, face_of(played, actor, 2 * i)).cwiseAbs().maxCoeff() < 0.85);
    }
}

TEST_CASE("a camera is placed from the view, given a lens, moved, and drawn from") {
    User user(sketch({forward(0, 3)}));
    const view::Camera seen = user.window->viewport().camera();
    user.key("n");
    CHECK((user.window->viewport().camera().eye() - seen.eye()).norm() < 0.002);
    user.fill_in("Lens (mm)", "85");
    user.fill_in("Aspect", "4:3");
    CHECK(viewpoint(user.played(), 0, 0).spread == Approx(18.0 / 85));
    CHECK(user.document().scene().cameras[0].aspect == 1.3333);

    user.send(user.move_to(seen.focus) + QStringList{"click", "--repeat", "2", "4"});
    CHECK((viewpoint(user.played(), 0, 0).eye - seen.focus).norm() ==
          Approx(seen.distance / 1.15 / 1.15).margin(0.02));
    user.key("ctrl+z");

    user.key("7");
    user.key("shift+f");
    user.key("v");
    const Vec3 at = seen.eye() + Vec3(1, 0, -1);
    user.drag(line(seen.eye(), at));
    CHECK((viewpoint(user.played(), 0, 0).eye - at).norm() < 0.1);
    user.key("m");
    user.drag(line(at, at + Vec3(2, 0, -1)));
    user.drag(line(at, {0, 1.3, 0}));
    const Played played = user.played();
    const director::Viewpoint last = viewpoint(played, 0, played.take.duration());
    CHECK((last.eye - at - Vec3(2, 0, -1)).norm() < 0.2);
    CHECK(last.target.z() == Approx(3).margin(0.1));
}

TEST_CASE("an actor who is renamed keeps their directions") {
    scene::Scene scene = sketch({});
    scene.actors[0].name = "Maud";
    scene.directions = {{.id = "d1", .text = "Maud, wave"}};
    User user(scene);
    user.press("Select");
    user.click(Vec3(0, 1.2, 0));
    user.fill_in("Name", "Edith");
    CHECK(user.document().scene().directions[0].text == "Edith, wave");
    CHECK(user.played().actions() == Words{"wave"});
}

TEST_CASE("a tablet's pen draws, its button lifts the stroke, and its other end erases") {
    User user(sketch({}));
    user.key("m");
    studio::Viewport& viewport = user.window->viewport();
    using Type = QPointingDevice::PointerType;
    const auto trace = [&](Type end, const Points& points, Qt::MouseButtons held) {
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, end,
                                  QInputDevice::Capability::Position, 1, 2);
        const Points places = scene::Curve(points).samples(0.05);
        for (std::size_t i = 0; i <= places.size(); ++i) {
            const scene::Vec2 pixel = viewport.camera().project(places[std::min(i, places.size() - 1)]);
            const auto type = i == 0              ? QEvent::TabletPress
                              : i < places.size() ? QEvent::TabletMove
                                                  : QEvent::TabletRelease;
            QTabletEvent event(type, &pen, {pixel.x(), pixel.y()}, {}, 0.5, 0, 0, 0, 0, 0, {},
                               type == QEvent::TabletMove ? Qt::NoButton : Qt::LeftButton, held);
            QApplication::sendEvent(&viewport, &event);
        }
        user.document().settle();
    };
    trace(Type::Pen, placed(sketch({arch(0, 1.3, 0.5)}), {Vec3::Zero(), pi / 2}).strokes[0].points,
          Qt::LeftButton | Qt::RightButton);
    CAPTURE(write_scene(user.document().scene()));
    CHECK(user.played().actions() == Words{"jump"});
    trace(Type::Eraser, line({0.65, 0.7, 0}, {0.65, 0.3, 0}), Qt::LeftButton);
    CHECK(user.document().scene().strokes.empty());
}

TEST_CASE("an actor who is dropped on a chair starts seated, until dragged off it") {
    scene::Scene scene = sketch({});
    scene.props.push_back({.id = "chair", .kind = "chair", .at = {2, 0, 0}});
    User user(scene);
    user.key("7");
    user.key("shift+f");
    user.key("v");
    user.drag(line({0, 0.97, 0}, {2, 0.97, 0}));
    CHECK(user.document().scene().actors[0].starts.on == "chair");
    CHECK(user.played().at(joint::hips, 0).y() < 0.6);
    user.drag(line({2, 0.57, 0.08}, {0.5, 0.57, 0}));
    CHECK(!user.document().scene().actors[0].starts.on);
}
