// What people do unasked: looking, blinking, turning and gesturing.
#include "scene/files.h"
#include "tests/support/files.h"
#include "tests/support/people.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

constexpr double frame_time = 1.0 / 30;
constexpr double on_a_face = radians(12);

/// Ada and Bob talk, and Cleo stands by.
scene::Scene three_at_talk(std::uint64_t seed = 0) {
    return {.seed = seed,
            .actors = {{.id = "ada", .at = {-0.7, 0, 0}, .facing = 70},
                       {.id = "bob", .at = {0.7, 0, 0}, .facing = -70},
                       {.id = "cleo", .at = {0, 0, 1.3}, .facing = 180}},
            .directions = {{.id = "d1", .text = R"(
ADA: I went down to the harbour this morning, and the boat was gone.
BOB: Gone? You tied it up yourself last night. I watched you do it.
ADA: Somebody cut the rope. There was a piece of it still on the ring.
BOB: Then we should tell the harbour master before he hears it from somebody else.
ADA: No. He never liked us, and he will only ask about the money.
BOB: What else can we do? We cannot swim to the island.
ADA: My brother keeps a little dinghy behind the old mill.
BOB: That thing leaks like a basket, and it has one oar.
ADA: So bring a bucket, and meet me there when the sun goes down.
BOB: Yes, all right. But this is the very last time that I listen to you.)"}}};
}

scene::Scene with_words(const std::string& text,
                        scene::Scene scene = with_bob(sketch({}), {0, 0, 1.5}, 180)) {
    scene.directions.push_back({.id = "d1", .text = text});
    return scene;
}

template <class Measure>
double mean_over(const director::Step& step, Measure measure) {
    double sum = 0;
    int count = 0;
    for (; step.start + count * frame_time < step.end; ++count)
        sum += measure(step.start + count * frame_time);
    return sum / count;
}

/// Over all the lines, by their lengths. `measure` is given the speaker and the time.
template <class Measure>
double mean_in_lines(const Played& played, Measure measure) {
    double sum = 0;
    double length = 0;
    for (const director::Step& line : played.steps) {
        sum += (line.end - line.start) *
               mean_over(line, [&](double t) { return measure(line.actor.number(), t); });
        length += line.end - line.start;
    }
    return sum / length;
}

double looks_at(const Played& played, std::size_t who, std::size_t whom, double time) {
    return Portrait(played, who, time).miss(Portrait(played, whom, time).eyes) < on_a_face ? 1 : 0;
}

double busier_hand(const Played& played, const director::Step& line) {
    const auto speed = [&](int hand) {
        return mean_over(line, [&](double t) {
            return (played.at(hand, t + frame_time, line.actor) - played.at(hand, t, line.actor)).norm() /
                   frame_time;
        });
    };
    return std::max(speed(joint::left_hand), speed(joint::right_hand));
}

double busier_hand(const Played& played) {
    double sum = 0;
    for (const director::Step& line : played.steps) sum += busier_hand(played, line);
    return sum / double(played.steps.size());
}

double blinks_a_minute(const Played& played, std::size_t actor, double seconds) {
    const auto lids = played.over(0, seconds, [&](double t) {
        return Portrait(played, actor, t).expression.face[scene::Feature::blink];
    });
    return (reversals(lids, 0.6) + 1) / 2.0 * 60 / seconds;
}

double mouth(const Played& played, std::size_t actor, double time) {
    return Portrait(played, actor, time).expression.face.mouth_opening();
}

std::vector<double> times_of(const Played& played) {
    std::vector<double> times;
    for (const director::Step& step : played.steps) times.insert(times.end(), {step.start, step.end});
    return times;
}

}  // namespace

TEST_CASE("people who talk look, blink and gesture as recorded people do") {
    const Played played(three_at_talk(GENERATE(0, 1, 2)));
    REQUIRE(played.steps.size() == 10);
    const double speaking =
        mean_in_lines(played, [&](std::size_t a, double t) { return looks_at(played, a, 1 - a, t); });
    const double listening =
        mean_in_lines(played, [&](std::size_t a, double t) { return looks_at(played, 1 - a, a, t); });
    const double standing_by =
        mean_in_lines(played, [&](std::size_t a, double t) { return looks_at(played, 2, a, t); });
    const double blinks = (blinks_a_minute(played, 0, played.take.duration()) +
                           blinks_a_minute(played, 1, played.take.duration())) /
                          2;
    const double hand = busier_hand(played);
    fmt::print(
        "looking: {:.2f} speaking, {:.2f} listening, {:.2f} standing by; {:.0f} blinks a minute; hand {:.2f} "
        "m/s\n",
        speaking, listening, standing_by, blinks, hand);
    CHECK(speaking == Approx(0.4).margin(0.08));
    CHECK(listening == Approx(0.75).margin(0.08));
    CHECK(standing_by > 0.6);
    CHECK(blinks == Approx(26).margin(5));
    CHECK(hand > 0.25);
    CHECK(hand < 0.8);
    for (const director::Step& line : played.steps) {
        CHECK(looks_at(played, line.actor, 1 - line.actor, line.start + 0.4) == 0);
        CHECK(looks_at(played, line.actor, 1 - line.actor, line.end - 0.15) == 1);
    }
}

TEST_CASE("one who has nothing to do blinks less, and changes stance") {
    scene::Scene scene = sketch({});
    scene.duration = 180;
    const Played played(scene);
    CHECK(blinks_a_minute(played, 0, 180) == Approx(17).margin(2.5));
    const auto height = [&](double t) {
        return played.at(joint::left_hand, t).y() + played.at(joint::right_hand, t).y();
    };
    CHECK(reversals(played.over(0, 90, height), 0.08) >= 4);
    CHECK(most(played.over(0, 90, [&](double t) { return played.at(joint::left_toe, t).y(); })) > 0.04);
}

TEST_CASE("people who stand together in silence still look at each other") {
    scene::Scene scene = with_bob(sketch({}), {1, 0, 1}, 180);
    scene.duration = 60;
    const Played played(scene);
    CHECK(mean_over({.start = 0, .end = 60}, [&](double t) { return looks_at(played, 0, 1, t); }) ==
          Approx(0.5).margin(0.25));
}

TEST_CASE("only the speaker's mouth moves, and it shuts on p, b and m") {
    const Played played(three_at_talk());
    for (const director::Step& line : std::span(played.steps).first(3)) {
        for (std::size_t actor = 0; actor < 3; ++actor) {
            const auto opening =
                played.over(line.start, line.end, [&](double t) { return mouth(played, actor, t); });
            if (actor == line.actor) CHECK(reversals(opening, 0.15) > 10);
            if (actor != line.actor) CHECK(most(opening) == 0);
        }
    }
    const Played babbled(with_words("ADA: Mama, papa, baba."));
    const auto pressed = babbled.throughout(
        [&](double t) { return Portrait(babbled, 0, t).expression.face[scene::Feature::pp]; });
    CHECK((reversals(pressed, 0.85) + 1) / 2 == 6);
}

TEST_CASE("the mouth follows a recording, and moves for a language that has no voice") {
    // Three seconds of Sun audio, at 8,000 bytes a second, with a tone in the middle one.
    std::string sound(".snd\0\0\0\x18\xff\xff\xff\xff\0\0\0\x02\0\0\x1f\x40\0\0\0\x01", 24);
    for (int i = 0; i < 24'000; ++i) sound += char(i / 8000 == 1 ? 60 * std::sin(0.5 * i) : 0);
    const TemporaryFolder folder;
    scene::write_file(folder.path / "line.au", sound);
    scene::Scene scene = with_words("ADA: One long word.");
    scene.directions[0].sound = (folder.path / "line.au").string();
    const Played recorded(scene);
    CHECK(mouth(recorded, 0, 0.6) == 0);
    CHECK(mouth(recorded, 0, 1.5) > 0.6);
    CHECK(mouth(recorded, 0, 2.4) == 0);

    const Played foreign(with_words("ADA: Здравствуйте, как у вас дела?"));
    CHECK(reversals(foreign.throughout([&](double t) { return mouth(foreign, 0, t); }), 0.2) > 6);
}

TEST_CASE("the angry gesture faster, and no line is said the same way twice") {
    scene::Scene scene = three_at_talk();
    const double calm = busier_hand(Played(scene));
    for (scene::Actor& actor : scene.actors) actor.mood = "angry";
    const double angry = busier_hand(Played(scene));
    fmt::print("an angry hand: {:.2f} m/s\n", angry);
    CHECK(angry > 1.3 * calm);

    const Played twice(
        with_words("ADA: The boat was tied to the ring. (long pause) The boat was tied to the ring."));
    const double later = twice.steps[2].start;
    CHECK(mean_over(twice.steps[0], [&](double t) {
              return (twice.at(joint::right_hand, t) - twice.at(joint::right_hand, t + later)).norm();
          }) > 0.03);
}

TEST_CASE("words call for gestures of their own") {
    const auto nearest_hand = [](const Played& played, const Vec3& place) {
        return least(played.throughout([&](double t) {
            return std::min((played.at(joint::left_hand, t) - place).norm(),
                            (played.at(joint::right_hand, t) - place).norm());
        }));
    };
    const Vec3 chest(0, 1.3, 0.15);
    CHECK(nearest_hand(Played(with_words("ADA: It was me.")), chest) < 0.17);
    CHECK(nearest_hand(Played(with_words("ADA: It was you.")), chest) > 0.2);
    const auto shakes = [](const Played& played) {
        return reversals(played.over(0, 1.5, [&](double t) { return played.yaw(joint::head, t); }),
                         radians(7));
    };
    CHECK(shakes(Played(with_words("ADA: No."))) >= 3);
    CHECK(shakes(Played(with_words("ADA: Yes."))) == 0);
}

TEST_CASE("people talk with their hands when seated, walking, or with one hand full") {
    const std::string line = "say 'I went down to the harbour this morning, and the boat was gone' to Bob";
    scene::Scene furnished = with_bob(sketch({}), {0, 0, 2.5}, 180);
    add_prop(furnished, "chair", {1, 0, 0});
    add_prop(furnished, "table", {-1.5, 0, 0});
    add_prop(furnished, "glass", {-1.2, 0.75, 0});
    for (const std::string before : {"sit on the chair, then ", "pick up the glass, then "}) {
        const Played played(with_words("Ada, " + before + line, furnished));
        CHECK(busier_hand(played, played.steps.back()) > 0.25);
        if (!played.endings[0].holding[motionlib::right]) continue;
        const auto height = played.over(played.steps.back().start, played.steps.back().end,
                                        [&](double t) { return played.at(joint::right_hand, t).y(); });
        CHECK(most(height) - least(height) < 0.05);
    }
    const Played walking(with_words(
        "Ada, walk forward 6 metres while you say 'The boat was gone from the harbour'", sketch({})));
    CHECK(most(walking.throughout([&](double t) {
              return std::max(walking.at(joint::left_hand, t).y(), walking.at(joint::right_hand, t).y());
          })) > 1.1);
}

TEST_CASE("the eyes lead, then the head, and then the feet, until people who talk face each other") {
    scene::Scene scene =
        with_words("BOB: Over here. I have been waiting for you all morning, and the tide is nearly out.",
                   with_bob(sketch({}), {1.6, 0, -0.1}, -90));
    const Played played(scene);
    const auto first = [&](auto angle) {
        double time = 0;
        while (time < 5 && angle(time) < radians(20)) time += 0.01;
        return time;
    };
    const double eyes = first([&](double t) { return scene::yaw_of(Portrait(played, 0, t).gaze); });
    const double head = first([&](double t) { return played.yaw(joint::head, t); });
    const double feet = first([&](double t) { return played.yaw(joint::left_foot, t); });
    CHECK(head - eyes > 0.05);
    CHECK(feet - head > 0.2);
    CHECK(played.yaw(joint::hips, played.take.duration()) == Approx(radians(90)).margin(radians(15)));
    for (const int toe : {joint::left_toe, joint::right_toe}) {
        CHECK(most(played.throughout([&](double t) {
                  const bool is_down = played.at(toe, t).y() < 0.03 && played.at(toe, t + 0.01).y() < 0.03;
                  return is_down ? scene::level(played.at(toe, t + 0.01) - played.at(toe, t)).norm() / 0.01
                                 : 0;
              })) < 0.05);
    }
}

TEST_CASE("people look at who leaps, who enters, and what they are about to touch") {
    const Played film(example("film"));
    const director::Step& leap = film.step("hop");
    for (const std::size_t actor : {0, 1})
        CHECK(least(film.over(leap.start, leap.end + 0.5, [&](double t) {
                  return Portrait(film, actor, t).miss(Portrait(film, 2, t).eyes);
              })) < on_a_face);

    scene::Scene scene = with_bob(sketch({}), {3, 0, 2});
    scene.actors[1].enters = 4.0;
    CHECK(looks_at(Played(scene), 0, 1, 5.2) == 1);

    scene = with_words("Ada, wait 3 seconds, then pick up the glass", sketch({}));
    add_prop(scene, "table", {0, 0, 0.85});
    const Vec3 glass = add_prop(scene, "glass", {-0.15, 0.75, 0.5}).at;
    const Played reaching(scene);
    CHECK(Portrait(reaching, 0, reaching.steps.back().start).miss(glass) < radians(20));
}

TEST_CASE("what is asked for wins over acting, which changes no time and can be switched off") {
    scene::Scene scene = three_at_talk();
    scene.keys.push_back(
        {.id = "k1", .of = "ada", .at = 2.0, .part = scene::Part::right_hand, .offset = Vec3(0, 0.3, 0.2)});
    scene.directions.push_back({.id = "d2", .text = "Cleo, look left", .at = 1.0});
    const Played acted(scene);
    for (scene::Actor& actor : scene.actors) actor.acting = false;
    const Played plain(scene);
    CHECK(times_of(acted) == times_of(plain));
    CHECK((acted.at(joint::right_hand, 2) - plain.at(joint::right_hand, 2)).norm() < 0.001);
    CHECK(acted.yaw(joint::head, 9, 2) == Approx(plain.yaw(joint::head, 9, 2)).margin(radians(3)));
    CHECK(busier_hand(plain, plain.steps.back()) < 0.05);
    CHECK(reversals(plain.over(0, 3, [&](double t) { return mouth(plain, 0, t); }), 0.15) > 10);

    const Played snub(
        with_words("ADA: (turns around) I have nothing more to say.\nBOB: Please, look at me. We can still "
                   "talk about it."));
    CHECK(std::abs(snub.yaw(joint::hips, snub.take.duration())) > radians(170));
}
