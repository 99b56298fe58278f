#include "app/view/sound_effects.h"

#include "app/view/soundtrack.h"
#include "tests/support/acts.h"

using namespace cueline;
using namespace cueline::test;

namespace {

template <class Source>
std::vector<view::SoundEffect> heard_in(const Played& played, Source source) {
    std::vector<view::SoundEffect> all = view::sound_effects(played, 0, played.take.duration() + 2);
    std::erase_if(
        all, [&](const view::SoundEffect& each) { return each.source != decltype(each.source)(source); });
    return all;
}

}  // namespace

TEST_CASE("each footstep is heard as a foot comes down, on the ground that is there") {
    const Played played(sketch({forward(0, 5)}));
    const std::vector<view::SoundEffect> steps = heard_in(played, scene::Ground::plain);
    CHECK(steps.size() >= 7);
    CHECK(steps.size() <= 11);
    for (const view::SoundEffect& step : steps) {
        const auto lift = [&](double time) {
            const std::array<Vec3, 2> soles = played.take.soles(scene::ActorId(0), time);
            return std::max(soles[0].y(), soles[1].y());
        };
        CHECK(lift(step.time) < 0.005);
        CHECK(lift(step.time - 0.15) > 0.005);
    }
    scene::Scene lawn = sketch({forward(0, 5)});
    lawn.rooms = {room("lawn", -2, -2, 2, 8)};
    lawn.rooms[0].ground = scene::Ground::grass;
    CHECK(heard_in(Played(lawn), scene::Ground::grass).size() == steps.size());
}

TEST_CASE("a blow is heard at its contact, and each of a knock's raps") {
    const Played slap(told("Ada slaps Bob"));
    const std::vector<view::SoundEffect> slaps = heard_in(slap, scene::Noise::slap);
    REQUIRE(slaps.size() == 1);
    CHECK(slaps[0].time == moment_of(slap.step("d1"), "contact"));
    CHECK(heard_in(Played(told("Ada knocks on the door", two_rooms({}))), scene::Noise::knock).size() == 3);
    CHECK(heard_in(Played(told("Ada drops the ball", holding("ball", sketch({})))), scene::Noise::bounce)
              .size() >= 2);
}

TEST_CASE("a door is heard as it shuts, and a slam is louder") {
    const auto shut = [](const std::string& how) {
        scene::Scene scene = told(how, two_rooms({}));
        scene.props[0].state["open"] = true;
        const Played played(scene);
        const std::vector<view::SoundEffect> bangs = heard_in(played, scene::Noise::slam);
        REQUIRE(bangs.size() == 1);
        CHECK(prop_at(played, "door", bangs[0].time).swings[0] < 0.02);
        CHECK(prop_at(played, "door", bangs[0].time - 0.1).swings[0] > 0.01);
        return bangs[0].loudness;
    };
    CHECK(shut("Ada slams the door") > 1.3 * shut("Ada closes the door"));
}

TEST_CASE("sound that is mixed in pieces is the same as the whole, and is nothing without effects") {
    const scene::Scene scene = two_rooms({forward(0, 5)});
    const Played played(scene);
    view::Soundtrack soundtrack;
    std::vector<std::int16_t> pieces;
    for (int second = 0; second < 6; second += 2)
        std::ranges::copy(soundtrack.mix(scene, played, second, second + 2, true),
                          std::back_inserter(pieces));
    const std::vector<std::int16_t> whole = soundtrack.mix(scene, played, 0, 6, true);
    CHECK(std::ranges::equal(pieces, whole));
    CHECK(std::ranges::max(whole) > 2000);
    CHECK(soundtrack.mix(scene, played, 0, 6, false).empty());
}
