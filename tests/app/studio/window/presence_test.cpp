#include "tests/app/studio/fights.h"
#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

TEST_CASE("an entrance and an exit are set at the playhead, dragged and cleared") {
    Editor user(with_bob(sketch({forward(0, 6)}), {2, 0, 1}));
    const auto bob = [&] { return user.played().take.presence(1); };
    const auto offer_at = [&](double time) {
        user.click(user.lanes(), user.on_the_ruler(time));
        user.right_click({2, 1, 1});
    };
    offer_at(1);
    user.choose("Enters now");
    offer_at(3);
    user.choose("Leaves now");
    CHECK(bob().enters == Approx(1).margin(0.05));
    CHECK(bob().leaves == Approx(3).margin(0.05));
    CHECK(user.document().history().count() == 2);
    REQUIRE(user.layout().lanes.absences.size() == 2);

    // Both go with Ada's walk.
    user.shift(user.on(user.block("walk", 1), 0.5), 0.5);
    CHECK(bob().enters == Approx(1.5).margin(0.08));
    CHECK(bob().leaves == Approx(3.5).margin(0.08));

    const auto grip = [&](std::size_t i) {
        return user.layout().grip_of(user.layout().lanes.absences.at(i)).center();
    };
    user.shift(grip(0), 0.7);
    user.shift(grip(1), 0.6);
    CHECK(bob().enters == Approx(2.2).margin(0.1));
    CHECK(bob().leaves == Approx(4.1).margin(0.1));
    user.shift(grip(1), -3);
    CHECK(bob().leaves > bob().enters);
    user.key("ctrl+z");

    // They keep their times when what they went with is deleted.
    const director::Presence before = bob();
    user.click(user.lanes(), user.on(user.block("walk", 1), 0.5));
    user.key("Delete");
    CHECK(bob().enters == Approx(before.enters).margin(0.002));
    CHECK(bob().leaves == Approx(before.leaves).margin(0.002));

    for (const char* command : {"Clear the entrance", "Clear the exit"}) {
        user.send(user.move_to(user.lanes(), {30, user.layout().top_of(2) + 10}) + QStringList{"click", "3"});
        user.choose(command);
    }
    CHECK(bob().enters == 0);
    CHECK(bob().leaves == HUGE_VAL);
}

TEST_CASE("an entrance near a moment is on it, unless that would break a cue") {
    scene::Scene scene = fight();
    const bool waits = GENERATE(false, true);
    if (waits) add_cue(scene, {"s2", 0}, {"s1", 0});
    Editor user(scene);
    const double lands = time_of(user.played(), "s1", "contact");
    user.click(user.lanes(), user.on_the_ruler(lands + 0.06));
    user.send(user.move_to(user.lanes(), {30, user.layout().top_of(3) + 10}) + QStringList{"click", "3"});
    user.choose("Enters now");
    const Played played = user.played();
    CHECK(played.take.presence(2).enters == Approx(lands).margin(0.002));
    CHECK(played.step("s2").start == Approx(lands).margin(0.002));
    CHECK(played.diagnostics.empty());
    CHECK(std::holds_alternative<double>(*user.document().scene().actors[2].enters) == waits);
    CHECK(user.document().history().count() == 1);
}

TEST_CASE("the inspector says what an actor starts on and with") {
    scene::Scene scene = sketch({forward(0, 3)});
    add_prop(scene, "chair", {2, 0, 0});
    add_prop(scene, "table", {-2, 0, 0});
    add_prop(scene, "glass", {-2, 0.75, 0.2});
    add_prop(scene, "book", {-2, 0.75, -0.2});
    Editor user(scene);
    user.click(user.lanes(), {30, user.layout().top_of(1) + 10});
    user.pick("On", "chair");
    user.pick("Holding", "glass");
    user.pick("And holding", "book");
    const Played seated = user.played();
    CHECK(seated.diagnostics.empty());
    CHECK((seated.at(joint::hips, 0) - Vec3(2, 0.55, 0)).norm() < 0.25);
    CHECK((prop_at(seated, "glass", 0).mark.at - seated.at(on_side(motionlib::right, joint::left_hand), 0))
              .norm() < 0.25);
    CHECK((prop_at(seated, "book", 0).mark.at - seated.at(joint::left_hand, 0)).norm() < 0.25);
    CHECK(seated.endings[0].mark.at.isApprox(Vec3(0, 0, 3), 0.01));
    CHECK(user.document().history().count() == 3);

    user.pick("On", "table");
    CHECK(user.played().at(joint::hips, 0).y() > 1.6);
    user.pick("On", "the floor");
    user.pick("Starts", "kneel");
    CHECK(user.played().diagnostics.empty());
    CHECK(user.played().at(joint::hips, 0).y() < 0.7);

    user.scroll_to(*user.window->inspector().editor_of("Enters (s)"));
    user.fill_in("Enters (s)", "2");
    CHECK(user.played().take.presence(0).enters == 2);
}

TEST_CASE("an actor who is put on a car sits in it, and a stroke from its bonnet is its route") {
    scene::Scene scene;
    add_prop(scene, "car", {0, 0, 0}, 90);
    Editor user(scene);
    user.key("a");
    user.click({0, 1.2, 0});
    REQUIRE(user.document().scene().actors.at(0).starts.on == "car");
    user.key("m");
    user.drag({{1.7, 0.8, 0}, {2.6, 0, 0}, {3.4, 0, 0}});
    const Played played = user.played();
    CHECK(played.diagnostics.empty());
    CHECK(played.actions() == Words{"drive"});
    CHECK(played.last(joint::hips).x() > 2);

    user.key("Home");
    const Vec3 ghost = played.take.prop(0, played.take.duration()).mark.at;
    user.key("shift+f");
    user.drag({ghost + Vec3(1.5, 0.8, 0), ghost + Vec3(2.6, 0, -1), ghost + Vec3(3, 0, -3)});
    CHECK(user.played().diagnostics.empty());
    CHECK(user.played().actions() == Words{"drive", "drive"});
}

TEST_CASE("what is seen under a tree's crown is picked, and not the tree") {
    scene::Scene scene;
    add_prop(scene, "tree", {0, 0, 0});
    add_prop(scene, "crate", {0.9, 0, -0.3});
    Editor user(scene);
    user.document().select("tree");
    user.key("1");
    user.key("f");
    user.document().select("");
    user.key("v");
    user.click({0.9, 0.3, -0.3});
    CHECK(user.document().selection() == "crate");
    user.document().select("");
    user.click({0, 1, 0});
    CHECK(user.document().selection() == "tree");
}
