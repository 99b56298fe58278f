// Scenes and strokes, for tests and benchmarks.
#pragma once

#include <random>

#include "director/perform.h"
#include "scene/scene_file.h"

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
    return scene::load_scene(std::filesystem::path(CUELINE_SOURCE_DIR) / "examples" / (name + ".cueline"))
        .scene;
}

inline std::vector<std::filesystem::path> all_examples(bool with_sets = false) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             std::filesystem::path(CUELINE_SOURCE_DIR) / "examples")) {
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
        actor.height = actor.height.value_or(scene::standard_height) * scale;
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

inline scene::Room room(std::string id, double x0, double z0, double x1, double z1) {
    return {.id = std::move(id), .outline = {{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}};
}

inline scene::Prop& add_prop(scene::Scene& scene, const std::string& kind, const Vec3& at,
                             double facing = 0) {
    const auto same = std::ranges::count(scene.props, kind, &scene::Prop::kind);
    return scene.props.emplace_back(scene::Prop{
        .id = same == 0 ? kind : kind + std::to_string(same + 1), .kind = kind, .at = at, .facing = facing});
}

/// Ada's room, and another beyond a closed door 2 m ahead of her.
inline scene::Scene two_rooms(const std::vector<Points>& strokes) {
    scene::Scene scene = sketch(strokes);
    scene.rooms = {room("near", -3, -2, 3, 2), room("far", -3, 2, 3, 7)};
    add_prop(scene, "door", {0, 0, 2}, 180);
    return scene;
}

}  // namespace cueline::test
