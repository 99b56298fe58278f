#include "motionlib/people/surface.h"

#include <map>
#include <set>
#include <utility>

#include <meshoptimizer.h>

namespace cueline::motionlib {
namespace {

using scene::Mesh;
using scene::Vec3;
using Cell = Eigen::Array3i;
using Edge = std::pair<std::uint32_t, std::uint32_t>;

constexpr std::uint32_t no_vertex = UINT32_MAX;

template <class Visit>
void each_cell(const Cell& first, const Cell& end, int step, Visit visit) {
    for (int z = first.z(); z < end.z(); z += step) {
        for (int y = first.y(); y < end.y(); y += step) {
            for (int x = first.x(); x < end.x(); x += step) visit(Cell(x, y, z));
        }
    }
}

Cell unit_cell(int axis) {
    return Eigen::Vector3i::Unit(axis % 3).array();
}

class Nets {
public:
    Nets(const Distance& distance, const Eigen::AlignedBox3d& box, double cell)
        : distance_(distance),
          cell_(cell),
          size_((box.sizes().array() / cell).cast<int>() + 4),
          origin_(box.center() - cell * (size_ - 1).cast<double>().matrix() / 2),
          values_(std::size_t(size_.prod())),
          vertices_(values_.size(), no_vertex) {}

    Mesh run() && {
        each_cell(Cell::Zero(), size_, block, [&](const Cell& first) { sample_block(first); });
        each_near([&](const Cell& cell) { add_vertex(cell); });
        each_near([&](const Cell& cell) {
            for (int axis = 0; axis < 3 && (cell > 0).all(); ++axis) add_quad(cell, axis);
        });
        return std::move(mesh_);
    }

private:
    static constexpr int block = 4;  // cells

    std::size_t at(const Cell& cell) const {
        return (std::size_t(cell.z()) * size_.y() + cell.y()) * size_.x() + cell.x();
    }
    Vec3 place_of(const Cell& cell) const { return origin_ + cell_ * cell.cast<double>().matrix(); }

    /// Most blocks are far from the surface, which one look at their middle shows.
    void sample_block(const Cell& first) {
        const double middle = distance_(place_of(first + block / 2));
        const bool is_near = std::abs(middle) < 1.1 * block * cell_;
        if (is_near) near_.push_back(first);
        each_cell(first, (first + block).min(size_), 1, [&](const Cell& cell) {
            values_[at(cell)] = float(is_near ? distance_(place_of(cell)) : middle);
        });
    }

    template <class Visit>
    void each_near(Visit visit) {
        for (const Cell& first : near_) each_cell(first, (first + block).min(size_ - 1), 1, visit);
    }

    /// Amid the places where the surface crosses the cell's edges, and then drawn onto it.
    void add_vertex(const Cell& cell) {
        Vec3 sum = Vec3::Zero();
        int crossings = 0;
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            const Cell from = cell + (edge & 1) * unit_cell(axis + 1) + (edge >> 1 & 1) * unit_cell(axis + 2);
            const float a = values_[at(from)];
            const float b = values_[at(from + unit_cell(axis))];
            if ((a < 0) == (b < 0)) continue;
            sum += place_of(from) + cell_ * a / (a - b) * Vec3::Unit(axis);
            ++crossings;
        }
        if (crossings == 0) return;
        const Vec3 place = sum / crossings;
        const Vec3 normal = normal_of(distance_, place, cell_ / 2);
        vertices_[at(cell)] = std::uint32_t(mesh_.positions.size());
        mesh_.positions.emplace_back(
            (place - std::clamp(distance_(place), -cell_, cell_) * normal).cast<float>());
        mesh_.normals.emplace_back(normal.cast<float>());
    }

    void add_quad(const Cell& cell, int axis) {
        const bool is_inside = values_[at(cell)] < 0;
        if (is_inside == (values_[at(cell + unit_cell(axis))] < 0)) return;
        const Cell u = unit_cell(axis + (is_inside ? 1 : 2));
        const Cell v = unit_cell(axis + (is_inside ? 2 : 1));
        const std::array quad{vertices_[at(cell)], vertices_[at(cell - u)], vertices_[at(cell - u - v)],
                              vertices_[at(cell - v)]};
        if (std::ranges::count(quad, no_vertex) > 0) return;
        mesh_.triangles.push_back({quad[0], quad[1], quad[2]});
        mesh_.triangles.push_back({quad[0], quad[2], quad[3]});
    }

    const Distance& distance_;
    double cell_;
    Cell size_;
    Vec3 origin_;
    std::vector<float> values_;
    std::vector<std::uint32_t> vertices_;
    std::vector<Cell> near_;  ///< the first cell of each block that the surface may pass through
    Mesh mesh_;
};

std::uint32_t copy_vertex(const Mesh& from, std::uint32_t vertex, Mesh& to) {
    const auto copy = [&](auto attribute) {
        if (!(from.*attribute).empty()) (to.*attribute).push_back((from.*attribute)[vertex]);
    };
    copy(&Mesh::positions), copy(&Mesh::normals), copy(&Mesh::colors), copy(&Mesh::skin);
    return std::uint32_t(to.positions.size() - 1);
}

void drop_unused_vertices(Mesh& mesh) {
    Mesh kept{.triangles = std::move(mesh.triangles)};
    std::vector<std::uint32_t> numbers(mesh.positions.size(), no_vertex);
    for (auto& corners : kept.triangles) {
        for (std::uint32_t& corner : corners) {
            if (numbers[corner] == no_vertex) numbers[corner] = copy_vertex(mesh, corner, kept);
            corner = numbers[corner];
        }
    }
    mesh = std::move(kept);
}

}  // namespace

Vec3 normal_of(const Distance& distance, const Vec3& place, double spread) {
    Vec3 slope = Vec3::Zero();
    for (const Vec3& corner : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)})
        slope += corner * distance(place + spread / 2 * corner);
    return slope.isZero(0) ? Vec3::UnitY() : slope.normalized();
}

Mesh surface_of(const Distance& distance, const Eigen::AlignedBox3d& box, double cell) {
    return Nets(distance, box, cell).run();
}

void trim(Mesh& mesh, const Distance& region) {
    std::vector<float> depths;
    for (const Eigen::Vector3f& place : mesh.positions) depths.push_back(float(region(place.cast<double>())));
    std::map<Edge, std::uint32_t> cuts;
    const auto cut = [&](std::uint32_t a, std::uint32_t b) {
        const auto [known, is_new] = cuts.try_emplace(std::minmax(a, b), mesh.positions.size());
        if (is_new) {
            const float share = depths[a] / (depths[a] - depths[b]);
            mesh.positions.emplace_back(((1 - share) * mesh.positions[a] + share * mesh.positions[b]).eval());
            mesh.normals.push_back(((1 - share) * mesh.normals[a] + share * mesh.normals[b]).normalized());
        }
        return known->second;
    };
    for (const auto& corners : std::exchange(mesh.triangles, {})) {
        std::array<std::uint32_t, 4> inside{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t a = corners[i];
            const std::uint32_t b = corners[(i + 1) % 3];
            if (depths[a] < 0) inside[count++] = a;
            if ((depths[a] < 0) != (depths[b] < 0)) inside[count++] = cut(a, b);
        }
        for (std::size_t i = 2; i < count; ++i)
            mesh.triangles.push_back({inside[0], inside[i - 1], inside[i]});
    }
    drop_unused_vertices(mesh);
}

void simplify(Mesh& mesh, std::span<const float> places, std::size_t triangles) {
    if (mesh.triangles.size() <= triangles) return;
    std::uint32_t* corners = mesh.triangles.front().data();
    mesh.triangles.resize(meshopt_simplify(corners, corners, 3 * mesh.triangles.size(), places.data(),
                                           mesh.positions.size(), 3 * sizeof(float), 3 * triangles, 1, 0,
                                           nullptr) /
                          3);
    drop_unused_vertices(mesh);
}

void hem(Mesh& mesh, double depth) {
    mesh.colors.resize(mesh.positions.size(), {0xff, 0xff, 0xff});
    std::set<Edge> edges;
    for (const auto& [a, b, c] : mesh.triangles) edges.insert({{a, b}, {b, c}, {c, a}});
    std::map<std::uint32_t, std::uint32_t> under;
    const auto under_of = [&](std::uint32_t vertex) {
        const auto [known, is_new] = under.try_emplace(vertex);
        if (is_new) {
            known->second = copy_vertex(mesh, vertex, mesh);
            mesh.positions.back() -= float(depth) * mesh.normals.back();
            mesh.colors.back() = {0x70, 0x70, 0x70};
        }
        return known->second;
    };
    for (const auto& [a, b] : edges) {
        if (edges.contains({b, a})) continue;
        mesh.triangles.push_back({b, a, under_of(a)});
        mesh.triangles.push_back({b, under_of(a), under_of(b)});
    }
}

void append(Mesh& mesh, const Mesh& other) {
    const auto first = std::uint32_t(mesh.positions.size());
    for (std::uint32_t i = 0; i < other.positions.size(); ++i) copy_vertex(other, i, mesh);
    for (const auto& [a, b, c] : other.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

}  // namespace cueline::motionlib
