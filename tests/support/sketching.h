// Scenes and strokes for tests, and ways to look at what becomes of them.
#pragma once

#include <random>

#include "director/performance.h"
#include "scene/scene_file.h"
#include "tests/support/test.h"

namespace cueline::test {

using scene::pi;
using scene::radians;
using scene::Vec3;
using Points = std::vector<Vec3>;
using Words = std::vector<std::string>;
namespace joint = motionlib::joint;

// Parts of an actor of the standard height who stands at the origin.
inline const Vec3 right_hand(-0.245, 0.89, 0.07);
inline const Vec3 left_hand(0.245, 0.89, 0.07);
inline const Vec3 head(0, 1.62, 0.03);
inline const Vec3 hips(0, 0.96, 0);

template <class Function>
Points traced(int gaps, Function point_at) {
    Points points;
    for (int i = 0; i <= gaps; ++i) points.push_back(point_at(double(i) / gaps));
    return points;
}

inline Points line(const Vec3& from, const Vec3& to) {
    return {from, to};
}

inline Points forward(double from, double to) {
    return line({0, 0, from}, {0, 0, to});
}

inline Points arch(double from, double to, double height) {
    return traced(12, [=](double u) { return Vec3(0, 4 * height * u * (1 - u), std::lerp(from, to, u)); });
}

/// Level; positive degrees go to the left.
inline Points ring(const Vec3& centre, double radius, double degrees) {
    return traced(24, [&](double u) -> Vec3 { return centre + radius * scene::ahead(radians(degrees) * u); });
}

inline Points zigzag(const Vec3& from, const Vec3& swing, const Vec3& advance, int legs = 5) {
    Points points{from};
    for (int i = 1; i <= legs; ++i)
        points.emplace_back(from + advance * i / legs + (i % 2 == 1 ? 1 : -1) * swing);
    return points;
}

inline Points wave_from(const Vec3& hand) {
    return zigzag(hand, {0.1, 0, 0}, {0, 0.7, 0.1});
}

inline Points tick(double along) {
    return line({-0.2, 0, along}, {0.2, 0, along});
}

inline Points operator+(Points a, const Points& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

inline Points moved(Points points, const Vec3& offset) {
    for (Vec3& point : points) point += offset;
    return points;
}

/// Ada at the origin, facing +Z, and strokes called s1, s2...
inline scene::Scene sketch(const std::vector<Points>& strokes) {
    scene::Scene scene{.actors = {{.id = "ada"}}};
    for (const Points& points : strokes)
        scene.strokes.push_back({.id = "s" + std::to_string(scene.strokes.size() + 1), .points = points});
    return scene;
}

inline scene::Scene with_bob(scene::Scene scene, const Vec3& at, double facing = 0) {
    scene.actors.push_back({.id = "bob", .at = at, .facing = facing});
    return scene;
}

inline scene::Stroke& add_cue(scene::Scene& scene, const scene::Anchor& first, const scene::Anchor& second) {
    const auto cues = std::ranges::count(scene.strokes, scene::Pen::cue, &scene::Stroke::pen);
    return scene.strokes.emplace_back(scene::Stroke{
        .id = "c" + std::to_string(cues + 1), .pen = scene::Pen::cue, .joins = {{first, second}}});
}

inline scene::Scene example(const std::string& name) {
    return scene::load_scene(source_dir() / "examples" / (name + ".cueline")).scene;
}

inline std::vector<std::filesystem::path> all_examples(bool with_sets = false) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_dir() / "examples")) {
        if (entry.path().extension() != ".cueline") continue;
        if (with_sets || scene::load_scene(entry.path()).scene.props.empty()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

/// The whole scene, picked up and put down on a mark, at `scale` times the size.
inline scene::Scene placed(scene::Scene scene, const scene::Mark& mark, double scale = 1) {
    for (scene::Actor& actor : scene.actors) {
        actor.at = mark.to_world(actor.at * scale);
        actor.facing += scene::degrees(mark.facing);
        actor.height *= scale;
    }
    for (scene::Stroke& stroke : scene.strokes) {
        for (Vec3& point : stroke.points) point = mark.to_world(point * scale);
    }
    return scene;
}

inline double uniform(std::mt19937& random, double from, double to) {
    return std::lerp(from, to, double(random()) / std::mt19937::max());
}

inline scene::Mark anywhere(std::mt19937& random) {
    return {{uniform(random, -300, 300), 0, uniform(random, -300, 300)}, uniform(random, -pi, pi)};
}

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
