#include "director/film/occluding_walls.h"

#include <utility>

#include "director/film/cameras.h"

namespace cueline::director {
namespace {

constexpr double looks_a_second = 4;
constexpr int most_looks_a_shot = 40;
constexpr double max_occluded_fraction = 0.25;
constexpr double max_occluded_seconds = 2;
constexpr double depth_of_field = 1;  // metres behind its subject within which an actor counts

std::vector<Vec3> places_to_see(const Performance& performance, const Viewpoint& view, double time) {
    std::vector<Vec3> places{view.target};
    const scene::Quat to_lens = view.rotation().conjugate();
    const double farthest = (view.target - view.eye).norm() + depth_of_field;
    ik::Pose pose;
    for (std::size_t actor = 0; actor < performance.take.actor_count(); ++actor) {
        if (!performance.take.presence(actor).at(time)) continue;
        performance.take.sample_roughly(actor, time, pose);
        const Vec3 seen = to_lens * (pose.root - view.eye);
        if (-seen.z() < farthest && std::abs(seen.x()) < -seen.z() * view.spread) places.push_back(pose.root);
    }
    return places;
}

/// Pieces of one wall, such as those round a door, or the two sides of one that rooms share.
bool are_joined(const scene::Block& a, const scene::Block& b) {
    const Vec3 offset = a.base.to_local(b.base.at);
    return std::abs(std::sin(a.base.facing - b.base.facing)) < 1e-3 && std::abs(offset.x()) < a.size.x() &&
           std::abs(offset.z()) < (a.size.z() + b.size.z()) / 2 + 1e-3 &&
           std::min(std::abs(a.top() - b.top()), std::abs(offset.y())) < 1e-3;
}

std::vector<bool> in_the_way_at(const Performance& performance, const Viewpoint& view, double time) {
    const std::vector<scene::Block>& walls = performance.stage.set.walls;
    std::vector<bool> struck(walls.size());
    std::vector<std::size_t> found;
    const auto strike = [&](const auto& is_due) {
        for (std::size_t i = 0; i < walls.size(); ++i) {
            if (!struck[i] && !walls[i].walkable && is_due(walls[i])) struck[found.emplace_back(i)] = true;
        }
    };
    for (const Vec3& place : places_to_see(performance, view, time))
        strike(
            [&](const scene::Block& wall) { return wall.entry(view.eye, place - view.eye).value_or(1) < 1; });
    strike([&](const scene::Block& wall) { return wall.distance(view.eye) < 0.05; });
    while (!found.empty()) {
        const scene::Block& gone = walls[found.back()];
        found.pop_back();
        strike([&](const scene::Block& wall) { return are_joined(gone, wall); });
    }
    return struck;
}

}  // namespace

std::vector<bool> walls_in_the_way(const Performance& performance, const Cut& cut) {
    const std::vector<scene::Block>& walls = performance.stage.set.walls;
    const int looks = int(std::clamp<double>((cut.end - cut.start) * looks_a_second, 1, most_looks_a_shot));
    std::vector<bool> struck(walls.size());
    std::vector<int> counts(walls.size());
    for (int look = 0; look < looks && !walls.empty(); ++look) {
        const double time = std::lerp(cut.start, cut.end, (look + 0.5) / looks);
        const std::vector<bool> now =
            in_the_way_at(performance, viewpoint(performance, cut.camera, time), time);
        for (std::size_t i = 0; i < walls.size(); ++i) {
            counts[i] += now[i] ? 1 : 0;
            struck[i] = counts[i] > max_occluded_fraction * looks ||
                        counts[i] * (cut.end - cut.start) / looks > max_occluded_seconds;
        }
    }
    return struck;
}

}  // namespace cueline::director
