#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "scene/curve.h"

namespace cueline::grammar {

/// A grid on the floor plan, from places to the numbers of things there.
class SpatialIndex {
public:
    void add(std::size_t item, const scene::Vec3& place) {
        std::vector<std::size_t>& cell = cells_[key(coordinate(place.x()), coordinate(place.z()))];
        if (cell.empty() || cell.back() != item) cell.push_back(item);
    }

    void add(std::size_t item, const scene::Curve& curve) {
        for (const scene::Vec3& place : curve.samples(spacing)) add(item, place);
    }

    /// Everything within `radius` metres of any of `places`, and perhaps a little more, in ascending order.
    std::vector<std::size_t> near(const std::vector<scene::Vec3>& places, double radius) const {
        std::vector<std::size_t> items;
        const double reach = radius + spacing / 2;
        for (const scene::Vec3& place : places) {
            for (auto x = coordinate(place.x() - reach); x <= coordinate(place.x() + reach); ++x) {
                for (auto z = coordinate(place.z() - reach); z <= coordinate(place.z() + reach); ++z) {
                    const auto cell = cells_.find(key(x, z));
                    if (cell != cells_.end())
                        items.insert(items.end(), cell->second.begin(), cell->second.end());
                }
            }
        }
        std::ranges::sort(items);
        items.erase(std::unique(items.begin(), items.end()), items.end());
        return items;
    }

private:
    static constexpr double cell_size = 1.5;  // metres
    static constexpr double spacing = 0.5;

    static std::int64_t coordinate(double metres) { return std::int64_t(std::floor(metres / cell_size)); }
    static std::int64_t key(std::int64_t x, std::int64_t z) { return x * (std::int64_t(1) << 32) + z; }

    std::unordered_map<std::int64_t, std::vector<std::size_t>> cells_;
};

}  // namespace cueline::grammar
