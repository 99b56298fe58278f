#include "scene/terrain.h"

#include <numeric>

#include <unsupported/Eigen/BVH>

namespace cueline::scene {
namespace {

using Box = Eigen::AlignedBox3d;
using Triangle = Terrain::Triangle;

constexpr double steepest_floor = radians(46);
constexpr double crack = 0.03;  // metres; a narrower gap between two floors is not there
constexpr double seam = 1e-6;   // so that no ray slips between two triangles

/// How far along the ray it meets the triangle.
std::optional<double> meeting(const Triangle& triangle, const Vec3& origin, const Vec3& direction) {
    const Vec3 first = triangle[1] - triangle[0];
    const Vec3 second = triangle[2] - triangle[0];
    const Vec3 across = direction.cross(second);
    const double volume = first.dot(across);
    const Vec3 offset = origin - triangle[0];
    const double u = offset.dot(across) / volume;
    const double v = direction.dot(offset.cross(first)) / volume;
    const double along = second.dot(offset.cross(first)) / volume;
    return u >= -seam && v >= -seam && u + v <= 1 + seam && along >= 0 ? std::optional(along) : std::nullopt;
}

bool crosses(const Box& box, const Vec3& origin, const Vec3& direction, double farthest) {
    double enters = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min()[axis] - seam - origin[axis];
        const double high = box.max()[axis] + seam - origin[axis];
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, std::min(low / direction[axis], high / direction[axis]));
        farthest = std::min(farthest, std::max(low / direction[axis], high / direction[axis]));
    }
    return enters <= farthest;
}

/// The part of a convex outline that is above (`side` 1) or below (-1) a height.
std::vector<Vec3> clipped(std::span<const Vec3> outline, double height, double side) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3& a = outline[i];
        const Vec3& b = outline[(i + 1) % outline.size()];
        const bool keeps_a = side * (a.y() - height) >= 0;
        if (keeps_a) kept.push_back(a);
        if (keeps_a != (side * (b.y() - height) >= 0))
            kept.emplace_back(a + (b - a) * (height - a.y()) / (b.y() - a.y()));
    }
    return kept;
}

Vec3 offset_from_outline(std::span<const Vec3> outline, const Vec3& place) {
    Vec3 nearest = Vec3::Constant(HUGE_VAL);
    std::size_t to_the_left = 0;
    std::size_t to_the_right = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 edge = level(outline[(i + 1) % outline.size()] - outline[i]);
        const Vec3 offset = level(place - outline[i]);
        const Vec3 rest =
            offset - edge * std::clamp(offset.dot(edge) / (edge.squaredNorm() + 1e-18), 0.0, 1.0);
        if (rest.squaredNorm() < nearest.squaredNorm()) nearest = rest;
        to_the_left += edge.cross(offset).y() > 1e-12 ? 1 : 0;
        to_the_right += edge.cross(offset).y() < -1e-12 ? 1 : 0;
    }
    return std::max(to_the_left, to_the_right) == outline.size() ? Vec3(Vec3::Zero()) : nearest;
}

}  // namespace

struct Terrain::Index {
    Eigen::KdBVH<double, 3, int> tree;

    /// Calls `visit` with the number of each triangle whose box, and every box round that, `may_hold`.
    template <class MayHold, class Visit>
    void search(MayHold may_hold, Visit visit) const {
        struct {
            MayHold intersectVolume;
            Visit visit;
            bool intersectObject(int triangle) { return visit(triangle), false; }
        } visitor{may_hold, visit};
        Eigen::BVIntersect(tree, visitor);
    }
};

Terrain::Terrain(const Meshes& meshes) : index_(std::make_unique<Index>()) {
    std::vector<Box> boxes;
    for (const Mesh& mesh : meshes) {
        for (const auto& corners : mesh.triangles) {
            Triangle& triangle = triangles_.emplace_back();
            Box& box = boxes.emplace_back();
            for (int i = 0; i < 3; ++i) box.extend(triangle[i] = mesh.positions[corners[i]].cast<double>());
            bounds_.extend(box);
        }
    }
    std::vector<int> numbers(boxes.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    index_->tree.init(numbers.begin(), numbers.end(), boxes.begin(), boxes.end());
}

Terrain::~Terrain() = default;

std::vector<Triangle> Terrain::triangles_in(const Box& box) const {
    std::vector<Triangle> found;
    index_->search([&](const Box& each) { return each.intersects(box); },
                   [&](int number) { found.push_back(triangles_[number]); });
    return found;
}

bool Terrain::is_floor(const Triangle& triangle) {
    const Vec3 normal = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
    return std::abs(normal.y()) > std::cos(steepest_floor) * normal.norm();
}

std::optional<double> Terrain::floor_under(const Vec3& point) const {
    std::optional<double> highest;
    for (const double aside : {-crack / 2, crack / 2}) {
        if (const std::optional<Hit> hit =
                cast(point + Vec3(aside, 0, aside), -Vec3::UnitY(), HUGE_VAL, true))
            highest = std::max(highest.value_or(-HUGE_VAL), std::round(hit->place.y() * 1e5) / 1e5);
    }
    return highest;
}

std::optional<Vec3> Terrain::offset_on_plan(const Vec3& place, double low, double high, double radius) const {
    const Box around(place + Vec3(-radius, low, -radius), place + Vec3(radius, high, radius));
    std::optional<Vec3> nearest;
    index_->search([&](const Box& box) { return box.intersects(around); },
                   [&](int number) {
                       const std::vector<Vec3> outline =
                           clipped(clipped(triangles_[number], around.min().y(), 1), around.max().y(), -1);
                       if (outline.empty()) return;
                       const Vec3 offset = offset_from_outline(outline, place);
                       if (offset.norm() < (nearest ? nearest->norm() : radius)) nearest = offset;
                   });
    return nearest;
}

template <class Counts>
std::optional<std::pair<int, double>> Terrain::first_met(const Vec3& origin, const Vec3& direction,
                                                         double farthest, Counts counts) const {
    std::optional<std::pair<int, double>> first;
    index_->search([&](const Box& box) { return crosses(box, origin, direction, farthest); },
                   [&](int number) {
                       const std::optional<double> along = meeting(triangles_[number], origin, direction);
                       if (!along || *along >= farthest || !counts(triangles_[number], *along)) return;
                       farthest = *along;
                       first = {number, farthest};
                   });
    return first;
}

std::optional<Terrain::Hit> Terrain::cast(const Vec3& origin, const Vec3& direction, double slice,
                                          bool floors_only) const {
    const auto first = first_met(origin, direction, HUGE_VAL, [&](const Triangle& triangle, double along) {
        return origin.y() + along * direction.y() <= slice && (!floors_only || is_floor(triangle));
    });
    if (!first) return std::nullopt;
    return Hit{origin + first->second * direction, is_floor(triangles_[first->first])};
}

Vec3 Terrain::way_out(const Vec3& root, const Vec3& end, double margin) const {
    constexpr double feeler = 5;  // margins beyond the end, so that a face that is met at a slant is found
    constexpr double steepest_fade = 4;
    const Vec3 direction = (end - root).normalized();
    const double length = (end - root).norm() + feeler * margin;
    const auto entry = first_met(root, direction, length, [](const Triangle&, double) { return true; });
    if (!entry) return Vec3::Zero();
    const auto exit = first_met(root, direction, length, [&](const Triangle& /*triangle*/, double along) {
        return along > entry->second + 10 * seam;
    });
    const double chord = (exit ? exit->second : length) - entry->second;
    const Triangle& face = triangles_[entry->first];
    Vec3 normal = (face[1] - face[0]).cross(face[2] - face[0]).normalized();
    if (normal.dot(direction) > 0) normal = -normal;
    return normal * std::clamp(margin - normal.dot(end - face[0]), 0.0, steepest_fade * chord);
}

}  // namespace cueline::scene
