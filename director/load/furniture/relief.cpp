#include "director/load/furniture/relief.h"

namespace cueline::director::furniture {
namespace {

using Box = Eigen::AlignedBox3d;
using scene::Vec2;
using scene::Vec3;

constexpr double finest_cell = 0.02;  // metres
constexpr int most_cells = 100;       // along a side
constexpr std::size_t most_boxes = 20;
constexpr double least_saving = 0.015;  // of the volume of the whole, for which a box is cut up
constexpr double foot_height = 0.12;    // metres, below which the foot of a pedestal is in nobody's way

double volume_of(const Box& box) {
    return box.isEmpty() ? 0 : box.volume();
}

}  // namespace

Relief::Relief(const scene::Meshes& meshes, const Vec3& size, double ceiling)
    : size_(size),
      ceiling_(ceiling),
      count_((Vec2(size.x(), size.z()) / finest_cell).cast<int>().cwiseMax(1).cwiseMin(most_cells)),
      cell_(size.x() / count_.x(), size.z() / count_.y()),
      columns_(std::size_t(count_.prod())) {
    for (const scene::Mesh& mesh : meshes) {
        const auto corner = [&](std::uint32_t vertex) -> Vec3 {
            return mesh.positions[vertex].cast<double>();
        };
        for (const auto& [a, b, c] : mesh.triangles) add(std::array{corner(a), corner(b), corner(c)});
    }
}

Eigen::Vector2i Relief::cell_at(const Vec3& place) const {
    const Vec3 from_the_corner = place + size_ / 2;
    const Vec2 cells = Vec2(from_the_corner.x(), from_the_corner.z()).cwiseQuotient(cell_);
    return cells.cast<int>().cwiseMax(0).cwiseMin(count_ - Eigen::Vector2i::Ones());
}

void Relief::add(const Vec3& point) {
    if (point.y() > ceiling_) return;
    Column& column = columns_[index_of(cell_at(point))];
    column.top = std::max(column.top, point.y());
    if (point.y() > foot_height) column.bottom = std::min(column.bottom, point.y());
}

/// In rows that are parallel to its shortest side, so that a sliver costs no more than a line.
void Relief::add(std::array<Vec3, 3> triangle) {
    const Vec3 step = 0.7 * Vec3(cell_.x(), std::max(size_.y() / most_cells, finest_cell), cell_.y());
    const auto steps = [&](const Vec3& span) {
        return 1 + int(span.cwiseQuotient(step).cwiseAbs().maxCoeff());
    };
    auto& [apex, left, right] = triangle;
    if (steps(apex - left) < steps(right - left)) std::swap(apex, right);
    if (steps(apex - right) < steps(right - left)) std::swap(apex, left);
    const int rows = std::max(steps(left - apex), steps(right - apex));
    add(apex);
    for (int row = 1; row <= rows; ++row) {
        const Vec3 start = apex + (left - apex) * row / rows;
        const Vec3 span = (right - left) * row / rows;
        for (int count = steps(span), i = 0; i <= count; ++i) add(Vec3(start + span * i / count));
    }
}

double Relief::top_at(const Vec3& place) const {
    const bool is_inside = std::abs(place.x()) <= size_.x() / 2 && std::abs(place.z()) <= size_.z() / 2;
    return is_inside ? columns_[index_of(cell_at(place))].top : 0;
}

std::optional<Relief::Level> Relief::widest_level(double lowest, double highest, double slack) const {
    std::vector<double> tops;
    for (const Column& column : columns_) {
        if (column.top > 0 && column.top >= lowest && column.top <= highest) tops.push_back(column.top);
    }
    std::ranges::sort(tops);
    std::optional<Level> widest;
    for (auto first = tops.begin(); first != tops.end(); ++first) {
        const auto count = std::upper_bound(first, tops.end(), *first + 2 * slack) - first;
        const Level level{first[count / 2], double(count) / double(columns_.size())};
        if (!widest || level.share > widest->share) widest = level;
    }
    return widest;
}

Box Relief::box_of(const Patch& patch) const {
    Box box;
    for (int z = patch.min().y(); z <= patch.max().y(); ++z) {
        for (int x = patch.min().x(); x <= patch.max().x(); ++x) {
            const auto [bottom, top] = columns_[index_of({x, z})];
            if (bottom > top) continue;
            const Vec3 corner = Vec3(x * cell_.x(), 0, z * cell_.y()) - scene::level(size_) / 2;
            const double base = bottom < 2 * foot_height ? 0 : std::min(bottom, top - finest_cell);
            box.extend(corner + Vec3(0, base, 0)).extend(corner + Vec3(cell_.x(), top, cell_.y()));
        }
    }
    return box;
}

/// Into as many as three, since no single cut frees the room between a table's legs.
Relief::Cut Relief::best_cut(const Patch& patch) const {
    const double whole = volume_of(box_of(patch));
    Cut best;
    for (const int axis : {0, 1}) {
        const int count = patch.sizes()[axis] + 1;
        const auto part = [&](int from, int to) {
            Patch some = patch;
            some.min()[axis] = patch.min()[axis] + from;
            some.max()[axis] = patch.min()[axis] + to - 1;
            return some;
        };
        std::vector<Box> slices(count);
        std::vector<Box> from_here_on(count + 1);
        for (int i = count; i-- > 0;) {
            slices[i] = box_of(part(i, i + 1));
            from_here_on[i] = from_here_on[i + 1].merged(slices[i]);
        }
        Box before;
        for (int from = 0; from < count; before.extend(slices[from++])) {
            Box between;
            for (int to = from + 1; to < count; ++to) {
                between.extend(slices[to - 1]);
                const double saving =
                    whole - volume_of(before) - volume_of(between) - volume_of(from_here_on[to]);
                if (saving > best.saving) best = {saving, {part(0, from), part(from, to), part(to, count)}};
            }
        }
    }
    return best;
}

std::vector<Box> Relief::boxes() const {
    struct Entry {
        Box box;
        Cut cut;
    };
    const Patch all(Eigen::Vector2i::Zero(), count_ - Eigen::Vector2i::Ones());
    if (box_of(all).isEmpty()) return {};
    std::vector<Entry> entries{{box_of(all), best_cut(all)}};
    while (entries.size() + 2 <= most_boxes) {
        const auto next =
            std::ranges::max_element(entries, {}, [](const Entry& entry) { return entry.cut.saving; });
        if (next->cut.saving < least_saving * size_.prod()) break;
        const std::vector<Patch> parts = std::move(next->cut.parts);
        entries.erase(next);
        for (const Patch& part : parts) {
            if (const Box box = box_of(part); !box.isEmpty()) entries.push_back({box, best_cut(part)});
        }
    }
    std::vector<Box> boxes;
    std::ranges::transform(entries, std::back_inserter(boxes), &Entry::box);
    return boxes;
}

}  // namespace cueline::director::furniture
