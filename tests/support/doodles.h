// Shapes for signs, and an unsteady hand to draw them. None is one of the examples in the actions' files.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "scene/geometry.h"

namespace cueline::test {

using Doodle = std::vector<scene::Vec2>;

template <class Function>
Doodle doodled(Function point_at, int gaps = 80) {
    Doodle points;
    for (int i = 0; i <= gaps; ++i) points.push_back(point_at(double(i) / gaps));
    return points;
}

inline Doodle through(const Doodle& corners) {
    const int legs = int(corners.size()) - 1;
    const auto point_at = [&](double u) -> scene::Vec2 {
        const int leg = std::min(int(u * legs), legs - 1);
        return corners[leg] + (u * legs - leg) * (corners[leg + 1] - corners[leg]);
    };
    return doodled(point_at, 12 * legs);
}

inline Doodle arc_of(const scene::Vec2& centre, double radius, double from_degrees, double to_degrees) {
    const auto point_at = [&](double u) -> scene::Vec2 {
        const double angle = scene::radians(std::lerp(from_degrees, to_degrees, u));
        return centre + radius * scene::Vec2(std::cos(angle), std::sin(angle));
    };
    return doodled(point_at, 30);
}

inline Doodle then(Doodle first, const Doodle& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// By the names of the actions and moods that they give.
inline std::map<std::string, Doodle> comic_signs() {
    using scene::Vec2, scene::pi;
    const auto heart = [](double u) {
        const double t = 2 * pi * u;
        return Vec2(16 * std::pow(std::sin(t), 3),
                    13 * std::cos(t) - 5 * std::cos(2 * t) - 2 * std::cos(3 * t) - std::cos(4 * t));
    };
    const auto spiral = [](double u) { return Vec2(u * std::cos(19 * u), u * std::sin(19 * u)); };
    const auto point_of_a_star = [](double u) { return Vec2(std::sin(4 * pi * u), std::cos(4 * pi * u)); };
    return {{"blow_kiss", doodled(heart)},
            {"shrug", then(arc_of({0, 2}, 1, 170, -80), through({{0, 0.9}, {0, -0.3}}))},
            {"sleep", through({{0, 1}, {0.9, 1}, {0, 0}, {1, 0}})},
            {"proud", through(doodled(point_of_a_star, 5))},
            {"drunk", doodled(spiral, 120)},
            {"angry", through({{0.3, 1}, {-0.3, 0.05}, {0.3, 0.1}, {-0.25, -1}})},
            {"dance", then(arc_of({-0.3, 0.3}, 0.3, 0, 360), through({{0, 0.3}, {0, 1.9}, {0.55, 1.45}}))}};
}

inline std::map<std::string, Doodle> other_shapes() {
    return {{"triangle", through({{0, 0}, {1, 1.7}, {2, 0}, {0, 0}})},
            {"square", through({{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}})},
            {"circle", arc_of({0, 0}, 1, 90, 450)},
            {"tick", through({{0, 0.5}, {0.4, 0}, {1.2, 1.4}})},
            {"cap", arc_of({0, 0}, 1, 180, 0)},
            {"fish", then(then({{2, 0.8}}, arc_of({0, 0}, 0.6, -60, -300)), {{2, -0.8}})},
            {"C", arc_of({0, 0}, 1, 55, 305)},
            {"L", through({{0, 1.5}, {0, 0}, {1, 0}})},
            {"M", through({{0, 0}, {0.2, 1}, {0.6, 0.3}, {1, 1}, {1.2, 0}})},
            {"N", through({{0, 0}, {0, 1}, {0.8, 0}, {0.8, 1}})},
            {"S", then(arc_of({0, 1}, 1, 30, 270), arc_of({0, -1}, 1, 90, -150))},
            {"W", through({{0, 1}, {0.3, 0}, {0.6, 0.7}, {0.9, 0}, {1.2, 1}})}};
}

/// A shape that is 1 across about the origin, stood up in the air.
inline std::vector<scene::Vec3> stood_up(const Doodle& shape, const scene::Vec3& middle, double size = 0.4,
                                         double yaw = 0) {
    std::vector<scene::Vec3> points;
    for (const scene::Vec2& point : shape)
        points.emplace_back(middle + scene::turned(size * scene::Vec3(point.x(), point.y(), 0), yaw));
    return points;
}

/// The middle of a sign over one of the standard height who stands at the origin.
inline const scene::Vec3 overhead(0, 2.2, 0);

/// Draws a shape 1 across about the origin, and never twice alike.
class UnsteadyHand {
public:
    explicit UnsteadyHand(unsigned seed) : random_(seed) {}

    /// In either direction and either mirror image, tilted, out of proportion, bent and shaky. A closed shape
    /// starts anywhere, and stops short or overshoots.
    Doodle draw(const Doodle& shape) {
        Doodle points = fitted(shape);
        if ((points.front() - points.back()).norm() < 1e-6) points = from_anywhere(points);
        if (any() > 0) std::ranges::reverse(points);
        const double mirror = std::copysign(1.0, any());
        const double width = std::pow(1.25, any());
        const Eigen::Rotation2Dd tilt(scene::radians(15) * any());
        for (int bend = 0; bend < 3; ++bend) {
            const scene::Vec2 across = 4 * any_way();
            const scene::Vec2 shift = 0.05 * any_way();
            const double phase = scene::pi * any();
            for (scene::Vec2& point : points) point += shift * std::sin(across.dot(point) + phase);
        }
        for (scene::Vec2& point : points)
            point = tilt * scene::Vec2(mirror * width * point.x(), point.y()) + 0.008 * any_way();
        return fitted(points);
    }

    /// To and fro between random places, with corners or without.
    Doodle scribble() {
        Doodle corners(9 + random_() % 12);
        for (scene::Vec2& corner : corners) corner = any_way();
        Doodle points = through(corners);
        for (int pass = any() > 0 ? 30 : 0; pass > 0; --pass) {
            for (std::size_t i = 1; i + 1 < points.size(); ++i)
                points[i] = (points[i - 1] + points[i + 1]) / 2;
        }
        return fitted(points);
    }

    static Doodle fitted(Doodle points) {
        Eigen::AlignedBox2d box;
        for (const scene::Vec2& point : points) box.extend(point);
        for (scene::Vec2& point : points) point = (point - box.center()) / box.sizes().maxCoeff();
        return points;
    }

private:
    double any() { return 2 * double(random_()) / std::mt19937::max() - 1; }

    scene::Vec2 any_way() {
        const double x = any();
        return {x, any()};
    }

    Doodle from_anywhere(const Doodle& ring) {
        const std::size_t start = random_() % ring.size();
        Doodle points(std::size_t(double(ring.size()) * (1.02 + 0.06 * any())));
        for (std::size_t i = 0; i < points.size(); ++i) points[i] = ring[(start + i) % (ring.size() - 1)];
        return points;
    }

    std::mt19937 random_;
};

}  // namespace cueline::test
