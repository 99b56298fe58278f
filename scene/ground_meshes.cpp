#include "scene/ground_meshes.h"

#include <numeric>
#include <random>

#include "scene/polygon.h"

namespace cueline::scene {
namespace {

/// Courses of slabs, each of which is a little darker than the ground's colour.
struct Paving {
    Color color;
    Vec2 slab = Vec2::Zero();  ///< metres along and across its course; zero if the ground is even
    double stagger = 0;        ///< of each course from the one before, in slabs
    double mottle = 0;         ///< the most that a slab is darkened by chance
    double chequer = 0;        ///< by which every other one is
};

Paving paving_of(Ground ground) {
    switch (ground) {
        case Ground::boards: return {{0xd9, 0xb4, 0x88}, {2.1, 0.19}, 0.37, 0.11};
        case Ground::tiles: return {{0xee, 0xe8, 0xdb}, {0.5, 0.5}, 0, 0.02, 0.12};
        case Ground::pavement: return {{0xc2, 0xbe, 0xb6}, {1.1, 0.75}, 0.5, 0.1};
        case Ground::carpet: return {{0xa3, 0xad, 0xb8}};
        case Ground::grass: return {{0x93, 0xb8, 0x70}};
        case Ground::road: return {{0x66, 0x69, 0x70}};
        case Ground::gravel: return {{0xcf, 0xc3, 0xab}};
        case Ground::sand: return {{0xe8, 0xd5, 0xa6}};
        case Ground::plain: break;
    }
    return {{0xea, 0xe4, 0xd9}};
}

/// What is left of a convex polygon on one `side` of a plane across an axis.
std::vector<Vec3> clipped(const std::vector<Vec3>& polygon, int axis, double limit, double side) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& from = polygon[i];
        const Vec3& to = polygon[(i + 1) % polygon.size()];
        const double here = side * (from[axis] - limit);
        const double there = side * (to[axis] - limit);
        if (here >= 0) kept.push_back(from);
        if (here * there < 0) kept.emplace_back(from + (to - from) * here / (here - there));
    }
    return kept;
}

/// Visits the part of a convex polygon that is in each strip across an axis, with the strip's number.
template <class Visit>
void each_strip(const std::vector<Vec3>& polygon, int axis, double width, double offset, Visit visit) {
    const auto [low, high] = std::ranges::minmax(polygon, {}, [&](const Vec3& each) { return each[axis]; });
    for (int strip = int(std::floor((low[axis] - offset) / width)); offset + strip * width < high[axis];
         ++strip) {
        const std::vector<Vec3> part = clipped(clipped(polygon, axis, offset + strip * width, 1), axis,
                                               offset + (strip + 1) * width, -1);
        if (part.size() >= 3) visit(part, strip);
    }
}

Color tone_of_slab(const Paving& paving, int course, int slab) {
    std::minstd_rand dice((std::uint32_t(course) * 73'856'093U) ^ (std::uint32_t(slab) * 19'349'663U));
    dice.discard(2);
    const double chance = double(dice()) / std::minstd_rand::max();
    const std::uint8_t grey =
        channel_of(1 - paving.mottle * chance - paving.chequer * std::abs((course + slab) % 2));
    return {grey, grey, grey};
}

/// Its X is along the longest side of an outline.
Mark frame_of(std::span<const Vec2> outline) {
    Vec2 longest = Vec2::Zero();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
        if (side.norm() > longest.norm()) longest = side;
    }
    return {raised(outline.front()), yaw_of(raised(longest)) - pi / 2};
}

/// Adds an outline at height 0. A vast one has larger slabs, so that it costs no more to draw.
void pave(Mesh& mesh, std::span<const Vec2> outline, const Paving& paving) {
    constexpr double most_slabs = 2500;
    const std::vector<std::array<Vec3, 3>> triangles = triangles_of(outline);
    if (triangles.empty()) return;
    if (paving.slab.isZero()) {
        for (const std::array<Vec3, 3>& triangle : triangles) mesh.add_face(triangle);
        return;
    }
    const Mark frame = frame_of(outline);
    PlanBox box;
    for (const Vec2& corner : outline) box.extend(on_plan(frame.to_local(raised(corner))));
    const Vec2 counts = box.sizes().cwiseQuotient(paving.slab);
    const Vec2 slab =
        paving.slab * std::max({1.0, std::sqrt(counts.prod() / most_slabs), counts.maxCoeff() / most_slabs});
    for (const std::array<Vec3, 3>& triangle : triangles) {
        std::vector<Vec3> local;
        for (const Vec3& corner : triangle) local.push_back(frame.to_local(corner));
        each_strip(local, 2, slab.y(), 0, [&](const std::vector<Vec3>& strip, int course) {
            const double offset = std::fmod(paving.stagger * course, 1) * slab.x();
            each_strip(strip, 0, slab.x(), offset, [&](std::vector<Vec3> part, int number) {
                for (Vec3& corner : part) corner = frame.to_world(corner);
                mesh.add_face(part);
                mesh.colors.resize(mesh.positions.size(), tone_of_slab(paving, course, number));
            });
        });
    }
    // A sliver has no normal of its own to speak of.
    std::ranges::fill(mesh.normals, Eigen::Vector3f::UnitY());
}

/// For each room, how many deep the larger ones lie under it.
std::vector<int> layers_of_floors(const std::vector<Room>& rooms) {
    std::vector<PlanBox> boxes;
    std::vector<double> areas;
    for (const Room& room : rooms) {
        boxes.push_back(bounds_of(room.outline));
        areas.push_back(area_of(room.outline));
    }
    std::vector<std::size_t> order(rooms.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::pair(-areas[i], !rooms[i].walls); });
    std::vector<int> layers(rooms.size());
    for (std::size_t done = 0; done < order.size(); ++done) {
        const std::size_t room = order[done];
        for (const std::size_t under : std::span(order).first(done)) {
            if (rooms[under].elevation == rooms[room].elevation &&
                boxes[under].intersection(boxes[room]).sizes().minCoeff() > 0)
                layers[room] = std::max(layers[room], layers[under] + 1);
        }
    }
    return layers;
}

bool is_built(const Room& room) {
    return room.walls || room.elevation > 0;
}

std::array<Vec2, 4> outline_of(const PlanBox& box) {
    return {box.min(), Vec2(box.max().x(), box.min().y()), box.max(), Vec2(box.min().x(), box.max().y())};
}

}  // namespace

Color usual_color(Ground ground) {
    return paving_of(ground).color;
}

Color floor_color(const Room& room) {
    constexpr Color open_area{0xcf, 0xe0, 0xbd};
    return room.floor_color.value_or(
        room.ground == Ground::plain && !is_built(room) ? open_area : usual_color(room.ground));
}

Meshes floor_meshes(const Set& set, double above) {
    constexpr double highest_layer = 0.004;  // metres
    const std::vector<int> layers = layers_of_floors(set.rooms);
    const double step = highest_layer / std::max(2, layers.empty() ? 0 : std::ranges::max(layers));
    Meshes meshes;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Room& room = set.rooms[i];
        const std::string_view name = room.ground != Ground::plain ? name_of(room.ground)
                                      : is_built(room)             ? "floor"
                                                                   : "area";
        Mesh& mesh = meshes.emplace_back(Mesh{.material = {std::string(name), floor_color(room)}});
        pave(mesh, room.outline, paving_of(room.ground));
        for (Eigen::Vector3f& position : mesh.positions)
            position.y() = float(room.elevation + above + step * layers[i]);
    }
    return meshes;
}

std::optional<Mesh> ground_mesh(const Set& set) {
    // Metres.
    constexpr double paved_margin = 15;
    constexpr double horizon = 400;
    constexpr double depth = 0.012;
    if (set.ground == Ground::plain && !set.ground_color) return std::nullopt;
    PlanBox built(Vec2::Zero());
    for (const Room& room : set.rooms) built.extend(bounds_of(room.outline));
    for (const StagedProp& prop : set.props) built.extend(prop.bounds(prop.start).box());
    const auto outline = [&](double margin) {
        return outline_of({built.min() - Vec2::Constant(margin), built.max() + Vec2::Constant(margin)});
    };
    const Paving paving = paving_of(set.ground);
    Mesh mesh{.material = {std::string(name_of(set.ground)), set.ground_color.value_or(paving.color)}};
    const std::array inner = outline(paved_margin);
    const std::array outer = outline(horizon);
    pave(mesh, inner, paving);
    for (std::size_t i = 0; i < 4; ++i)
        pave(mesh, std::array{outer[i], outer[(i + 1) % 4], inner[(i + 1) % 4], inner[i]}, {});
    const std::uint8_t mean = channel_of(1 - (paving.mottle + paving.chequer) / 2);
    if (!mesh.colors.empty()) mesh.colors.resize(mesh.positions.size(), {mean, mean, mean});
    // It stays under a level, which may have a cellar.
    const double height = (set.terrain ? std::min(set.terrain->bounds().min().y(), 0.0) : 0) - depth;
    for (Eigen::Vector3f& position : mesh.positions) position.y() = float(height);
    return mesh;
}

}  // namespace cueline::scene
