#include "director/traffic/passage_easing.h"
#include "tests/stages/by_hand.h"

namespace cueline::test {
namespace {

/// Ada walks 12 m along +Z, and is due at her natural pace.
struct Stroll : ShowByHand {
    const TaskId id = walk(ada, {0, 0, 12});
    const Task& lap = parts.graph.lanes[ada].tasks.back();
    const motionlib::Route route{setup.body(ada), {.laps = {lap.lap()->lap}}};
    const Walker walker{ada, std::array{&lap}, route, {}};
    Claims claims{1};

    Terms terms(int lanes) const {
        Terms made{.due = walker.gates, .margin = 0.15, .hurry = 1.12, .lanes = lanes};
        for (const double time : made.due) made.open.push_back({time, HUGE_VAL});
        return made;
    }

    void put_bob(const Vec3& place, Span span) {
        Claim claim = claim_along(place, place, PersonalSpace::trunk_radius);
        claim.span = span;
        claim.actor = bob;
        claims.add(claim);
    }
};

}  // namespace

TEST_CASE("a walker goes round one who stands, early and gently, and loses no time") {
    Stroll stroll;
    const Vec3 somebody(0, 0, 6);
    stroll.put_bob(somebody, {0, HUGE_VAL});
    const Terms terms = stroll.terms(5);
    RoughPassage passage = find_passage(stroll.walker, stroll.claims, terms).value();
    ease_pace(stroll.walker, terms, passage);
    const motionlib::Swerve swerve = ease_curve(stroll.walker, stroll.claims, terms, {}, passage);
    CHECK(passage.times.back() == Approx(terms.due.back()));
    for (const motionlib::Swerve::Key& key : swerve.keys) {
        const Vec3 place = stroll.route.at(key.natural).place + key.shift.at;
        CHECK((place - somebody).norm() > 0.55);
        CHECK(std::abs(key.shift.facing) < scene::radians(20));
        CHECK(place.x() <= 0);  // to her right
    }
    CHECK(swerve.keys.back().shift.at.isZero());
}

TEST_CASE("with no room to either side, a short wait is a slower pace and a long one is a stop") {
    const auto [until, moves] = GENERATE(std::pair(5.5, 1U), std::pair(20.0, 2U));
    Stroll stroll;
    stroll.put_bob({0, 0, 6}, {0, until});
    const Terms terms = stroll.terms(0);
    RoughPassage passage = find_passage(stroll.walker, stroll.claims, terms).value();
    const motionlib::Clock clock(ease_pace(stroll.walker, terms, passage));
    CHECK(clock.moves().size() == moves);
    const double gap = 6 - stroll.route.at(clock(until)).place.z();
    CHECK(gap > 0.35);
    CHECK(gap < 1);
    CHECK(clashes_of(stroll.walker, stroll.claims, passage, terms).empty());
}

TEST_CASE("there is no passage past one who stays where there is no room") {
    Stroll stroll;
    stroll.put_bob({0, 0, 6}, {0, HUGE_VAL});
    CHECK_FALSE(find_passage(stroll.walker, stroll.claims, stroll.terms(2)));
}

}  // namespace cueline::test
