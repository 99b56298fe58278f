#include "motionlib/generators/locomotion/treads.h"

#include <utility>

#include "motionlib/pose/keeping_clear.h"

namespace cueline::motionlib {
namespace {

// Metres.
constexpr double least_riser = 0.05;
constexpr double probe = 0.02;
constexpr double step_by_a_riser = 0.4;  // a longer one would be a lunge
constexpr double nosing = 0.025;         // left between a shoe and a riser

struct FootSpan {
    explicit FootSpan(const Body& body)
        : heel(-body.heel - nosing),
          ball(body.offset(joint::left_toe).z()),
          tip(ball + body.offset(joint::left_toe_end).z() + nosing) {}

    double heel;  ///< metres ahead of the sole
    double ball;
    double tip;
};

}  // namespace

std::optional<double> rate_of_risers(const scene::Set& set, const Trajectory& trajectory, double time) {
    const Vec3 velocity = trajectory.velocity(time);
    const double speed = scene::level(velocity).norm();
    if (speed < 0.01) return std::nullopt;
    constexpr int probes = 24;
    const Vec3 middle = trajectory.mark(time).at;
    const auto floor = [&](int i) { return set.floor_at(middle + i * probe * velocity / speed); };
    std::vector<int> edges;
    double before = floor(-probes);
    if (std::abs(floor(probes) - before) <= least_riser) return std::nullopt;
    for (int i = 1 - probes; i <= probes; ++i) {
        const double height = floor(i);
        if (std::abs(height - std::exchange(before, height)) > least_riser) edges.push_back(i);
    }
    if (edges.empty()) return std::nullopt;
    if (edges.size() == 1) return speed / step_by_a_riser;
    return speed * double(edges.size() - 1) / (probe * (edges.back() - edges.front()));
}

Vec3 on_a_tread(const scene::Set& set, const Body& body, const Vec3& sole, double yaw) {
    const FootSpan foot(body);
    const Vec3 forward = scene::ahead(yaw);
    const auto floor = [&](double along) { return set.floor_at(sole + along * forward); };
    // On a short tread the heel or the toes may stick out over the drop, but the arch has to be borne.
    const auto misfit = [&](double shift) {
        const double tread = floor(shift + foot.ball / 2);
        double cost = std::abs(shift);
        for (const auto& [along, overhang] :
             {std::pair(foot.heel, 0.07), {0.0, 0.15}, {foot.ball, 0.15}, {foot.tip, 0.07}}) {
            const double step = floor(shift + along) - tread;
            cost += step > least_riser ? 1 : step < -least_riser ? overhang : 0;
        }
        return cost;
    };
    double best = 0;
    double least = misfit(0);
    for (int i = 1; i * probe < std::min(least, 0.25); ++i) {
        for (const double shift : {i * probe, -i * probe}) {
            const double cost = misfit(shift);
            if (cost < least) std::tie(least, best) = std::pair(cost, shift);
        }
    }
    Vec3 place = sole + best * forward;
    place.y() = floor(best + foot.ball / 2);
    return place;
}

double depth_in_treads(const scene::Set& set, const Body& body, const LegControls& leg) {
    const Vec3 forward = scene::ahead(leg.turn.y());
    const Vec3 heel = leg.sole + FootSpan(body).heel * forward;
    const Vec3 tip = toe_tip(body, leg) + nosing * forward;
    return std::max(set.floor_at(heel) - heel.y(), set.floor_at(tip) - std::min(tip.y(), leg.sole.y()));
}

}  // namespace cueline::motionlib
