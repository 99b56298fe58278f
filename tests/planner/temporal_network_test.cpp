#include "planner/temporal_network.h"

#include "tests/support/test.h"

using namespace cueline::planner;

namespace {

struct Network : TemporalNetwork {
    Stretch stretch(double natural, double least, double greatest, double reluctance = 1,
                    std::optional<Event> from = {}) {
        const Event start = from ? *from : add_event();
        const Stretch added{start, add_event(), natural, least, greatest, reluctance};
        add(added);
        return added;
    }
    bool tie(Event first, Event second, std::size_t tag = 0) { return !add({first, second, 0, true}, tag); }
};

double length(const Stretch& stretch, const std::vector<double>& times) {
    return times[stretch.to] - times[stretch.from];
}

}  // namespace

TEST_CASE("one tie is met by starting later, at the natural pace") {
    Network network;
    const Stretch a = network.stretch(5, 3, 8);
    const Stretch b = network.stretch(2, 1, 3);
    REQUIRE(network.tie(a.to, b.to));
    CHECK(network.solve() == std::vector<double>{0, 5, 3, 5});
}

TEST_CASE("two ties share the strain by the ranges, and wait only beyond them") {
    Network network;
    const double natural = GENERATE(3.0, 20.0);
    const Stretch a = network.stretch(natural, natural - 1, natural + 1);
    const Stretch b = network.stretch(2, 1, 5);
    REQUIRE(network.tie(a.from, b.from));
    REQUIRE(network.tie(a.to, b.to));
    const std::vector<double> times = network.solve();
    CHECK(times[a.from] == 0);
    CHECK(length(a, times) == Approx(natural == 3 ? 2.75 : 19).margin(1e-4));
    CHECK(length(b, times) == Approx(length(a, times)).margin(1e-5));
}

TEST_CASE("a rigid stretch keeps its length, and the least reluctant waits") {
    Network network;
    const Stretch crouch = network.stretch(1, 0.5, 2);
    const Stretch flight = network.stretch(1, 1, 1, HUGE_VAL, crouch.to);
    const Stretch settle = network.stretch(1, 0.5, 2, 1000, flight.to);
    const Stretch walk = network.stretch(10, 10, 10, HUGE_VAL);
    REQUIRE(network.tie(crouch.from, walk.from));
    REQUIRE(network.tie(settle.to, walk.to));
    const std::vector<double> times = network.solve();
    CHECK(length(flight, times) == Approx(1).margin(1e-5));
    CHECK(length(crouch, times) == Approx(7).margin(0.02));
}

TEST_CASE("a contradiction names the ties of its cycle, and leaves the network as it was") {
    Network network;
    const Stretch a = network.stretch(2, 1, 3);
    const Stretch b = network.stretch(2, 1, 3);
    const Stretch c = network.stretch(2, 1, 3);
    REQUIRE(network.tie(a.to, b.from, 0));
    REQUIRE(network.tie(a.from, c.from, 1));
    const std::vector<double> before = network.solve();
    CHECK(network.add({b.to, a.from}, 2) == std::vector<std::size_t>{0, 2});
    CHECK(network.solve() == before);
}

TEST_CASE("in random networks, every tie that is accepted holds") {
    std::mt19937 random(4);
    for (int round = 0; round < 60; ++round) {
        Network network;
        std::vector<Stretch> stretches;
        for (int i = 0; i < 30; ++i) {
            const double natural = 0.3 + double(random() % 400) / 100;
            const bool rigid = random() % 5 == 0;
            stretches.push_back(
                network.stretch(natural, natural * (rigid ? 1 : 0.7), natural * (rigid ? 1 : 1.6),
                                rigid ? HUGE_VAL : std::pow(50, random() % 3),
                                i % 6 == 0 ? std::nullopt : std::optional(stretches.back().to)));
        }
        std::vector<Tie> ties;
        for (std::size_t i = 0; i < 14; ++i) {
            const Tie tie{stretches[random() % 30].from, stretches[random() % 30].to, double(random() % 3),
                          random() % 2 == 0};
            if (!network.add(tie, i)) ties.push_back(tie);
        }
        const std::vector<double> times = network.solve();
        CHECK(std::ranges::min(times) == 0);
        for (const Tie& tie : ties) {
            const double slack = times[tie.second] - times[tie.first] - tie.delay;
            REQUIRE((tie.exact ? -std::abs(slack) : slack) > -1e-4);
        }
        for (const Stretch& each : stretches) {
            REQUIRE(length(each, times) > each.least - 1e-4);
            if (std::isinf(each.reluctance)) REQUIRE(length(each, times) < each.greatest + 1e-4);
        }
    }
}
