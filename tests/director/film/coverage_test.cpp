#include "director/cover.h"
#include "director/timing/anchors.h"
#include "scene/entries.h"
#include "tests/director/film/pictures.h"

using namespace cueline;
using namespace cueline::test;

namespace {

/// As it is read back from its file.
scene::Scene covered(scene::Scene scene) {
    director::cover(scene, director::perform(scene), director::Assets::in_process());
    scene::LoadedScene loaded = scene::read_scene(scene::write_scene(scene), "covered");
    CHECK(loaded.diagnostics.empty());
    loaded.scene.folder = scene.folder;
    return loaded.scene;
}

/// Two to five people in a rough ring, in the open or in a room, some of them seated, and some with a table
/// between.
scene::Scene conversation(unsigned seed) {
    std::mt19937 random(seed);
    const std::array names{"Ada", "Bob", "Cy", "Di", "Ed"};
    const std::array lines{
        "No.",
        "Why not?",
        "I told you so!",
        "We can talk about it in the morning.",
        "You never once asked me what I wanted, and now it is too late!",
        "When we first came here there was nothing but the river and the mill, and my father said "
        "that it would never change, and for twenty years he was right."};
    const std::size_t count = 2 + seed % 4;
    const double radius = uniform(random, 0.55, 1.1) + 0.12 * double(count);
    const double turn = uniform(random, -pi, pi);
    const bool sits = random() % 4 == 0;
    scene::Scene scene{.seed = seed};
    for (std::size_t i = 0; i < count; ++i) {
        const double angle = turn + 2 * pi * (double(i) + uniform(random, -0.15, 0.15)) / double(count);
        scene::Actor actor{.id = names.at(i),
                           .at = radius * uniform(random, 0.9, 1.2) * scene::ahead(angle),
                           .facing = scene::degrees(angle + pi) + uniform(random, -15, 15),
                           .height = uniform(random, 1.5, 1.95)};
        if (sits) actor.starts.on = add_prop(scene, "chair", actor.at, actor.facing).id;
        scene.actors.push_back(actor);
    }
    if (radius > 1.25 && random() % 2 == 0) add_prop(scene, "table", Vec3::Zero());
    if (const auto wall = [&] { return 1.2 * radius + uniform(random, 0.8, 2.5); }; random() % 3 > 0) {
        const std::array sides{wall(), wall(), wall(), wall()};
        scene.rooms = {room("room", -sides[0], -sides[1], sides[2], sides[3])};
    }
    std::size_t speaker = 0;
    for (int i = 0; i < 9; ++i) {
        speaker = (speaker + 1 + random() % (count - 1)) % count;
        scene.directions.push_back(
            {.id = "d" + std::to_string(i),
             .text = std::string(names.at(speaker)) + ": " + lines.at(random() % lines.size())});
    }
    return scene;
}

const scene::ShotFrame& frame_of(const scene::Scene& scene, const director::Cut& cut) {
    return scene.shots[cut.shot.value()].frame.value();
}

std::size_t subject_of(const scene::Scene& scene, const director::Cut& cut) {
    return find_entry(scene.actors, frame_of(scene, cut).of.at(0)).value();
}

/// Whom the subject is seen with or against.
std::optional<std::size_t> partner_in(const scene::Scene& scene, const director::Cut& cut) {
    const scene::ShotFrame& frame = frame_of(scene, cut);
    return find_entry(scene.actors,
                      frame.over.value_or(frame.toward.value_or(frame.of.size() > 1 ? frame.of[1] : "")));
}

void check_the_cut(const scene::Scene& scene, const Played& played, const director::Cut& from,
                   const director::Cut& to) {
    const std::array views{viewpoint(played, from.camera, to.start - 1e-3),
                           viewpoint(played, to.camera, to.start)};
    std::vector<Vec3> faces;
    for (const auto& body : bodies_at(played, to.start)) faces.push_back(middle_of_head(body));
    const auto keeps_its_side = [&](std::size_t a, std::size_t b) {
        return side_of_the_line(faces[a], faces[b], views[0].eye) *
                   side_of_the_line(faces[a], faces[b], views[1].eye) >
               0;
    };
    for (const director::Cut* cut : {&from, &to}) {
        const std::optional<std::size_t> partner = partner_in(scene, *cut);
        REQUIRE(partner);
        CHECK(keeps_its_side(subject_of(scene, *cut), *partner));
    }
    const auto is_in_both = [&](std::size_t actor) {
        return is_in_frame(views[0], faces[actor]) && is_in_frame(views[1], faces[actor]);
    };
    for (std::size_t actor = 0; actor < faces.size(); ++actor) {
        if (!is_in_both(actor)) continue;
        for (std::size_t other = 0; other < actor; ++other)
            CHECK((!is_in_both(other) || keeps_its_side(actor, other)));
        if (actor != subject_of(scene, from) && actor != subject_of(scene, to)) continue;
        const std::array<Vec3, 2> ways{views[0].eye - faces[actor], views[1].eye - faces[actor]};
        const double degrees =
            scene::degrees(std::acos(std::min(1.0, ways[0].normalized().dot(ways[1].normalized()))));
        const double growth = ways[0].norm() * views[0].spread / (ways[1].norm() * views[1].spread);
        CAPTURE(degrees, growth);
        CHECK((degrees >= 30 || std::max(growth, 1 / growth) >= 1.3));
    }
}

/// The share of the picture's height that an actor spans, from whichever joint is lowest to the highest.
double share_of_the_picture(const Played& played, std::size_t actor, double time) {
    const director::Viewpoint view = view_at(played, time);
    Eigen::AlignedBox2d seen;
    for (const ik::Frame& each : played.frames(time, actor)) seen.extend(on_screen(view, each.position));
    return std::max(seen.sizes().y(), seen.sizes().x() * 16 / 9) / 2;
}

}  // namespace

TEST_CASE("fifty conversations are covered with no crossed line, jump cut or flash, and with faces seen") {
    int frames = 0;
    int clear = 0;
    int with_the_speaker = 0;
    int spoken = 0;
    for (unsigned seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        const scene::Scene scene = covered(conversation(seed));
        const Played played(scene);
        const std::vector<director::Cut>& cuts = played.film.cuts;
        REQUIRE(cuts.size() >= 4);
        CHECK(cuts.front().start == 0);
        CHECK(frame_of(scene, cuts.front()).of.size() == scene.actors.size());
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            CAPTURE(i);
            CHECK(cuts[i].end - cuts[i].start >= 1);
            if (i > 0) check_the_cut(scene, played, cuts[i - 1], cuts[i]);
        }
        int clear_here = 0;
        const director::Frames times{0, played.take.duration() - 0.2, 5};
        for (std::size_t frame = 0; frame < times.count(); ++frame) {
            const double time = times.time(frame);
            const director::Viewpoint view = view_at(played, time);
            const auto bodies = bodies_at(played, time);
            const std::size_t subject = subject_of(scene, *played.film.cut_at(time));
            const Vec3 face = middle_of_head(bodies[subject]);
            const bool is_turned_away =
                (bodies[subject][joint::head].rotation * Vec3::UnitZ()).dot((view.eye - face).normalized()) <
                -0.5;
            clear_here += int(is_in_frame(view, face) && !is_turned_away &&
                              !is_face_hidden(played, bodies, subject, view.eye, time));
            for (const director::Step& step : played.steps) {
                if (step.text.empty() || step.start > time || step.end < time) continue;
                ++spoken;
                with_the_speaker += int(is_in_frame(view, middle_of_head(bodies[step.actor])));
            }
        }
        CHECK(clear_here >= 0.95 * double(times.count()));
        clear += clear_here;
        frames += int(times.count());
    }
    CHECK(clear >= 0.98 * frames);
    // Most lines are seen, and some are heard over a listener.
    CHECK(with_the_speaker > 0.7 * spoken);
    CHECK(with_the_speaker < 0.98 * spoken);
}

TEST_CASE("coverage shows each turn of the story large, and changes no motion") {
    using Deeds = std::vector<std::pair<std::string, std::size_t>>;
    const auto [name, deeds] =
        GENERATE(std::pair("kitchen", Deeds{{"accuse", 0}, {"slam", 0}, {"despair", 1}}),
                 std::pair("chase", Deeds{{"snatch", 0}, {"over", 0}, {"trip", 2}}));
    const scene::Scene scene = covered(example(name));
    const Played played(scene);
    CHECK(same_take(played.take, Played(example(name)).take));
    for (const auto& [source, actor] : deeds) {
        CAPTURE(source);
        const double time = (played.step(source).start + played.step(source).end) / 2;
        const director::Viewpoint view = view_at(played, time);
        const auto bodies = bodies_at(played, time);
        CHECK(is_in_frame(view, middle_of_head(bodies[actor])));
        CHECK_FALSE(is_face_hidden(played, bodies, actor, view.eye, time));
        CHECK(share_of_the_picture(played, actor, time) > 0.4);
    }
}

TEST_CASE("every example is covered from its first second to its last") {
    for (const std::filesystem::path& file : all_examples(true)) {
        CAPTURE(file.filename());
        const scene::Scene scene = covered(scene::load_scene(file).scene);
        const Played played(scene);
        REQUIRE(!played.film.cuts.empty());
        CHECK(played.film.cuts.front().start == 0);
        for (const director::Cut& cut : played.film.cuts) {
            CHECK(cut.end - cut.start >= 1);
            CHECK(viewpoint(played, cut.camera, cut.start).eye.allFinite());
        }
    }
}

TEST_CASE("a scene with nothing in it, or nothing to do, gets one shot") {
    const scene::Scene scene =
        GENERATE(scene::Scene(), sketch({}), scene::Scene{.rooms = {room("hall", 0, 0, 5, 4)}});
    const Played played(covered(scene));
    REQUIRE(played.film.cuts.size() == 1);
    CHECK(view_at(played, 0).target.allFinite());
}

TEST_CASE("the cuts of a coverage move with the lines") {
    scene::Scene scene = covered(conversation(4));
    const Played before(scene);
    scene.directions.front().delay = 2;
    const Played after(scene);
    CHECK(after.film.cuts.back().start == Approx(before.film.cuts.back().start + 2).margin(0.01));
}

TEST_CASE("coverage keeps a shot that a direction calls, and the time of what was on a shot") {
    scene::Scene scene = conversation(0);
    scene.directions[4].text.insert(0, "Low close-up of Ada.\n");
    scene.cameras = {{.id = "scope", .at = {0, 1.5, 3}, .aspect = 2.39}};
    scene.shots = {{.id = "old", .camera = "scope"}, {.id = "older", .camera = "scope", .start = 3.0}};
    scene.keys = {
        {.id = "nod", .of = "Ada", .at = scene::Anchor{"older"}, .joint = "Head", .turn = Vec3(10, 0, 0)}};
    scene = covered(scene);
    const Played played(scene);
    CHECK(played.key_times[0] == 3);
    CHECK(view_at(played, 0).aspect == 2.39);
    CHECK(played.film.name_of(*played.film.cut_at(played.step("d4").start + 0.9)) == "Low close-up of Ada");
}
