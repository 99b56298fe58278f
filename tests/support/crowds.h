// Large scenes, for benchmarks and for tests of what must hold at any size.
#pragma once

#include "tests/support/scenes.h"

namespace cueline::test {

/// Draws for one actor after another, each stroke on the figure that the last has left, as the studio pins
/// them.
class Scribe {
public:
    Scribe(scene::Scene& scene, unsigned seed) : scene_(scene), random_(seed) {}

    std::size_t add_actor(const scene::Mark& mark) {
        const std::string id = "a" + std::to_string(marks_.size());
        scene_.actors.push_back({.id = id, .at = mark.at, .facing = scene::degrees(mark.facing)});
        marks_.push_back(mark);
        anchors_.push_back({id});
        return marks_.size() - 1;
    }

    const Vec3& place_of(std::size_t actor) const { return marks_[actor].at; }
    double any(double from, double to) { return uniform(random_, from, to); }

    /// With a bow in it, and a point every five centimetres.
    std::string walk(std::size_t actor, const Points& by_way_of) {
        Points corners = Points{place_of(actor)} + by_way_of;
        if (corners.size() == 2)
            corners.insert(corners.begin() + 1,
                           (corners[0] + corners[1]) / 2 + Vec3(any(-0.3, 0.3), 0, any(-0.3, 0.3)));
        const scene::Curve way = scene::Curve(corners).smoothed(0.5);
        return travel(actor, way.samples(0.05), scene::yaw_of(way.direction(1, 0.2)));
    }

    std::string jump(std::size_t actor) {
        return travel(actor, on_the_figure(actor, arch(0, any(0.7, 1), 0.35)), marks_[actor].facing);
    }

    std::string gesture(std::size_t actor, unsigned kind) {
        using enum scene::Part;
        const Vec3 hand_goal(any(-0.4, 0), any(1, 1.6), any(0.35, 0.5));
        const std::array<std::pair<scene::Part, Points>, 4> gestures{
            {{left_hand, wave_from(test::left_hand)},
             {right_hand, line(test::right_hand, hand_goal)},
             {head, zigzag(test::head, {0, 0.06, 0}, {0, 0, 0.25})},
             {right_hand, line(test::right_hand, {any(-2, 0), 1.5, 3})}}};
        const auto& [part, points] = gestures[kind % gestures.size()];
        return add(actor, on_the_figure(actor, scene::Curve(points).samples(0.03)), part);
    }

private:
    Points on_the_figure(std::size_t actor, Points points) const {
        for (Vec3& point : points) point = marks_[actor].to_world(point);
        return points;
    }

    std::string add(std::size_t actor, const Points& points, scene::Part part) {
        const std::string id = "s" + std::to_string(scene_.strokes.size() + 1);
        return scene_.strokes
            .emplace_back(scene::Stroke{.id = id, .points = points, .on = {{anchors_[actor], part}}})
            .id;
    }

    std::string travel(std::size_t actor, const Points& points, double facing) {
        anchors_[actor] = {add(actor, points, scene::Part::feet), 1};
        marks_[actor] = {points.back(), facing};
        return anchors_[actor].of;
    }

    scene::Scene& scene_;
    std::mt19937 random_;
    std::vector<scene::Mark> marks_;
    std::vector<scene::Anchor> anchors_;
};

/// On a grid, each with two walks, a jump and two gestures, and a cue to or from a neighbour's for each.
/// Nothing is pinned.
inline scene::Scene crowd(std::size_t actors) {
    scene::Scene scene;
    Scribe scribe(scene, 1);
    std::vector<std::array<std::string, 2>> walks;
    for (std::size_t actor = 0; actor < actors; ++actor) {
        const std::size_t row = actor / 32;
        const Vec3 home(5.0 * double(actor % 32), 0, 9.0 * double(row));
        scribe.add_actor({home, scribe.any(-1, 1)});
        const std::string first =
            scribe.walk(actor, {home + Vec3(scribe.any(-1, 1), 0, scribe.any(2.5, 3.5))});
        scribe.gesture(actor, unsigned(actor));
        scribe.jump(actor);
        walks.push_back({first, scribe.walk(actor, {home + Vec3(scribe.any(-1, 1), 0, 7)})});
        scribe.gesture(actor, unsigned(actor + 1));
    }
    for (scene::Stroke& stroke : scene.strokes) stroke.on.reset();
    for (std::size_t actor = 0; actor + 1 < actors; actor += 2) {
        for (int walk = 0; walk < 2; ++walk) {
            scene.strokes.push_back({.id = "c" + std::to_string(actor + walk),
                                     .pen = scene::Pen::cue,
                                     .joins = std::array<scene::Anchor, 2>{
                                         {{walks[actor][walk], 1}, {walks[actor + 1][walk], 1}}}});
        }
    }
    return scene;
}

/// Four rooms with closed doors between them, each with a table, two chairs, a shelf and a crate. Ten actors
/// take turns to be drawn for: four strokes in ten are walks, and every other actor has one through a door.
inline scene::Scene furnished_house(std::size_t strokes) {
    scene::Scene scene;
    const std::array<Vec3, 4> middles{{{-5, 0, -4}, {5, 0, -4}, {5, 0, 4}, {-5, 0, 4}}};
    for (std::size_t i = 0; i < middles.size(); ++i) {
        const Vec3& at = middles[i];
        scene.rooms.push_back(
            room("room" + std::to_string(i), at.x() - 5, at.z() - 4, at.x() + 5, at.z() + 4));
        add_prop(scene, "door", (at + middles[(i + 1) % 4]) / 2, i % 2 == 0 ? 90 : 0);
        add_prop(scene, "table", at + Vec3(0.5, 0, 0.3));
        add_prop(scene, "chair", at + Vec3(-0.6, 0, 0.3), 90);
        add_prop(scene, "chair", at + Vec3(1.6, 0, 0.3), -90);
        add_prop(scene, "shelf", at + Vec3(-3, 0, -3.7));
        add_prop(scene, "crate", at + Vec3(4.3, 0, 3.3));
    }
    // Each actor keeps to the ring round their room's table.
    Scribe scribe(scene, 2);
    std::vector<std::size_t> rooms;
    std::vector<double> angles;
    const auto on_the_ring = [&](std::size_t actor) -> Vec3 {
        return middles[rooms[actor]] + scene::ahead(angles[actor]).cwiseProduct(Vec3(3.1, 0, 2.1));
    };
    for (std::size_t actor = 0; actor < 10; ++actor) {
        rooms.push_back(actor % 4);
        angles.push_back(0.55 * double(actor));
        scribe.add_actor({on_the_ring(actor), angles[actor]});
    }
    for (std::size_t stroke = 0; stroke < strokes; ++stroke) {
        const std::size_t actor = stroke % 10;
        const std::size_t turn = (stroke / 10 + actor) % 10;
        if (turn == 4) {
            scribe.jump(actor);
        } else if (turn % 3 != 0) {
            scribe.gesture(actor, unsigned(stroke / 3));
        } else if (turn == 6 && actor % 2 == 0) {
            const Vec3& from = middles[rooms[actor]];
            const Vec3& to = middles[rooms[actor] = (rooms[actor] + 1) % 4];
            const Vec3 through = (to - from).normalized();
            angles[actor] = scene::yaw_of(-through) + scribe.any(0.8, 1.2);
            scribe.walk(actor, {(from + to) / 2 - 1.4 * through, (from + to) / 2 + 1.2 * through,
                                on_the_ring(actor)});
        } else {
            angles[actor] += scribe.any(0.9, 1.4);
            scribe.walk(actor, {on_the_ring(actor)});
        }
    }
    return scene;
}

}  // namespace cueline::test
