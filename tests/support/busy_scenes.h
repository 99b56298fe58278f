// Scenes in which people are in each other's way, and houses in which they could get lost.
#pragma once

#include <fmt/format.h>

#include "tests/support/scenes.h"

namespace cueline::test {

inline void add_walker(scene::Scene& scene, const Points& path) {
    const std::string id = fmt::format("p{}", scene.actors.size());
    scene.actors.push_back(
        {.id = id, .at = path[0], .facing = scene::degrees(scene::yaw_of(path[1] - path[0]))});
    scene.strokes.push_back({.id = "s" + id, .points = path, .as = "walk", .actor = id});
}

inline void add_direction(scene::Scene& scene, const std::string& actor, const std::string& text) {
    scene.directions.push_back({.id = fmt::format("d{}", scene.directions.size() + 1), .text = text});
    scene.directions.back().actor = actor;
}

/// Each crosses a square from one of its sides to the opposite one.
inline scene::Scene square_crossing(std::size_t people, double side) {
    scene::Scene scene;
    std::mt19937 random(3);
    Points taken;
    const auto place_by = [&](double quarter) {
        for (;;) {
            const Vec3 place = scene::turned(
                {uniform(random, -0.5, 0.5) * side, 0, side / 2 + uniform(random, 0, 6)}, quarter * pi / 2);
            if (std::ranges::all_of(taken, [&](const Vec3& other) { return (place - other).norm() > 1.4; }))
                return taken.emplace_back(place);
        }
    };
    for (std::size_t i = 0; i < people; ++i) {
        const Vec3 from = place_by(double(i % 4));
        add_walker(scene, {from, place_by(double(i % 4 + 2))});
    }
    return scene;
}

/// All leave a hall by its one door, and spread out beyond it.
inline scene::Scene leaving_a_hall(std::size_t people) {
    scene::Scene scene{.rooms = {room("hall", -22, -10.5, 0, 10.5)}};
    add_prop(scene, "door", Vec3::Zero(), -90).state["open"] = true;
    const auto abreast = std::size_t(std::ceil(std::sqrt(double(people))));
    for (std::size_t i = 0; i < people; ++i) {
        const std::size_t row = i / abreast;
        const double across = double(i % abreast) - double(abreast - 1) / 2;
        add_walker(scene, {{-2.5 - 1.2 * double(row), 0, 1.2 * across},
                           {-0.8, 0, 0},
                           {0.8, 0, 0},
                           {24 - 1.5 * double(row), 0, 1.5 * across}});
    }
    return scene;
}

/// A grid of rooms with a shut door in every inner wall, each with four tables, chairs and glasses. Ada is in
/// the first, and is sent to the last for a key.
inline scene::Scene errand_across(int columns, int rows) {
    scene::Scene scene{.actors = {{.id = "ada", .at = {3, 0, 3}}}};
    const auto add = [&](const std::string& kind, const Vec3& at, double facing = 0) {
        scene.props.push_back(
            {.id = kind + std::to_string(scene.props.size()), .kind = kind, .at = at, .facing = facing});
    };
    for (int x = 0; x < columns; ++x) {
        for (int z = 0; z < rows; ++z) {
            const Vec3 corner(6 * x, 0, 6 * z);
            scene.rooms.push_back(
                room(fmt::format("room{}_{}", x, z), corner.x(), corner.z(), corner.x() + 6, corner.z() + 6));
            if (x > 0) add("door", corner + Vec3(0, 0, 3), 90);
            if (z > 0) add("door", corner + Vec3(3, 0, 0));
            for (const Vec3& nook :
                 {Vec3(0.9, 0, 0.6), Vec3(5.1, 0, 0.6), Vec3(0.9, 0, 5.4), Vec3(5.1, 0, 5.4)}) {
                add("table", corner + nook);
                add("chair", corner + nook + Vec3(0, 0, nook.z() < 3 ? 0.7 : -0.7), nook.z() < 3 ? 180 : 0);
                for (const double aside : {-0.4, 0.0, 0.4})
                    add("glass", corner + nook + Vec3(aside, 0.75, 0));
            }
        }
    }
    add("key", {6 * columns - 1.45, 0.75, 6 * rows - 0.8});
    add_direction(scene, "ada", "pick up the key");
    return scene;
}

/// Two rooms with a door, furniture, and stairs up to a landing. Two to five people of any size follow
/// strokes and directions. Every third is `model`, if one is given.
class RandomHousehold {
public:
    RandomHousehold(unsigned seed, const std::optional<std::string>& model) : random_(seed) {
        scene_.rooms = {room("kitchen", -6, -3.5, 0, 3.5), room("bedroom", 0, -3.5, 7, 3.5),
                        room("landing", 5.4, -3.5, 7, -1.5)};
        scene_.rooms[2].walls = false;
        scene_.rooms[2].elevation = 1.08;
        add_prop(scene_, "stairs", {4.5, 0, -2.6}, -90);
        add_prop(scene_, "door", {0, 0, any(-1.5, 1.5)}, one_in(2) ? 90 : -90).state["open"] = one_in(3);
        taken_ = {
            {scene_.props[1].at, 1.2}, {{3.4, 0, -2.6}, 0.9}, {{4.6, 0, -2.6}, 0.9}, {{6.1, 0, -2.5}, 1.3}};
        furnish();
        for (auto count = 2 + random_() % 4; count > 0; --count) {
            const std::string id = Words{"ada", "bob", "cy", "dee", "eve"}[scene_.actors.size()];
            scene_.actors.push_back(
                {.id = id, .at = somewhere(0.45), .facing = any(0, 360), .height = any(1.3, 2)});
            if (one_in(3)) scene_.actors.back().model = model;
        }
        for (const scene::Actor& actor : scene_.actors) direct(actor);
    }

    const scene::Scene& scene() const { return scene_; }

private:
    double any(double from, double to) { return uniform(random_, from, to); }
    bool one_in(unsigned count) { return random_() % count == 0; }

    Vec3 somewhere(double radius) {
        for (double spare = 0.2;; spare -= 1e-4) {
            const Vec3 place(one_in(2) ? any(-5.8 + radius, -0.2 - radius) : any(0.2 + radius, 6.8 - radius),
                             0, any(-3.3 + radius, 3.3 - radius));
            if (std::ranges::all_of(taken_, [&](const auto& other) {
                    return (place - other.first).norm() > radius + other.second + spare;
                }))
                return taken_.emplace_back(place, radius).first;
        }
    }

    void furnish() {
        const scene::Mark table{somewhere(1.4), any(0, 2 * pi)};
        add_prop(scene_, "table", table.at, scene::degrees(table.facing));
        add_prop(scene_, "chair", table.to_world({0, 0, -0.68}), scene::degrees(table.facing));
        add_prop(scene_, "chair", table.to_world({0, 0, 0.68}), scene::degrees(table.facing) + 180);
        const Vec3 bed = somewhere(1.25);
        add_prop(scene_, "bed", bed, any(0, 360));
        const Vec3 other = somewhere(0.7);
        add_prop(scene_, Words{"crate", "drum", "block", "shelf"}[random_() % 4], other, any(0, 360));
    }

    void direct(const scene::Actor& actor) {
        if (!one_in(3)) {
            const Vec3 by_way_of(any(-5, 3), 0, any(-1.5, 2.5));
            scene_.strokes.push_back(
                {.id = "s_" + actor.id,
                 .points = {actor.at, by_way_of, somewhere(0.4)},
                 .as = Words{"walk", "walk", "walk", "run", "sneak", "march"}[random_() % 6],
                 .actor = actor.id});
        }
        const Words deeds{
            "sit on a chair", "sit on a chair", "lie on the bed",    "sit on the bed",    "lie down",
            "crouch",         "wave",           "go to the kitchen", "go to the bedroom", "go to the landing",
            "close the door", "go to the table"};
        for (auto count = random_() % 3; count > 0; --count) {
            add_direction(scene_, actor.id, deeds[random_() % deeds.size()]);
            if (one_in(4)) scene_.directions.back().at = any(1, 10);
        }
    }

    std::mt19937 random_;
    scene::Scene scene_;
    std::vector<std::pair<Vec3, double>> taken_;  ///< discs
};

}  // namespace cueline::test
