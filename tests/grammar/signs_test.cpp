#include "grammar/signs/sign_book.h"
#include "motionlib/actions/action_files.h"
#include "scene/files.h"
#include "tests/support/doodles.h"
#include "tests/support/files.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

Points sign_for(const std::string& action, const Vec3& middle = overhead) {
    return stood_up(UnsteadyHand::fitted(comic_signs().at(action)), middle);
}

Doodle shape_called(const std::string& name) {
    return UnsteadyHand::fitted(other_shapes().at(name));
}

scene::Scene with_a_triangle_for(const std::string& as) {
    scene::Scene scene = sketch({stood_up(shape_called("triangle"), overhead)});
    scene.signs = {{.id = "mine", .as = as, .examples = {other_shapes().at("triangle")}}};
    return scene;
}

std::string meaning_in(const grammar::SignBook& book, const Doodle& drawing) {
    const grammar::SignBook::Likeness likeness = book.look_up(drawing);
    return likeness.is_a_match() ? likeness.as : "";
}

}  // namespace

TEST_CASE("each built-in sign is read at any size, from any side, however it is drawn") {
    UnsteadyHand hand(1);
    for (const auto& [action, shape] : comic_signs()) {
        for (int i = 0; i < 6; ++i) {
            CAPTURE(action, i);
            const Played played(sketch({stood_up(hand.draw(shape), overhead, 0.12 + 0.1 * i, 1.1 * i)}));
            CHECK(played.actions() == Words{action});
            CHECK(played.diagnostics.empty());
        }
    }
}

TEST_CASE("taught shapes are told apart, and scribbles and other shapes are no sign") {
    UnsteadyHand hand(2);
    std::vector<scene::Sign> taught;
    for (const auto& [name, shape] : other_shapes())
        taught.push_back({name, name, {hand.draw(shape), hand.draw(shape), hand.draw(shape)}});
    const grammar::SignBook built_in({}, *motionlib::built_in_actions());
    const grammar::SignBook all(taught, *motionlib::built_in_actions());
    int right = 0;
    int mistaken = 0;
    for (const auto& [name, shape] : other_shapes()) {
        for (int i = 0; i < 25; ++i) {
            const Doodle drawn = hand.draw(shape);
            right += meaning_in(all, drawn) == name ? 1 : 0;
            mistaken += meaning_in(built_in, drawn).empty() ? 0 : 1;
        }
    }
    CHECK(right >= 294);  // of 300
    CHECK(mistaken <= 9);
    int read = 0;
    for (int i = 0; i < 200; ++i) read += meaning_in(all, hand.scribble()).empty() ? 0 : 1;
    CHECK(read <= 6);
}

TEST_CASE("a pattern may have any number of repeats, but a figure keeps its way up") {
    const auto teeth = [](int count) {
        return through(
            doodled([=](double u) { return scene::Vec2(u * count, std::lround(u * count) % 2 * 3); }, count));
    };
    const auto on_its_side = [](Doodle shape) {
        for (scene::Vec2& point : shape) point = point.reverse().eval();
        return shape;
    };
    const std::vector<scene::Sign> taught{{"a", "saw", {teeth(7)}}, {"b", "cap", {shape_called("cap")}}};
    const grammar::SignBook book(taught, {});
    CHECK(meaning_in(book, teeth(13)) == "saw");
    CHECK(meaning_in(book, on_its_side(teeth(4))) == "saw");
    CHECK(meaning_in(book, on_its_side(shape_called("cap"))).empty());
    CHECK(meaning_in(book, {{1, 1}, {1, 1}}).empty());
}

TEST_CASE("a sign is done where it is drawn: on a ghost, in mid-path, or over one who has sat down") {
    SECTION("a ghost, whose path is listed later") {
        const Played played(sketch({sign_for("shrug", {0, 2.2, 3}), forward(0, 3)}));
        CHECK(played.actions() == Words{"walk", "shrug"});
        CHECK(played.at(joint::hips, played.step("s1").end).z() == Approx(3).margin(0.1));
    }
    SECTION("mid-path") {
        const Played played(sketch({forward(0, 6), sign_for("angry", {0, 2.2, 3})}));
        CHECK(played.at(joint::hips, played.step("s2").start).z() == Approx(3).margin(0.3));
        CHECK(played.stage[played.mood_at(0, played.take.duration())].name == "angry");
    }
    SECTION("seated") {
        const Played played(sketch({line(hips, {0, 0.1, 0}), sign_for("sleep", {0, 1.4, -0.2})}));
        CHECK(played.actions() == Words{"sit", "sleep"});
        CHECK(played.last(joint::hips).y() < 0.3);
    }
    SECTION("the nearer of two") {
        const Played played(with_bob(sketch({sign_for("dance", {0.55, 2.2, 0})}), {0.8, 0, 0}));
        CHECK(played.step("s1").actor == 1);
    }
    SECTION("pinned on the figure, or to the actor") {
        scene::Scene scene = sketch({sign_for("shrug"), sign_for("dance")});
        scene.strokes[0].on = scene::Attachment{{"ada"}};
        scene.strokes[1].actor = "ada";
        CHECK(Played(scene).actions() == Words{"shrug", "dance"});
    }
}

TEST_CASE("ink over a head that is no sign says so, and ink elsewhere is no sign") {
    const Played unknown(sketch({stood_up(shape_called("triangle"), overhead)}));
    CHECK(unknown.steps.empty());
    CHECK(unknown.tree.readings[0].overhead == 0);
    CHECK(contains(unknown.tree.readings[0].reason, "is no known sign"));
    for (const Vec3& middle : {Vec3(0, 3.2, 0), Vec3(1.5, 2.2, 0), Vec3(0.7, 1.7, 0)}) {
        const Played elsewhere(sketch({sign_for("proud", middle)}));
        CHECK(elsewhere.steps.empty());
        CHECK(!elsewhere.tree.readings[0].overhead);
    }
}

TEST_CASE("ink over a head that has another reading keeps it") {
    const auto label_with_a_sign_of_its_shape = [](scene::Scene scene) {
        scene.signs = {{"mine", "bow", {grammar::doodle_of(scene.strokes[0].points)}}};
        return Played(scene).tree.readings[0].label;
    };
    CHECK(label_with_a_sign_of_its_shape(sketch({ring({0, 1.85, 0}, 0.25, 350)})) == "rotate");
    CHECK(label_with_a_sign_of_its_shape(sketch({line({0, 1.78, 0}, {0.3, 2.4, 0})})) == "look");
    scene::Scene filmed = sketch({sign_for("sleep")});
    CHECK(label_with_a_sign_of_its_shape(filmed) == "bow");
    filmed.cameras = {{.id = "crane", .at = filmed.strokes[0].points.front()}};
    CHECK(label_with_a_sign_of_its_shape(filmed) == "dolly");
    scene::Scene pinned = sketch({sign_for("sleep")});
    pinned.strokes[0].on = {{"ada"}, scene::Part::right_hand};
    CHECK(label_with_a_sign_of_its_shape(pinned) == "wave");
}

TEST_CASE("a scene's sign comes before a built-in one, and may stand for anything") {
    scene::Scene scene = sketch({sign_for("blow_kiss")});
    scene.signs = {
        {.id = "love", .as = "hug", .examples = {UnsteadyHand(3).draw(comic_signs().at("blow_kiss"))}}};
    const Played hugged(with_bob(scene, {0, 0, 3}));
    CHECK(hugged.step("s1").action == "hug");
    CHECK((hugged.endings[0].mark.at - hugged.endings[1].mark.at).norm() < 0.9);

    CHECK(most(Played(with_a_triangle_for("jump")).track(joint::hips, 1)) > 1.15);
    const Played ran(with_a_triangle_for("run"));
    CHECK(ran.actions() == Words{"run"});
    CHECK(ran.last(joint::hips).z() > 1);
    CHECK(Played(with_a_triangle_for("sit")).last(joint::hips).y() < 0.3);
    CHECK(contains(Played(with_a_triangle_for("clip:Jig")).diagnostics.at(0).message, "the clip \"Jig\""));
    CHECK(contains(Played(with_a_triangle_for("eat")).diagnostics.at(0).message, "nothing here to eat"));
    CHECK(contains(Played(with_a_triangle_for("open")).diagnostics.at(0).message, "needs a prop"));
    CHECK(contains(Played(with_a_triangle_for("wavve")).diagnostics.at(0).message,
                   R"(sign "mine" stands for "wavve", which is no action; did you mean "wave"?)"));
}

TEST_CASE("an action's file may carry a sign, or a rule that takes one") {
    const TemporaryFolder folder;
    scene::write_file(folder.path / "dip.action", R"({"sign": [[[0, 0], [1, 1.7], [2, 0], [0, 0]]],
        "drawing": ["takes s: head_sign", "where s.means == 'shrug' and s.extent > 0.3m"],
        "phases": [{"seconds": 0.5, "pose": {"spine": [30, 0, 0]}}, {"seconds": 0.5}]})");
    scene::Scene scene =
        sketch({stood_up(shape_called("triangle"), overhead), sign_for("shrug"), sign_for("sleep")});
    scene.actions = {(folder.path / "dip.action").string()};
    CHECK(Played(scene).actions() == Words{"dip", "dip", "sleep"});
}

TEST_CASE("signs are saved, and a wrong one is refused with its place") {
    const scene::Scene scene = with_a_triangle_for("bow");
    CHECK(scene::read_scene(write_scene(scene), "x").scene.signs == scene.signs);
    const auto with = [](std::string_view examples) {
        return refusal([&] {
            scene::read_scene(
                fmt::format(R"({{"cueline": 1, "signs": [{{"id": "a", "as": "bow", "examples": {}}}]}})",
                            examples),
                "x");
        });
    };
    CHECK(contains(with("[]"), "signs[0].examples: has 0 drawings"));
    CHECK(contains(with("[[0, 0], [1, 1]]"), "examples[0][0]: expected a point"));
    CHECK(contains(with("[[[2, 2], [2, 2]]]"), "examples[0]: a drawing needs two points"));
    const scene::LoadedScene older = scene::read_scene(R"({"cueline": 1, "signs": [{"text": "EXIT"}]})", "x");
    CHECK(contains(write_scene(older.scene), "EXIT"));
}
