// A piece as a grid of columns, each from the lowest to the highest of what is over that spot of the floor.
// It is as good for slats, wire and carelessly wound triangles as for a closed mesh.
#pragma once

#include <optional>

#include "scene/mesh.h"

namespace cueline::director::furniture {

class Relief {
public:
    /// The meshes fill `size`, from the middle of its base. What is above `ceiling` is left out.
    Relief(const scene::Meshes& meshes, const scene::Vec3& size, double ceiling = HUGE_VAL);

    /// The height of the column there, or 0 if there is none.
    double top_at(const scene::Vec3& place) const;

    struct Level {
        double height = 0;
        double share = 0;  ///< of the whole floor plan
    };
    /// The height in that range at which most columns end, give or take `slack`.
    std::optional<Level> widest_level(double lowest, double highest, double slack) const;

    /// A few boxes that hold all columns, and leave the room under a table or a tree free.
    std::vector<Eigen::AlignedBox3d> boxes() const;

private:
    struct Column {
        double bottom = HUGE_VAL;
        double top = 0;
    };
    /// Of columns, with both ends included.
    using Patch = Eigen::AlignedBox2i;
    struct Cut {
        double saving = 0;  ///< cubic metres
        std::vector<Patch> parts;
    };

    Eigen::Vector2i cell_at(const scene::Vec3& place) const;
    std::size_t index_of(const Eigen::Vector2i& cell) const {
        return std::size_t(cell.y()) * count_.x() + cell.x();
    }
    void add(const scene::Vec3& point);
    void add(std::array<scene::Vec3, 3> triangle);
    Eigen::AlignedBox3d box_of(const Patch& patch) const;
    Cut best_cut(const Patch& patch) const;

    scene::Vec3 size_;
    double ceiling_;
    Eigen::Vector2i count_;
    scene::Vec2 cell_;  ///< metres along X and Z
    std::vector<Column> columns_;
};

}  // namespace cueline::director::furniture
