#include "planner/ways/way_search.h"

#include <queue>
#include <unordered_map>
#include <utility>

namespace cueline::planner {
namespace {

using Polygon = NavTile::Polygon;
using scene::level;

// Metres.
constexpr double farthest_off =
    0.3;  // an end that is farther from the mesh would be joined to it through a wall
constexpr double same_floor = 0.9;

constexpr std::size_t most_tiles = 200'000;
constexpr int steps_to_each_back = 4;

/// Positive if `c` is to the left of one who goes from `a` to `b`.
double leftness(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b - a).cross(c - a).y();
}

Vec3 nearest_on_edge(const Vec3& a, const Vec3& b, const Vec3& place) {
    const Vec3 edge = level(b - a);
    return a + (b - a) * std::clamp(edge.dot(place - a) / (edge.squaredNorm() + 1e-18), 0.0, 1.0);
}

/// With the height of the polygon there.
Vec3 nearest_in(const Polygon& polygon, const Vec3& place) {
    const auto& corners = polygon.corners;
    for (int k = 2; k < polygon.count; ++k) {
        const Vec3 weights(leftness(corners[k - 1], corners[k], place),
                           leftness(corners[k], corners[0], place),
                           leftness(corners[0], corners[k - 1], place));
        if (weights.minCoeff() >= 0 && weights.sum() > 0)
            return (weights.x() * corners[0] + weights.y() * corners[k - 1] + weights.z() * corners[k]) /
                   weights.sum();
    }
    Vec3 nearest = corners[0];
    for (int k = 0; k < polygon.count; ++k) {
        const Vec3 point = nearest_on_edge(corners[k], corners[(k + 1) % polygon.count], place);
        if (level(point - place).squaredNorm() < level(nearest - place).squaredNorm()) nearest = point;
    }
    return nearest;
}

/// The stretch of an edge by which one polygon is left for another, as one who crosses it sees its ends.
struct Portal {
    Vec3 left;
    Vec3 right;

    /// Where the straight way from one place to another crosses it, or else the end that is less far round.
    Vec3 crossing(const Vec3& from, const Vec3& to) const {
        const double before = leftness(left, right, from);
        const double after = leftness(left, right, to);
        const double share = std::abs(before) / (std::abs(before) + std::abs(after) + 1e-18);
        const Vec3 edge = level(right - left);
        const double along = std::lerp(edge.dot(from - left), edge.dot(to - left), share);
        return left + (right - left) * std::clamp(along / (edge.squaredNorm() + 1e-18), 0.0, 1.0);
    }
};

struct Patch {
    Eigen::Vector2i tile;
    const Polygon* polygon = nullptr;
};

class Mesh {
public:
    explicit Mesh(const TileSource& source) : source_(source) {}

    bool is_too_large() const { return tiles_.size() > most_tiles; }

    /// The polygon that a place is on, or just off.
    std::optional<Patch> patch_at(const Vec3& place) {
        const scene::PlanBox around = scene::box_round(place, farthest_off);
        const Eigen::Array2i first = (around.min().array() / NavTile::width).floor().cast<int>();
        const Eigen::Array2i last = (around.max().array() / NavTile::width).floor().cast<int>();
        std::optional<Patch> best;
        double least = HUGE_VAL;
        for (int z = first.y(); z <= last.y(); ++z) {
            for (int x = first.x(); x <= last.x(); ++x) {
                for (const Polygon& polygon : tile({x, z}).polygons) {
                    const Vec3 off = nearest_in(polygon, place) - place;
                    const double cost =
                        level(off).norm() + 0.1 * std::abs(off.y()) + (polygon.door ? farthest_off : 0);
                    if (level(off).norm() > farthest_off || std::abs(off.y()) > same_floor || cost >= least)
                        continue;
                    least = cost;
                    best = {{x, z}, &polygon};
                }
            }
        }
        return best;
    }

    template <class Visit>
    void each_neighbour(const Patch& patch, Visit visit) {
        const Polygon& polygon = *patch.polygon;
        for (int k = 0; k < polygon.count; ++k) {
            const Portal edge{polygon.corners[(k + 1) % polygon.count], polygon.corners[k]};
            const int beyond = polygon.beyond[k];
            if (beyond >= 0) visit(Patch{patch.tile, &tile(patch.tile).polygons[beyond]}, edge);
            if (beyond <= Polygon::rim) cross_rim(patch.tile, Polygon::rim - beyond, edge, visit);
        }
    }

private:
    const NavTile& tile(const Eigen::Vector2i& number) {
        std::shared_ptr<const NavTile>& known = tiles_[number.x() * (std::int64_t(1) << 32) + number.y()];
        if (!known) known = source_(number);
        return *known;
    }

    template <class Visit>
    void cross_rim(const Eigen::Vector2i& from, int side, const Portal& edge, Visit visit) {
        const Eigen::Vector2i next =
            from + Eigen::Vector2i(side % 2 == 0 ? side - 1 : 0, side % 2 == 0 ? 0 : 2 - side);
        for (const Polygon& other : tile(next).polygons) {
            for (int k = 0; k < other.count; ++k) {
                if (other.beyond[k] != Polygon::rim - (side + 2) % 4) continue;
                const Vec3& a = other.corners[k];
                const Vec3& b = other.corners[(k + 1) % other.count];
                const Portal shared{nearest_on_edge(edge.left, edge.right, a),
                                    nearest_on_edge(edge.left, edge.right, b)};
                const Vec3 middle = (shared.left + shared.right) / 2;
                if (level(shared.left - shared.right).norm() > NavTile::cell / 2 &&
                    std::abs(nearest_on_edge(a, b, middle).y() - middle.y()) < same_floor)
                    visit(Patch{next, &other}, shared);
            }
        }
    }

    const TileSource& source_;
    std::unordered_map<std::int64_t, std::shared_ptr<const NavTile>> tiles_;
};

/// A*, a polygon at a time.
class WaySearch {
public:
    enum class State : std::uint8_t { going, arrived, stuck };

    WaySearch(Mesh& mesh, const Toll& toll, const Patch& start, const Vec3& from, const Patch& goal,
              const Vec3& to)
        : mesh_(mesh), toll_(toll), goal_(goal.polygon), to_(to) {
        visits_[start.polygon] = {start, from, {from, from}};
        open_.push({0, 0, start.polygon});
    }

    State step() {
        if (open_.empty() || mesh_.is_too_large()) return State::stuck;
        const Polygon* polygon = open_.top().polygon;
        if (polygon == goal_) return State::arrived;
        open_.pop();
        Visit& here = visits_.at(polygon);
        if (std::exchange(here.is_done, true)) return State::going;
        mesh_.each_neighbour(here.patch, [&](const Patch& next, const Portal& portal) {
            const std::optional<PropId>& door = next.polygon->door;
            const Vec3 place = portal.crossing(here.place, to_);
            const double cost =
                here.cost + (place - here.place).norm() + (door && door != polygon->door ? toll_(*door) : 0);
            const double estimate = cost + (to_ - place).norm();
            const auto known = visits_.find(next.polygon);
            if (cost == HUGE_VAL ||
                (known != visits_.end() && (known->second.is_done || known->second.estimate <= estimate)))
                return;
            visits_[next.polygon] = {next, place, portal, polygon, cost, estimate};
            open_.push({estimate, ++pushed_, next.polygon});
        });
        return State::going;
    }

    /// Once it has arrived: those that lead to the goal, which is the last.
    std::vector<Portal> portals() const {
        std::vector<Portal> found{{to_, to_}};
        for (const Polygon* each = goal_; each != nullptr; each = visits_.at(each).before)
            found.push_back(visits_.at(each).portal);
        std::ranges::reverse(found);
        return found;
    }

private:
    struct Visit {
        Patch patch;
        Vec3 place;
        Portal portal;
        const Polygon* before = nullptr;
        double cost = 0;
        double estimate = 0;
        bool is_done = false;
    };
    struct Lead {
        double estimate = 0;
        std::size_t order = 0;
        const Polygon* polygon = nullptr;

        bool operator<(const Lead& other) const {
            return std::tie(other.estimate, order) < std::tie(estimate, other.order);
        }
    };

    Mesh& mesh_;
    const Toll& toll_;
    const Polygon* goal_;
    Vec3 to_;
    std::unordered_map<const Polygon*, Visit> visits_;
    std::priority_queue<Lead> open_;
    std::size_t pushed_ = 0;
};

/// The corners of a cord that is pulled tight through the portals.
std::vector<Vec3> pulled_through(const std::vector<Portal>& portals) {
    std::vector corners{portals.front().left};
    std::size_t left = 0;
    std::size_t right = 0;
    Portal funnel = portals.front();
    for (std::size_t i = 1; i < portals.size(); ++i) {
        const Vec3 apex = corners.back();
        const auto turn_at = [&](std::size_t portal, const Vec3& corner) {
            corners.push_back(corner);
            funnel = {corners.back(), corners.back()};
            i = left = right = portal;
        };
        if (leftness(apex, funnel.right, portals[i].right) >= 0) {
            if (leftness(apex, funnel.left, portals[i].right) > 1e-12) {
                turn_at(left, funnel.left);
                continue;
            }
            funnel.right = portals[right = i].right;
        }
        if (leftness(apex, funnel.left, portals[i].left) <= 0) {
            if (leftness(apex, funnel.right, portals[i].left) < -1e-12) {
                turn_at(right, funnel.right);
                continue;
            }
            funnel.left = portals[left = i].left;
        }
    }
    corners.push_back(portals.back().left);
    return corners;
}

}  // namespace

std::optional<std::vector<Vec3>> find_way(const TileSource& tiles, const Toll& toll, const Vec3& from,
                                          const Vec3& to) {
    using enum WaySearch::State;
    Mesh mesh(tiles);
    const std::optional<Patch> start = mesh.patch_at(from);
    const std::optional<Patch> goal = start ? mesh.patch_at(to) : std::nullopt;
    if (!goal) return std::nullopt;
    const Vec3 first = nearest_in(*start->polygon, from);
    const Vec3 last = nearest_in(*goal->polygon, to);

    // The ground has no end, so a search from outside would never learn that its goal is shut in. One from
    // the goal does.
    WaySearch onward(mesh, toll, *start, first, *goal, last);
    WaySearch back(mesh, toll, *goal, last, *start, first);
    WaySearch::State state = going;
    for (int steps = 1; state == going; ++steps) {
        state = onward.step();
        if (state == going && steps % steps_to_each_back == 0 && back.step() == stuck) state = stuck;
    }
    if (state == stuck) return std::nullopt;

    std::vector way{from};
    for (const Vec3& corner : pulled_through(onward.portals())) {
        if (std::min(level(corner - from).norm(), level(corner - to).norm()) > 0.08) way.push_back(corner);
    }
    way.push_back(to);
    return way;
}

}  // namespace cueline::planner
