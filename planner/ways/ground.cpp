#include "planner/ways/ground.h"

#include <utility>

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
constexpr double highest_drop = 0.3;
constexpr double deepest_nook = 0.7;

constexpr std::size_t widest_crack = 3;  // spacings
constexpr std::initializer_list<double> rounding{0.2, 0.16, 0.12, 0.08, 0.05};

Curve on_the_plan(const Curve& curve) {
    return curve.mapped([](const Vec3& point, double) { return scene::level(point); });
}

std::vector<Vec3> on_the_floor(const scene::Set& set, const Curve& curve) {
    std::vector<Vec3> points = on_the_plan(curve).samples(spacing);
    double height = curve.front().y();
    const auto floor_at = [&](std::size_t i) { return set.floor_at({points[i].x(), height, points[i].z()}); };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double floor = floor_at(i);
        // The tiles do not see a crack that is narrower than a shoe, and nobody falls into one.
        const bool is_a_crack = floor < height - highest_drop && i + widest_crack < points.size() &&
                                floor_at(i + widest_crack) >= height - highest_drop;
        points[i].y() = height = is_a_crack ? height : floor;
    }
    return points;
}

/// With all that has a bearing on a curve, so that an edit elsewhere leaves what is made of it alone.
Recipe recipe_along(std::string_view what, const Ground& ground, const Curve& curve) {
    std::vector<scene::Fingerprint> solids;
    ground.each_solid(scene::box_round(curve.points(), ground.girth.radius + 2 * run_up),
                      [&](const scene::Solid& solid) { solids.push_back(Recipe("", solid).fingerprint()); });
    return Recipe(what, curve, ground.girth.radius, ground.girth.height, ground.set().floors, solids);
}

/// The runs of points that may have something solid within `reach`. Most of a long way has not.
std::vector<std::span<const Vec3>> runs_near_solids(const Ground& ground, std::span<const Vec3> points,
                                                    double reach) {
    constexpr std::size_t chunk = 16;
    std::vector<std::span<const Vec3>> runs;
    for (std::size_t first = 0; first < points.size(); first += chunk) {
        const std::span<const Vec3> part = points.subspan(first, std::min(chunk, points.size() - first));
        const Vec3& middle = part[part.size() / 2];
        const double radius = reach + chunk * spacing / 2;
        bool is_near = ground.set().terrain && ground.set().terrain->offset_on_plan(middle, 0.05, 2, radius);
        ground.each_solid(scene::box_round(middle, radius), [&](const scene::Solid&) { is_near = true; });
        if (!is_near) continue;
        if (!runs.empty() && std::to_address(runs.back().end()) == part.data()) {
            runs.back() = {runs.back().data(), runs.back().size() + part.size()};
        } else {
            runs.push_back(part);
        }
    }
    return runs;
}

bool keeps_clear(const Ground& ground, std::span<const Vec3> points, double radius, double leeway) {
    return std::ranges::all_of(runs_near_solids(ground, points, radius), [&](std::span<const Vec3> run) {
        return std::ranges::all_of(
            run, [&](const Vec3& point) { return ground.intrusion(point, radius).norm() <= leeway; });
    });
}

bool is_a_drop(const Vec3& a, const Vec3& b) {
    return std::abs(a.y() - b.y()) > highest_drop;
}

/// Whether a foot might come down beside the step or the floor that the middle is on.
bool is_on_an_edge(const scene::Set& set, const Vec3& point) {
    constexpr double half_stance = 0.19;
    return (set.has_steps() || point.y() != 0) &&
           std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int quarter) {
               const Vec3 beside = point + half_stance * scene::ahead((quarter + 0.5) * scene::pi / 2);
               return std::abs(set.floor_at(beside) - point.y()) > highest_drop;
           });
}

/// How many of its points are on an edge, or at a drop. Its ends may be near an edge.
std::size_t missteps_on(const scene::Set& set, const Curve& curve) {
    constexpr std::size_t stride = 4;
    if (!set.has_steps() &&
        std::ranges::all_of(set.rooms, [](const scene::Room& room) { return room.elevation == 0; }))
        return is_a_drop(scene::level(curve.back()), curve.back()) ? 1 : 0;
    const std::vector<Vec3> points = on_the_floor(set, curve);
    std::size_t count = is_a_drop(points.back(), curve.back()) ? points.size() : 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const bool is_looked_at = i % stride == 0 && i > 2 * stride && i + 2 * stride < points.size();
        count +=
            is_a_drop(points[i - 1], points[i]) || (is_looked_at && is_on_an_edge(set, points[i])) ? 1 : 0;
    }
    return count;
}

bool can_walk(const Ground& ground, const Curve& curve) {
    return keeps_clear(ground, on_the_floor(ground.set(), curve), ground.girth.radius, 0.03) &&
           missteps_on(ground.set(), curve) == 0;
}

/// Smoothing cuts corners and the solids push back, until the curve lies round them like a taut cord. Away
/// from its ends it keeps some room to spare, since a walker leans into a bend.
Curve eased_near_solids(const Ground& ground, Curve curve, std::initializer_list<double> smoothing) {
    const double radius = ground.girth.radius;
    for (const double blur : smoothing) {
        const Curve smooth = on_the_plan(curve).smoothed(blur);
        std::vector<Vec3> points = on_the_floor(ground.set(), curve);
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const double share = double(i) / double(points.size() - 1);
            const double nearness = scene::ease(ground.intrusion(points[i], radius + run_up).norm(), 0, 0.3);
            if (nearness == 0) continue;
            const Vec3 moved = points[i] + nearness * scene::level(smooth.at(share) - points[i]);
            const double spare =
                room_to_spare * scene::ease(std::min(share, 1 - share) * smooth.length(), 0, 0.5);
            const Vec3 push = ground.intrusion(moved, radius + spare);
            const bool has_floor = std::abs(ground.set().floor_at(moved + 2 * push) - moved.y()) <= knee;
            if (push.y() == 0 && has_floor && (push.isZero() || ground.is_clear(Vec3(moved + push))))
                points[i] = moved + push;
        }
        // At the foot of a stair, a wide blur would cut the corner onto the side of the steps.
        if (Curve moved(points); missteps_on(ground.set(), moved) <= missteps_on(ground.set(), curve))
            curve = moved;
    }
    return curve;
}

Curve eased(const Ground& ground, const Curve& curve, std::initializer_list<double> smoothing) {
    return *remembered(recipe_along("eased", ground, curve).add(smoothing), [&] {
        const std::vector<Vec3> points = on_the_floor(ground.set(), curve);
        std::vector<Vec3> result;
        const Vec3* done = points.data();
        for (const std::span<const Vec3> run :
             runs_near_solids(ground, points, ground.girth.radius + run_up)) {
            const Curve part = eased_near_solids(ground, Curve({run.begin(), run.end()}), smoothing);
            result.insert(result.end(), std::exchange(done, std::to_address(run.end())), run.data());
            result.insert(result.end(), part.points().begin(), part.points().end());
        }
        result.insert(result.end(), done, std::to_address(points.end()));
        return Curve(std::move(result));
    });
}

/// The seams of tiles can leave a corner in the open, which is cut off for as long as the way stays clear.
std::vector<Vec3> without_open_corners(const Ground& ground, std::vector<Vec3> corners) {
    constexpr int rounds = 4;
    for (int round = 0; round < rounds; ++round) {
        std::vector cut{corners.front()};
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            const Vec3 corner = corners[i];
            const auto toward = [&](const Vec3& other, double share) {
                Vec3 place = corner + share * (other - corner);
                place.y() = ground.set().floor_at(place);
                return place;
            };
            const bool is_open = ground.intrusion(corner, ground.girth.radius + room_to_spare).isZero();
            if (is_open && ground.is_clear(Curve({cut.back(), corners[i + 1]}))) continue;
            const std::array shortcut{toward(cut.back(), 0.4), toward(corners[i + 1], 0.4)};
            if (is_open && !is_on_an_edge(ground.set(), (shortcut[0] + shortcut[1]) / 2) &&
                !is_a_drop(shortcut[0], corner) && !is_a_drop(shortcut[1], corner) &&
                ground.is_clear(Curve({shortcut[0], shortcut[1]}))) {
                cut.insert(cut.end(), shortcut.begin(), shortcut.end());
            } else {
                cut.push_back(corner);
            }
        }
        cut.push_back(corners.back());
        if (std::exchange(corners, cut) == cut) break;
    }
    return corners;
}

std::shared_ptr<const NavTile> tile_for(const Ground& ground, const Eigen::Vector2i& number, double height) {
    constexpr double storeys = NavTile::headway / 2;
    TileStuff stuff{number, storeys * std::round(height / storeys), ground.girth};
    Ground opened = ground;
    opened.toll = {};
    opened.each_solid(stuff.surroundings(), [&](const scene::Solid& solid) {
        solid.is_shut_leaf ? stuff.shut_doors.push_back(*solid.prop) : stuff.solids.push_back(solid);
    });
    // Whatever else has changed in the set, the same stuff has to come in the same order.
    std::ranges::sort(stuff.shut_doors);
    std::ranges::sort(stuff.solids, {}, [](const scene::Solid& solid) {
        const scene::Block& block = solid.block;
        return std::array{block.top(),    block.base.at.x(), block.base.at.z(),
                          block.size.x(), block.size.z(),    block.base.facing};
    });
    return tile_of(*ground.layout, stuff);
}

}  // namespace

std::array<scene::Solid, 2> rails_of(const scene::Solid& tread) {
    constexpr double thickness = 0.01;
    const scene::Block& block = tread.block;
    const auto rail = [&](double side) {
        const Vec3 base = block.base.to_world({side * (block.size.x() - thickness) / 2, 0, 0});
        return scene::Solid({{base, block.base.facing}, {thickness, hip, block.size.z()}}, tread.prop);
    };
    return {rail(-1), rail(1)};
}

Vec3 Ground::intrusion(const Vec3& place, double radius) const {
    Vec3 push = Vec3::Zero();
    bool is_inside = false;
    // Each solid pushes by as much as the others have left undone, so two that lie together count once.
    each_solid(scene::box_round(place, radius), [&](const scene::Solid& solid) {
        const double underfoot = solid.block.walkable ? knee : 0.05;
        if (solid.block.top() < place.y() + underfoot || solid.block.base.at.y() > place.y() + girth.height)
            return;
        const Vec3 offset = solid.offset_on_plan(place + push);
        const double gap = offset.norm();
        is_inside |= gap == 0;
        if (gap > 0 && gap < radius) push += offset * (radius / gap - 1);
    });
    if (set().terrain) {
        // The legs need less room than the trunk, and so may come near the next steps of a stair.
        for (const auto& [low, high, room] :
             {std::array{knee, hip, radius - 0.12}, {hip, std::max(hip, girth.height), radius}}) {
            const std::optional<Vec3> offset = set().terrain->offset_on_plan(place + push, low, high, room);
            is_inside |= offset && offset->isZero();
            if (offset) push += offset->normalized() * (room - offset->norm());
        }
    }
    return is_inside ? Vec3(2 * radius * Vec3::UnitY()) : push;
}

bool Ground::is_clear(const Curve& curve) const {
    if (scene::Memo::current() == nullptr) return can_walk(*this, curve);
    return *remembered(recipe_along("clear", *this, curve), [&] { return can_walk(*this, curve); });
}

std::optional<Curve> Ground::shortest(const Vec3& from, const Vec3& to) const {
    // A short cut may not take in a door that the search has not paid for.
    Ground shut = *this;
    shut.toll = {};
    if (Curve straight({from, to}); shut.is_clear(straight)) return straight;
    const auto corners =
        find_way([&](const Eigen::Vector2i& number) { return tile_for(*this, number, from.y()); },
                 toll ? toll : [](PropId) { return HUGE_VAL; }, from, to);
    return corners ? std::optional(Curve(without_open_corners(shut, *corners))) : std::nullopt;
}

std::optional<Curve> Ground::way(const Vec3& from, const Vec3& to) const {
    const std::optional<Curve> corners = shortest(from, to);
    if (!corners) return std::nullopt;
    Curve smooth = eased(*this, *corners, rounding);
    return std::abs(smooth.back().y() - to.y()) < 1 ? std::optional(std::move(smooth)) : std::nullopt;
}

std::optional<Curve> Ground::bent(const Curve& drawn) const {
    if (set().empty() && fences.empty()) return drawn;
    if (is_clear(drawn)) {
        return *remembered(recipe_along("kept", *this, drawn), [&] {
            const std::vector<Vec3> points = on_the_floor(set(), drawn);
            return keeps_clear(*this, points, girth.radius + room_to_spare, 0)
                       ? Curve(points)
                       : eased(*this, drawn, {0.1, 0.08, 0.05});
        });
    }
    std::vector<Vec3> points = on_the_floor(set(), drawn);
    points.back().y() = set().floor_at(drawn.back());
    while (points.size() > 1 && !is_clear(points.back())) points.pop_back();

    const auto is_blocked = [&](std::size_t i) {
        return !is_clear(points[i]) || is_a_drop(points[i], points[i - 1]);
    };
    constexpr auto lead = std::size_t(run_up / spacing);
    std::vector<Vec3> result{points.front()};
    for (std::size_t i = 1, kept = 0; i < points.size(); ++i) {
        if (!is_blocked(i)) {
            result.push_back(points[i]);
            ++kept;
            continue;
        }
        // Rejoin after the next clear stretch that can be reached.
        const Vec3 leaves = result[result.size() - 1 - std::min(kept, lead)];
        std::optional<Curve> detour;
        bool has_wall_between = false;
        for (std::size_t clear = 0; !detour; clear = is_blocked(++i) ? 0 : clear + 1) {
            has_wall_between |=
                intrusion(points[i], girth.radius).y() != 0 || is_a_drop(points[i], points[i - 1]);
            const bool at_end = i + 1 == points.size();
            if (at_end || (clear > 0 && clear % lead == 0)) detour = way(leaves, points[i]);
            if (detour || at_end) break;
        }
        if (!detour && (has_wall_between || (points.back() - result.back()).norm() > deepest_nook))
            return std::nullopt;
        if (!detour) break;
        result.resize(result.size() - std::min(std::exchange(kept, 0), lead));
        result.insert(result.end(), detour->points().begin(), detour->points().end());
    }
    return eased(*this, Curve(result), rounding);
}

}  // namespace cueline::planner
