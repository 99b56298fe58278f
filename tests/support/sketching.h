// Ways to look at what becomes of a scene.
#pragma once

#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace cueline::test {

/// A performance, with ways to measure it.
struct Played : director::Performance {
    explicit Played(const scene::Scene& scene) : Performance(director::perform(scene)) {}

    Words actions() const {
        Words words;
        for (const director::Step& step : steps) words.push_back(step.action);
        return words;
    }

    const director::Step& step(std::string_view source) const {
        const auto found = std::ranges::find(steps, source, &director::Step::source);
        REQUIRE(found != steps.end());
        return *found;
    }

    std::vector<ik::Frame> frames(double time, std::size_t actor = 0) const {
        ik::Pose pose;
        take.sample(actor, time, pose);
        return ik::forward_kinematics(take.body(actor).skeleton, pose);
    }

    Vec3 at(int joint, double time, std::size_t actor = 0) const {
        return frames(time, actor)[joint].position;
    }
    Vec3 last(int joint, std::size_t actor = 0) const { return at(joint, take.duration(), actor); }
    double yaw(int joint, double time, std::size_t actor = 0) const {
        return scene::yaw_of(frames(time, actor)[joint].rotation * Vec3::UnitZ());
    }

    /// `measure(time)` at 60 frames a second.
    template <class Measure>
    std::vector<double> over(double from, double to, Measure measure) const {
        std::vector<double> values;
        for (int frame = 0; from + frame / 60.0 <= to; ++frame)
            values.push_back(measure(from + frame / 60.0));
        return values;
    }
    template <class Measure>
    std::vector<double> throughout(Measure measure) const {
        return over(0, take.duration(), measure);
    }
    std::vector<double> track(int joint, int axis) const {
        return throughout([&](double time) { return at(joint, time)[axis]; });
    }
};

inline double most(const std::vector<double>& values) {
    return std::ranges::max(values);
}

inline double least(const std::vector<double>& values) {
    return std::ranges::min(values);
}

/// How often the values turn back by more than `size`.
inline int reversals(const std::vector<double>& values, double size) {
    int count = -1;
    double direction = 0;
    double extreme = values.front();
    for (const double value : values) {
        if (direction * (value - extreme) > 0) extreme = value;
        if (std::abs(value - extreme) <= size) continue;
        direction = value - extreme;
        extreme = value;
        ++count;
    }
    return std::max(count, 0);
}

inline bool same_take(const director::Take& a, const director::Take& b) {
    ik::Pose one;
    ik::Pose other;
    for (std::size_t actor = 0; actor < a.actor_count() && a.actor_count() == b.actor_count(); ++actor) {
        for (int i = 0; i <= 40; ++i) {
            a.sample(actor, a.duration() * i / 40, one);
            b.sample(actor, a.duration() * i / 40, other);
            const auto same = [](const ik::Quat& p, const ik::Quat& q) {
                return p.angularDistance(q) < 1e-6;
            };
            if ((one.root - other.root).norm() > 1e-6 ||
                !std::ranges::equal(one.rotations, other.rotations, same))
                return false;
        }
    }
    return a.actor_count() == b.actor_count() && std::abs(a.duration() - b.duration()) < 1e-6;
}

}  // namespace cueline::test
