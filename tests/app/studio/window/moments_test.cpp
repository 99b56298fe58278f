#include "tests/app/studio/fights.h"
#include "tests/app/studio/window/editor.h"

using namespace cueline;
using namespace cueline::test;

namespace {

const scene::Anchor contact{.of = "s1", .moment = "contact"};

}  // namespace

TEST_CASE("the cue pen takes a punch's contact, and the inspector lets go of it") {
    Editor user(fight());
    const studio::Labels& labels = user.window->viewport().labels();
    QStringList captions;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] { captions << labels.caption(); });
    watcher.start(10);
    user.key("c");
    user.send(user.move_to(bobs_face) + QStringList{"sleep", "1"});
    CHECK(captions.contains("contact of punch"));

    user.drag(line(bobs_face, {-2.5, 0, -1}));
    REQUIRE(user.document().scene().strokes.size() == 3);
    CHECK((*user.document().scene().strokes[2].joins)[0] == contact);
    CHECK(user.played().step("s2").start == Approx(time_of(user.played(), "s1", "contact")));
    CHECK(labels.text_of_label(2) == "together · contact");

    user.pick("First end", "no moment: its end");
    CHECK(user.played().step("s2").start == Approx(user.played().step("s1").end));
    user.pick("First end", "contact of punch");
    CHECK(user.played().step("s2").start == Approx(time_of(user.played(), "s1", "contact")));
    for (int i = 0; i < 3; ++i) user.key("ctrl+z");
    CHECK(user.document().scene() == fight());
}

TEST_CASE("cuts, keys and directions are dragged onto a moment, and move with it") {
    scene::Scene scene = fight();
    scene.strokes[0].delay = 1;
    scene.directions = {{.id = "d1", .text = "Cleo, wave", .at = 3.0}};
    scene.cameras = {{.id = "a", .at = {5, 1.5, 0}}, {.id = "b", .at = {5, 1.5, 4}}};
    scene.shots = {{.id = "one", .camera = "a"}, {.id = "two", .camera = "b", .start = 2.5}};
    scene.keys = {{.id = "k", .of = "bob", .at = 0.3, .part = scene::Part::hips, .offset = Vec3(0, -0.2, 0)}};
    Editor user(scene);
    REQUIRE(user.layout().lanes.moments.size() == 1);
    const double lands = time_of(user.played(), "s1", "contact");
    const double beside = lands + 3 / user.layout().pixels_a_second;
    user.shift(user.on(user.block("2", 0), 0.2), beside - 2.5);
    user.shift(user.layout().place_of(user.layout().lanes.keys.at(0)), beside - 0.3);
    user.shift(user.on(user.block("wave", 3), 0.5), beside - user.block("wave", 3).start);
    CHECK(user.document().history().count() == 3);
    const scene::Scene& edited = user.document().scene();
    CHECK(edited.shots[1].start == scene::Moment(contact));
    CHECK(edited.keys[0].at == scene::Moment(contact));
    CHECK(edited.directions[0].at == scene::Moment(contact));

    user.shift(user.on(user.block("punch", 1), 0.7), 0.5);
    const Played played = user.played();
    const double later = time_of(played, "s1", "contact");
    CHECK(later == Approx(lands + 0.5).margin(0.06));
    CHECK(played.film.cuts[1].start == Approx(later));
    CHECK(*played.key_times[0] == Approx(later));
    CHECK(played.step("d1").start == Approx(later));

    user.shift(user.on(user.block("wave", 3), 0.5), -0.8);
    CHECK(user.played().step("d1").start == Approx(later - 0.8).margin(0.06));
}

TEST_CASE("a cut at a playhead near a moment is on it, and keeps its place if the action changes") {
    Editor user(fight());
    const double lands = time_of(user.played(), "s1", "contact");
    user.click(user.lanes(), user.on_the_ruler(lands + 0.06));
    REQUIRE(user.window->playback().time() > lands + 0.02);
    user.key("n");
    CHECK(user.document().scene().shots.back().start == scene::Moment(contact));
    CHECK(user.played().film.cuts.back().start == Approx(lands));

    user.document().edit("Pin",
                         [](scene::Scene& scene, const grammar::ParseTree&) { scene.strokes[0].as = "nod"; });
    CHECK_FALSE(std::get<scene::Anchor>(user.document().scene().shots.back().start).moment);
    CHECK(user.played().diagnostics.empty());
}

TEST_CASE("a cue is made from a moment on the timeline, and its end is dragged to another") {
    Editor user(vaulting());
    const auto at = [&](const char* name) {
        return QPointF(user.layout().x_of(time_of(user.played(), "s2", name)) + 1,
                       user.on(user.block("vault", 1), 0).y());
    };
    user.drag(user.lanes(), at("contact"), user.on(user.block("walk", 2), 0));
    CHECK(user.played().step("s4").start == Approx(time_of(user.played(), "s2", "contact")));
    user.drag(user.lanes(), at("contact"), at("land"));
    CHECK((*user.document().scene().strokes.back().joins)[0].moment == "land");
    CHECK(user.played().step("s4").start == Approx(time_of(user.played(), "s2", "land")));
    user.key("ctrl+z");
    CHECK(user.played().step("s4").start == Approx(time_of(user.played(), "s2", "contact")));
}
