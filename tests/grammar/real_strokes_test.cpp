// Strokes that people drew, from "The Quick, Draw! Dataset", placed in a scene at natural sizes.
#include <fstream>

#include <nlohmann/json.hpp>

#include "grammar/signs/sign_book.h"
#include "tests/support/sketching.h"

using namespace cueline;
using namespace cueline::test;

namespace {

const auto folder = source_dir() / "../shared/data/strokes";

bool is_missing() {
    if (!exists(folder)) WARN("no shared data");
    return !exists(folder);
}

/// In the XY plane, with y up, about the middle of their bounds, and 1 across.
std::vector<Points> strokes_in(const std::filesystem::path& file) {
    std::vector<Points> strokes;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        Points& points = strokes.emplace_back();
        Eigen::AlignedBox3d bounds;
        const auto json = nlohmann::json::parse(line);
        for (const auto& pixel : json["points"])
            bounds.extend(points.emplace_back(pixel[0].get<double>(), -pixel[1].get<double>(), 0));
        for (Vec3& point : points)
            point = (point - bounds.center()) / std::max(bounds.sizes().maxCoeff(), 1.0);
    }
    return strokes;
}

struct Placing {
    std::string shape;
    std::string action;
    std::vector<double> sizes;
    Vec3 at;
    bool by_its_start;  ///< or else by its middle
    bool level;

    Points place(Points points, double size, double yaw) const {
        const Vec3 origin = by_its_start ? points.front() : Vec3::Zero();
        for (Vec3& point : points) {
            const Vec3 p = (point - origin) * size;
            point = at + scene::turned(level ? Vec3(p.x(), 0, -p.y()) : p, yaw);
        }
        return points;
    }
};

std::vector<Placing> placings() {
    return {{"line", "walk", {1, 3, 6}, Vec3::Zero(), true, true},
            {"arch", "jump", {0.8, 1.5, 2.2}, Vec3::Zero(), true, false},
            {"circle", "turn", {0.8, 1.2, 1.6}, Vec3::Zero(), false, true},
            {"circle", "turn", {1.1, 1.4, 1.8}, hips, false, true},
            {"circle", "turn", {2.0, 2.3, 2.6}, {0, 0.88, 0}, false, false},
            {"circle", "rotate", {0.35, 0.5, 0.6}, head, false, true},
            {"circle", "rotate", {0.35, 0.45, 0.55}, head, false, false},
            {"zigzag", "wave", {0.3, 0.5, 0.8}, right_hand, true, false}};
}

}  // namespace

TEST_CASE("real strokes are read right 98% of the time", "[shared]") {
    if (is_missing()) return;
    for (const Placing& placing : placings()) {
        int right = 0;
        int all = 0;
        for (int number = 0; const Points& stroke : strokes_in(folder / (placing.shape + ".jsonl"))) {
            for (const double size : placing.sizes) {
                const Played played(sketch({placing.place(stroke, size, 0.3 * (all++ % 3))}));
                right += played.actions() == Words{placing.action} ? 1 : 0;
                if (played.actions() != Words{placing.action})
                    UNSCOPED_INFO(number << " at " << size << " m: " << played.tree.readings[0].label
                                         << played.tree.readings[0].reason);
            }
            ++number;
        }
        CHECK(right >= 0.98 * all);
        WARN(placing.shape << " as " << placing.action << ": " << right << " of " << all);
    }
}

TEST_CASE("any real stroke, anywhere, gives a finite take or a reason", "[shared]") {
    if (is_missing()) return;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() != ".jsonl") continue;
        for (const Points& stroke : strokes_in(entry.path())) {
            for (const Placing& placing : placings()) {
                const Played played(sketch({placing.place(stroke, placing.sizes[1], 0)}));
                REQUIRE(played.steps.empty() == (played.diagnostics.size() == 1));
                for (int i = 0; i <= 8; ++i) {
                    for (const ik::Frame& frame : played.frames(played.take.duration() * i / 8))
                        REQUIRE(frame.position.allFinite());
                }
            }
        }
    }
}

TEST_CASE("taught three real drawings each of five shapes, it reads 95% of the others", "[shared]") {
    if (is_missing()) return;
    const Words shapes = GENERATE(Words{"arch", "circle", "line", "spiral", "zigzag"},
                                  Words{"arch", "circle", "coil", "line", "zigzag"},
                                  Words{"arch", "circle", "coil", "spiral", "zigzag"},
                                  Words{"circle", "coil", "line", "spiral", "wave"});
    const Words actions{"bow", "clap", "cheer", "salute", "laugh"};
    std::map<std::string, std::vector<Points>> drawings;
    for (const std::string& shape : shapes) drawings[shape] = strokes_in(folder / (shape + ".jsonl"));
    drawings["scribble"] = strokes_in(folder / "scribble.jsonl");
    const Placing overhead{.at = {0, 2.25, 0}, .by_its_start = false, .level = false};

    std::vector<double> shares;
    std::mt19937 random(1);
    for (int trial = 0; trial < 10; ++trial) {
        scene::Scene scene = sketch({});
        Words wanted;
        for (auto& [shape, all] : drawings) {
            const auto number = std::size_t(std::ranges::find(shapes, shape) - shapes.begin());
            const std::string action = number < actions.size() ? actions[number] : "";
            if (!action.empty()) scene.signs.push_back({shape, action});
            for (const Points& drawn : all) {
                if (!action.empty() && scene.signs.back().examples.size() < 3) {
                    scene.signs.back().examples.push_back(grammar::doodle_of(drawn));
                    continue;
                }
                scene.strokes.push_back({.id = fmt::format("s{}", wanted.size()),
                                         .points = overhead.place(drawn, 0.45, 0.7 * trial)});
                wanted.push_back(action);
            }
            for (std::size_t i = 1; i < all.size(); ++i) std::swap(all[i], all[random() % (i + 1)]);
        }
        const Played played(scene);
        int right = 0;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (wanted[i].empty()) CHECK(played.tree.readings[i].label.empty());
            right += !wanted[i].empty() && played.tree.readings[i].label == wanted[i] ? 1 : 0;
        }
        shares.push_back(right / double(wanted.size() - drawings["scribble"].size()));
    }
    CHECK(least(shares) >= 0.95);
    WARN(fmt::format("{}: {:.3f}", fmt::join(shapes, " "), fmt::join(shares, " ")));
}
