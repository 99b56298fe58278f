// The generated cast, and its hands.
#include "tests/support/people.h"

#include <set>

#include "director/load/example_scene.h"
#include "motionlib/actions/action_files.h"
#include "motionlib/people/person.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;
using motionlib::Finger;

namespace {

constexpr double deepest_touch = 0.015;  // metres, which is about the give of clothes and flesh

scene::Scene cast_of(std::string_view json) {
    return scene::read_scene(fmt::format(R"({{"cueline": 1, "actors": [{}]}})", json), "cast").scene;
}

const std::array<scene::BodyChoices, 3> three_bodies{
    {{.kind = "woman"}, {.kind = "man", .build = "heavy"}, {.kind = "boy"}}};

}  // namespace

TEST_CASE("each new actor is a new person, whose choices can be made") {
    scene::Scene scene;
    for (int i = 0; i < 12; ++i)
        scene.actors.push_back({.id = fmt::format("a{}", i), .at = {double(i), 0, 0}});
    std::set<scene::Appearance> looks;
    for (const scene::CastMember& member : Played(scene).stage.cast) looks.insert(member.appearance);
    CHECK(looks.size() == 12);

    const Played chosen(
        cast_of(R"({"id": "tom", "at": [0, 0, 0]}, {"id": "b", "at": [1, 0, 0], "body": "girl"},
        {"id": "c", "at": [2, 0, 0], "height": 1.6, "body": {"kind": "man", "age": "old", "coat": true, "hair": "long"}})"));
    CHECK(chosen.stage.cast[0].appearance.kind == scene::BodyKind::man);
    CHECK(chosen.stage.cast[1].height == 1.28);
    CHECK(chosen.stage.cast[2].height == 1.6);
    CHECK(chosen.stage.cast[2].appearance.hair_color == scene::HairColor::grey);
    CHECK(chosen.stage.cast[2].appearance.hair == scene::HairStyle::loose);
}

TEST_CASE("a body that an older scene had for a note of its own is a warning, and is kept") {
    const std::string text =
        R"({"cueline": 1, "actors": [{"id": "a", "at": [0, 0, 0], "body": "lanky", "acting": "wooden"}]})";
    const scene::LoadedScene loaded = scene::read_scene(text, "old");
    CHECK_THAT(loaded.diagnostics.at(0).message,
               Catch::Contains("\"lanky\" is left out, as it is not woman, man"));
    CHECK_THAT(loaded.diagnostics.at(1).message, Catch::Contains("as it is not true or false"));
    CHECK_THAT(scene::write_scene(loaded.scene), Catch::Contains("lanky") && Catch::Contains("wooden"));
}

TEST_CASE("a child has a larger head and shorter legs than a small adult") {
    const Played played(cast_of(R"({"id": "a", "at": [0, 0, 0], "height": 1.2, "body": "boy"},
                                   {"id": "b", "at": [1, 0, 0], "height": 1.2, "body": "man"})"));
    const auto head_of = [&](std::size_t actor) {
        return played.take.body(actor).offset(joint::head_end).y();
    };
    CHECK(head_of(0) > 1.2 * head_of(1));
    CHECK(played.take.body(0).leg() < 0.93 * played.take.body(1).leg());
    CHECK(played.at(joint::head_end, 0).y() == Approx(1.2).margin(0.02));
}

TEST_CASE("every choice of a body makes a whole person, of their height, at every detail", "[slow]") {
    for (std::size_t i = 0; i < scene::count_of<scene::HairStyle>; ++i) {
        const scene::Appearance looks{.kind = scene::BodyKind(i % 4),
                                      .build = scene::Physique(i % 3),
                                      .age = scene::Age(i / 3),
                                      .hair = scene::HairStyle(i),
                                      .beard = i == 1,
                                      .top = scene::Top(i % 2),
                                      .bottom = scene::Bottom(i % 3),
                                      .coat = i > 5,
                                      .hat = scene::Hat(i % 4 % 3)};
        const motionlib::Body body = motionlib::make_body(1.6);
        std::size_t coarser = 0;
        for (const motionlib::Detail detail :
             {motionlib::Detail::far, motionlib::Detail::middle, motionlib::Detail::near}) {
            const auto skin = skin_of(body, looks, detail);
            std::size_t triangles = 0;
            for (const scene::Mesh& mesh : skin->meshes) {
                triangles += mesh.triangles.size();
                const auto is_whole = [](const scene::SkinWeights& it) {
                    return std::abs(Eigen::Vector4f(it.weights.data()).sum() - 1) < 1e-4;
                };
                CHECK(std::ranges::all_of(mesh.skin, is_whole));
            }
            CHECK(std::ranges::count(skin->meshes, "hair", &scene::Mesh::name) == (i > 0 ? 1 : 0));
            CHECK(std::ranges::count(skin->meshes, "hat", &scene::Mesh::name) ==
                  (looks.hat != scene::Hat::none ? 1 : 0));
            CHECK(bounds_of(skin->meshes).min().y() == Approx(0).margin(0.015));
            CHECK(bounds_of(skin->meshes).max().y() == Approx(1.63).margin(0.04));
            CHECK(triangles > 2 * std::exchange(coarser, triangles));
        }
    }
}

TEST_CASE("a hand is relaxed, points, makes a fist, and closes farther round a thinner thing") {
    scene::Scene scene = with_bob(sketch({}), {0, 0, 3});
    const Portrait relaxed(Played(scene), 0, 0);
    scene.directions = {{.id = "d1", .text = "Ada, point at Bob"}};
    const Portrait pointing(Played(scene), 0, 1);
    CHECK(pointing.reach_of(motionlib::right, Finger::index) >
          relaxed.reach_of(motionlib::right, Finger::index));
    CHECK(pointing.reach_of(motionlib::right, Finger::middle) <
          0.6 * relaxed.reach_of(motionlib::right, Finger::middle));

    const auto holding = [&](double thickness) {
        scene.props.clear();
        add_prop(scene, "table", {0, 0, 0.85});
        add_prop(scene, "glass", {-0.1, 0.75, 0.5}).size = Vec3(thickness, 0.13, thickness);
        scene.directions[0].text = "Ada, pick up the glass";
        const Played played(scene);
        const double end = played.take.duration() + 1;
        const Portrait now(played, 0, end);
        // Every knuckle is near the glass's side, and none is in it.
        for (int segment = 0; segment < motionlib::segments_of_a_finger; ++segment) {
            const Vec3 knuckle = now.frames[motionlib::twin_of(joint_of(Finger::middle, segment))].position;
            CHECK(scene::level(knuckle - played.take.prop(1, end).mark.at).norm() ==
                  Approx(thickness / 2 + 0.014).margin(0.016));
        }
        return now.reach_of(motionlib::right, Finger::middle);
    };
    CHECK(holding(0.03) < holding(0.08) - 0.02);
}

TEST_CASE("a thing is put down on the table that is in the way, and picked off the floor round the knee") {
    scene::Scene scene = sketch({});
    scene.directions = {{.id = "d1", .text = "Ada, pick up the glass, then put it down"}};
    add_prop(scene, "glass", {0, 0, 0.6});
    const Played stooping(scene);
    CHECK(deepest_hand(stooping, 0, stooping.take.duration()).first < deepest_touch);

    scene.props[0].at = {0, 0.75, 0.55};
    add_prop(scene, "table", {0, 0, 0.85});
    const Played played(scene);
    CHECK(played.take.prop(0, played.take.duration()).mark.at.y() == Approx(0.75));
}

TEST_CASE("in every action and mood, the skin keeps its girth and no hand goes into its own body", "[slow]") {
    const scene::ActionLibrary& actions = *motionlib::built_in_actions();
    for (const scene::ActionId id : actions.ids()) {
        if (!actions[id].is_a_step() && !actions[id].mood) continue;
        scene::Scene scene = director::example_scene(actions[id]);
        if (actions[id].mood) {
            scene.directions[0].text +=
                ". Ada, walk forward 3 metres, say 'No, I told you all that it was mine. Why wait here?' and "
                "wait 40 seconds";
        }
        for (const scene::BodyChoices& body : three_bodies) {
            scene.actors[0].body = body;
            const Played played(scene);
            const auto [depth, time] = deepest_hand(played, 0, played.take.duration());
            INFO(actions[id].name << " by a " << *body.kind << ", at " << time);
            CHECK(depth < deepest_touch);
            CHECK(thinnest_joint(played, 0, std::min(played.take.duration(), 10.0)) > 0.85);
        }
    }
}
