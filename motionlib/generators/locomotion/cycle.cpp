#include "motionlib/generators/locomotion/cycle.h"

#include <algorithm>

#include "motionlib/body/rig.h"
#include "scene/easing.h"

namespace cueline::motionlib {
namespace {

using scene::level;
using scene::pi;

constexpr int samples = 48;           // of a stride, and of a swing
constexpr double slowest = 0.3;       // metres a second
constexpr double longest_stride = 4;  // seconds

/// `b - a`, apart from the way that the body has gone.
Controls gap_between(const Controls& a, const Controls& b) {
    return difference(placed(b, {level(a.pelvis - b.pelvis)}), a);
}

double size_of(const Controls& gap) {
    double sum = 0;
    each_channel([&](double x) { sum += x * x; }, gap);
    return std::sqrt(sum);
}

/// The frames from `first` to `last`, bent to end as they begin, three times over.
Footage looped(const Footage& footage, std::size_t first, std::size_t last) {
    const Controls gap = gap_between(footage.frames[first], footage.frames[last]);
    const Vec3 travel = level(footage.frames[last].pelvis - footage.frames[first].pelvis);
    Footage result{footage.frame_time};
    for (std::size_t i = 0; i <= 3 * (last - first); ++i) {
        const std::size_t round = i / (last - first);
        const std::size_t frame = i % (last - first);
        Controls pose = placed(footage.frames[first + frame], {travel * double(round)});
        each_channel([&](double& x, double by) { x -= by * (double(frame) / double(last - first) - 0.5); },
                     pose, gap);
        result.frames.push_back(pose);
    }
    return result;
}

/// Touchdowns, as frames: of one foot, of the other, and of the first again.
struct Steps {
    Side side = left;
    std::array<Contact, 3> contacts;
};

std::optional<Steps> steadiest_steps(const Footage& footage, std::initializer_list<Side> sides) {
    const std::array contacts{find_contacts(footage, left), find_contacts(footage, right)};
    std::optional<Steps> best;
    double least = HUGE_VAL;
    for (const Side side : sides) {
        for (std::size_t k = 1; k < contacts[side].size(); ++k) {
            const Contact& from = contacts[side][k - 1];
            const Contact& to = contacts[side][k];
            const auto is_between = [&](const Contact& each) {
                return each.first > from.first && each.first < to.first;
            };
            if (from.first == 0 || std::ranges::count_if(contacts[opposite(side)], is_between) != 1) continue;
            const Contact& middle = *std::ranges::find_if(contacts[opposite(side)], is_between);
            const Controls& a = footage.frames[from.first];
            const Controls& b = footage.frames[to.first];
            const double seconds = double(to.first - from.first) * footage.frame_time;
            const double speed = level(b.pelvis - a.pelvis).norm() / seconds;
            const double limp =
                std::abs(double(middle.first - from.first) / double(to.first - from.first) - 0.5);
            const double cost = size_of(gap_between(a, b)) + 4 * limp - std::log(speed);
            const bool goes_steadily = speed > slowest && seconds < longest_stride && limp < 0.25 &&
                                       std::abs(b.pelvis.y() - a.pelvis.y()) < 0.12 && a.pelvis.y() > 0.35 &&
                                       (2 * from.last > from.first + middle.first || speed > 1.5) &&
                                       seconds > 0.45;
            if (!goes_steadily || cost >= least) continue;
            least = cost;
            best = {side, {from, middle, to}};
        }
    }
    return best;
}

/// Adds half of one foot's swing, as the series that Stride::arcs holds.
void add_swing(Stride& stride, const Footage& footage, Side side, double lifts, double lands) {
    const auto foot = [&](double u) { return footage.at(std::lerp(lifts, lands, u)).legs[side]; };
    const Vec3 from = ankle_place(standard_body(), foot(0));
    const Vec3 way = ankle_place(standard_body(), foot(1)) - from;
    const auto arcs = [&](double u) {
        const Vec3 moved = ankle_place(standard_body(), foot(u)) - from;
        return Vec3(foot(u).turn.x(), level(moved).dot(way) / level(way).squaredNorm(),
                    moved.y() - u * way.y());
    };
    stride.arcs.col(0) += arcs(0) / 2;
    stride.arcs.col(1) += arcs(1) / 2;
    for (int i = 1; i < samples; ++i) {
        const double u = double(i) / samples;
        const Vec3 bulge = arcs(u) - (1 - u) * arcs(0) - u * arcs(1);
        for (int k = 1; k + 1 < stride.arcs.cols(); ++k)
            stride.arcs.col(k + 1) += bulge * std::sin(k * pi * u) / samples;
    }
}

/// Of footage that repeats.
Cycle cycle_of(const Footage& footage, const Steps& steps) {
    const auto time = [&](std::size_t frame) { return double(frame) * footage.frame_time; };
    const double start = time(steps.contacts[0].first);
    const double middle = time(steps.contacts[1].first);
    const double period = time(steps.contacts[2].first) - start;
    const Vec3 velocity = level(footage.at(start + period).pelvis - footage.at(start).pelvis) / period;

    Vec3 centre = Vec3::Zero();
    Vec3 facing = Vec3::Zero();
    for (int i = 0; i < samples; ++i) {
        const Controls pose = footage.at(start + period * i / samples);
        centre += (level(pose.pelvis) - velocity * period * i / samples) / samples;
        facing += scene::ahead(pose.pelvis_turn.y());
    }
    // A body that is turned a little to one side still goes forward, or backward, or sideways.
    const double turn = scene::wrapped(scene::yaw_of(facing) - scene::yaw_of(velocity));
    Cycle cycle{.stance = std::round(turn / (pi / 2)) * pi / 2, .poses = {1.0 / samples}};
    const auto mark = [&](double when) {
        return Mark{centre + velocity * (when - start), scene::yaw_of(velocity) + cycle.stance};
    };
    for (int i = 0; i <= samples; ++i) {
        const double half = 2.0 * i / samples;
        const double when =
            half < 1 ? std::lerp(start, middle, half) : std::lerp(middle, start + period, half - 1);
        Controls pose = placed(footage.at(when), {mark(when).to_local(Vec3::Zero()), -mark(when).facing});
        pose.pelvis_turn.y() = scene::wrapped(pose.pelvis_turn.y());
        cycle.poses.frames.push_back(pose);
    }

    Stride measured{.speed = velocity.norm(), .cadence = 2 / period};
    measured.arcs.setZero();
    for (const Side side : both_sides) {
        const double lands = time(steps.contacts[side].first) - footage.frame_time / 2;
        const double down =
            std::min(time(steps.contacts[side].last) + footage.frame_time / 2 - lands, 0.8 * period);
        const Vec3 print = footage.at(lands + down / 2).legs[side].sole;
        measured.duty += down / period / 2;
        measured.lead += (print - mark(lands).at).dot(velocity) / velocity.squaredNorm() / down / 2;
        measured.track += outward(side) * mark(lands + down / 2).to_local(print).x() / 2;
        add_swing(measured, footage, side, lands + down, lands + period);
    }
    cycle.stride = measured;
    // A walk whose feet only just meet the floor together is still a walk.
    if (measured.duty > 0.44) cycle.stride.duty = std::max(measured.duty, 0.53);
    cycle.stride.track = std::clamp(measured.track, 0.045, 0.2);
    cycle.stride.lead = std::clamp(measured.lead, 0.1, 0.9);
    const Stride usual = stride_of(cycle.gait(), measured.speed, measured.speed, 0.5);
    cycle.stride.waves = usual.waves;
    cycle.stride.rise = usual.rise;
    return cycle;
}

}  // namespace

std::shared_ptr<const Cycle> find_cycle(const Footage& footage) {
    const std::size_t last = footage.frames.size() - 1;
    const double step = std::max(size_of(gap_between(footage.frames[0], footage.frames[1])), 0.02);
    const bool loops = footage.duration() < 3 * longest_stride &&
                       size_of(gap_between(footage.frames[0], footage.frames[last])) < 3 * step;
    const Footage source = loops ? looped(footage, 0, last) : footage;
    const std::optional<Steps> chosen = steadiest_steps(source, {left, right});
    if (!chosen) return nullptr;
    const Footage repeating = looped(source, chosen->contacts[0].first, chosen->contacts[2].first);
    std::optional<Steps> steps = steadiest_steps(repeating, {left});
    if (!steps) return nullptr;
    // The swings that follow have to be inside the footage.
    Cycle cycle = cycle_of(looped(repeating, 0, repeating.frames.size() - 1), *steps);
    return cycle.stride.arcs.allFinite() ? std::make_shared<const Cycle>(std::move(cycle)) : nullptr;
}

}  // namespace cueline::motionlib
