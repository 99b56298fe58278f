// The poses of each gait, against the figures that were fitted to its recording.
#include "motionlib/generators/locomotion/gait.h"
#include "scene/json_document.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

double recorded(const std::string& gait, std::string_view figure) {
    scene::JsonDocument document(motionlib::recorded_gaits(), "gaits.json");
    return document.root().at(gait).at(figure).number(0, 10);
}

/// The middle half of a straight path, which leaves out the start and the stop.
struct Steady {
    Played played;
    Vec3 way;
    double from = 0;
    double to = 0;

    static scene::Scene pinned(const std::string& gait, const Vec3& end) {
        scene::Scene scene = sketch({line(Vec3::Zero(), end)});
        scene.strokes[0].as = gait;
        return scene;
    }

    Steady(const std::string& gait, const Vec3& end) : played(pinned(gait, end)), way(end.normalized()) {
        REQUIRE(played.actions() == Words{gait});
        from = 0.25 * played.take.duration();
        to = 0.75 * played.take.duration();
    }

    double along(int joint, double time) const { return played.at(joint, time).dot(way); }

    /// The times at which the joint, in its swing, slows to the speed of the hips: once in each stride.
    std::vector<double> arrivals(int joint) const {
        const std::vector<double> leads =
            played.over(from, to, [&](double time) { return along(joint, time) - along(joint::hips, time); });
        const double near_the_front = std::lerp(least(leads), most(leads), 0.9);
        std::vector<double> times;
        for (std::size_t i = 1; i + 1 < leads.size(); ++i) {
            const bool is_peak = leads[i] > leads[i - 1] && leads[i] >= leads[i + 1];
            const double time = from + double(i) / 60;
            if (is_peak && leads[i] > near_the_front && (times.empty() || time > times.back() + 0.3))
                times.push_back(time);
        }
        REQUIRE(times.size() >= 3);
        return times;
    }

    double cadence() const {
        const std::vector<double> times = arrivals(joint::left_foot);
        return 2 * double(times.size() - 1) / (times.back() - times.front());
    }

    double speed() const {
        const std::vector<double> times = arrivals(joint::left_foot);
        return (along(joint::hips, times.back()) - along(joint::hips, times.front())) /
               (times.back() - times.front());
    }

    /// The angles, forward from straight down, of the line from one joint to another.
    std::vector<double> swings(int upper, int lower) const {
        return played.over(from, to, [&](double time) {
            const Vec3 bone = played.at(lower, time) - played.at(upper, time);
            return scene::degrees(std::atan2(bone.dot(way), -bone.y()));
        });
    }
};

}  // namespace

TEST_CASE("a gait has the speed and the cadence of its recording") {
    // A sidestep and a crawl take shorter steps than were recorded, and so quicker ones.
    const auto [gait, end, quickening] =
        GENERATE(table<std::string, Vec3, double>({{"march", {0, 0, 12}, 1},
                                                   {"skip", {0, 0, 30}, 1},
                                                   {"walk_backward", {0, 0, -10}, 1},
                                                   {"sidestep", {7, 0, 0}, 1.17},
                                                   {"crawl", {0, 0, 7}, 1.61}}));
    const Steady steady(gait, end);
    CAPTURE(gait);
    CHECK(steady.speed() == Approx(recorded(gait, "speed")).epsilon(0.03));
    CHECK(steady.cadence() == Approx(quickening * recorded(gait, "cadence")).epsilon(0.06));
}

TEST_CASE("a sprint passes 6 m/s, with a lean, high knees, driving arms and a long flight") {
    const Steady sprint("sprint", {0, 0, 50});
    CHECK(sprint.speed() > 6);
    // The recording is slower, and most of what is gained over it is in the length of the steps.
    CHECK(sprint.cadence() > recorded("sprint", "cadence"));
    CHECK(sprint.cadence() < 1.2 * recorded("sprint", "cadence"));

    CHECK(most(sprint.swings(joint::head, joint::hips)) < -12);
    CHECK(most(sprint.swings(joint::left_up_leg, joint::left_leg)) > 65);
    const std::vector<double> arm = sprint.swings(joint::left_arm, joint::left_forearm);
    CHECK(most(arm) - least(arm) > 85);
    const std::vector<double> toes = sprint.played.over(sprint.from, sprint.to, [&](double time) {
        return std::min(sprint.played.at(joint::left_toe, time).y(),
                        sprint.played.at(joint::right_toe, time).y());
    });
    CHECK(double(std::ranges::count_if(toes, [](double y) { return y > 0.04; })) >
          0.45 * double(toes.size()));
}

TEST_CASE("a crawler's hand lands before the opposite knee, by the recorded share of a stride") {
    const Steady crawl("crawl", {0, 0, 7});
    const double hand = crawl.arrivals(joint::right_hand).front();
    const std::vector<double> knees = crawl.arrivals(joint::left_foot);
    const double lead = (*std::ranges::lower_bound(knees, hand) - hand) * crawl.cadence() / 2;
    CHECK(lead == Approx(recorded("crawl", "hand_lead")).margin(0.04));
}

TEST_CASE("a skip of any length starts and stops without a lunge") {
    const double length = GENERATE(1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 9.0);
    CAPTURE(length);
    CHECK(least(Played(Steady::pinned("skip", {0, 0, length})).track(joint::hips, 1)) > 0.82);
}

TEST_CASE("one who spins round and storms off does not lunge") {
    const Played played(example("kitchen"));
    const director::Step& exit = played.step("out");
    CHECK(most(played.over(exit.start, exit.end, [&](double time) {
              return (played.at(joint::left_foot, time) - played.at(joint::right_foot, time)).norm();
          })) < 0.92);
}
