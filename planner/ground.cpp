#include "planner/ground.h"

#include "scene/easing.h"

namespace cueline::planner {
namespace {

using scene::Curve;
using scene::Recipe;

// Metres.
constexpr double spacing = 0.04;
constexpr double run_up = 0.7;  // before and after an obstacle, in which a drawn path may already bend
constexpr double room_to_spare = 0.12;
constexpr double knee = 0.42;
constexpr double hip = 0.8;
constexpr double stature = 1.7;

constexpr std::initializer_list<double> rounding{0.2, 0.16, 0.12, 0.08, 0.05};

Curve on_the_plan(const Curve& curve) {
    return curve.mapped([](const Vec3& point, double) { return scene::level(point); });
}

}  // namespace

Vec3 Ground::intrusion(const Vec3& place, double radius) const {
    Vec3 push = Vec3::Zero();
    for (const scene::Block& block : solids_) {
        const double reach = radius + (block.size.x() + block.size.z()) / 2;
        const double across = place.x() - block.base.at.x();
        const double along = place.z() - block.base.at.z();
        if (across * across + along * along > reach * reach) continue;
        const double underfoot = block.walkable ? knee : 0.05;
        if (block.top() < place.y() + underfoot || block.base.at.y() > place.y() + stature) continue;
        const Vec3 offset = block.offset_on_plan(place + push);
        if (offset.isZero()) return 2 * radius * Vec3::UnitY();  // there is no telling which way is out
        push += offset.normalized() * std::max(0.0, radius - offset.norm());
    }
    if (!set_.terrain) return push;
    // The legs need less room than the trunk, and so may come near the next steps of a stair.
    for (const auto& [low, high, room] : {std::array{knee, hip, radius - 0.12}, {hip, stature, radius}}) {
        const std::optional<Vec3> offset = set_.terrain->offset_on_plan(place + push, low, high, room);
        if (offset && offset->isZero()) return 2 * radius * Vec3::UnitY();
        if (offset) push += offset->normalized() * (room - offset->norm());
    }
    return push;
}

std::vector<Vec3> Ground::on_the_floor(const Curve& curve) const {
    std::vector<Vec3> points = on_the_plan(curve).samples(spacing);
    for (double height = curve.front().y(); Vec3 & point : points) {
        point.y() = height;
        height = point.y() = set_.floor_at(point);
    }
    return points;
}

bool Ground::is_clear(const Curve& curve) const {
    return *remembered(Recipe("clear", fingerprint_, curve), [&] { return walk_along(curve); });
}

bool Ground::walk_along(const Curve& curve) const {
    const std::vector<Vec3> points = on_the_floor(curve);
    const auto is_a_drop = [](const Vec3& a, const Vec3& b) { return std::abs(a.y() - b.y()) > 0.3; };
    return std::ranges::all_of(points, [&](const Vec3& point) { return is_clear(point); }) &&
           std::ranges::adjacent_find(points, is_a_drop) == points.end() &&
           !is_a_drop(points.back(), curve.back());
}

std::optional<Curve> Ground::shortest(const Vec3& from, const Vec3& to) const {
    return *remembered(Recipe("shortest", fingerprint_, from, to), [&]() -> std::optional<Curve> {
        if (Curve straight({from, to}); walk_along(straight)) return straight;
        if (!mesh_)
            mesh_ = remembered(Recipe("mesh", fingerprint_), [&] { return NavMesh(set_, solids_, radius_); });
        const auto corners = mesh_->find_way(from, to);
        return corners ? std::optional(Curve(*corners)) : std::nullopt;
    });
}

/// Near solids, smoothing cuts corners and the solids push back, until the curve lies round them like a taut
/// cord. Away from its ends it keeps some room to spare, since a walker leans into a bend.
Curve Ground::eased(Curve curve, std::initializer_list<double> smoothing) const {
    for (const double blur : smoothing) {
        const Curve smooth = on_the_plan(curve).smoothed(blur);
        std::vector<Vec3> points = on_the_floor(curve);
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const double share = double(i) / double(points.size() - 1);
            const double nearness = scene::ease(intrusion(points[i], radius_ + run_up).norm(), 0, 0.3);
            const Vec3 moved = points[i] + nearness * scene::level(smooth.at(share) - points[i]);
            const double spare =
                room_to_spare * scene::ease(std::min(share, 1 - share) * smooth.length(), 0, 0.5);
            const Vec3 push = intrusion(moved, radius_ + spare);
            const bool has_floor = std::abs(set_.floor_at(moved + 2 * push) - moved.y()) <= knee;
            if (push.y() == 0 && has_floor && is_clear(Vec3(moved + push))) points[i] = moved + push;
        }
        curve = Curve(points);
    }
    return curve;
}

std::optional<Curve> Ground::way(const Vec3& from, const Vec3& to) const {
    const std::optional<Curve> corners = shortest(from, to);
    if (!corners) return std::nullopt;
    return *remembered(Recipe("way", fingerprint_, *corners), [&] { return eased(*corners, rounding); });
}

std::optional<Curve> Ground::bent(const Curve& drawn) const {
    if (solids_.empty() && !set_.terrain) return drawn;
    return *remembered(Recipe("bent", fingerprint_, drawn), [&] { return bend(drawn); });
}

std::optional<Curve> Ground::bend(const Curve& drawn) const {
    std::vector<Vec3> points = on_the_floor(drawn);
    if (walk_along(drawn)) {
        const bool roomy = std::ranges::all_of(
            points, [&](const Vec3& point) { return intrusion(point, radius_ + room_to_spare).isZero(); });
        return roomy ? Curve(points) : eased(drawn, {0.1, 0.08, 0.05});
    }
    points.back().y() = set_.floor_at(drawn.back());
    while (points.size() > 1 && !is_clear(points.back())) points.pop_back();

    const auto is_blocked = [&](std::size_t i) {
        return !is_clear(points[i]) || std::abs(points[i].y() - points[i - 1].y()) > 0.3;
    };
    constexpr auto lead = std::size_t(run_up / spacing);
    std::vector<Vec3> result{points.front()};
    for (std::size_t i = 1, kept = 0; i < points.size(); ++i) {
        if (!is_blocked(i)) {
            result.push_back(points[i]);
            ++kept;
            continue;
        }
        result.resize(result.size() - std::min(kept, lead));
        // Rejoin after the next clear stretch that can be reached.
        std::optional<Curve> detour;
        for (std::size_t clear = 0; !detour;) {
            const bool at_end = i + 1 == points.size();
            if (at_end || (clear > 0 && clear % lead == 0)) detour = way(result.back(), points[i]);
            if (at_end && !detour) return std::nullopt;
            if (!detour) clear = is_blocked(++i) ? 0 : clear + 1;
        }
        result.insert(result.end(), detour->points().begin(), detour->points().end());
        kept = 0;
    }
    return eased(Curve(result), rounding);
}

}  // namespace cueline::planner
