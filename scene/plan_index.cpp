#include "scene/plan_index.h"

#include <algorithm>
#include <array>
#include <memory_resource>
#include <numeric>

#include <unsupported/Eigen/BVH>

namespace cueline::scene {

struct PlanIndex::Tree {
    std::vector<PlanBox> boxes;
    Eigen::KdBVH<double, 2, int> nodes;

    void search(int node, const PlanBox& box, std::pmr::vector<int>& found) const {
        const int* child = nullptr;
        const int* last_child = nullptr;
        const int* item = nullptr;
        const int* last_item = nullptr;
        nodes.getChildren(node, child, last_child, item, last_item);
        for (; child != last_child; ++child) {
            if (nodes.getVolume(*child).intersects(box)) search(*child, box, found);
        }
        for (; item != last_item; ++item) {
            if (boxes[*item].intersects(box)) found.push_back(*item);
        }
    }
};

PlanIndex::PlanIndex(std::vector<PlanBox> boxes) {
    if (boxes.empty()) return;
    std::vector<int> numbers(boxes.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    auto tree = std::make_shared<Tree>();
    tree->boxes = std::move(boxes);
    tree->nodes.init(numbers.begin(), numbers.end(), tree->boxes.begin(), tree->boxes.end());
    tree_ = std::move(tree);
}

void PlanIndex::search(const PlanBox& box, const std::function<void(std::size_t)>& visit) const {
    constexpr std::size_t usual_most = 256;
    std::array<int, usual_most> room;
    std::pmr::monotonic_buffer_resource stack(room.data(), sizeof room);
    std::pmr::vector<int> found(&stack);
    found.reserve(usual_most);
    tree_->search(tree_->nodes.getRootIndex(), box, found);
    // The tree's own order changes when any box moves, however far off.
    std::ranges::sort(found);
    for (const int number : found) visit(std::size_t(number));
}

std::vector<std::size_t> PlanIndex::all_in(const PlanBox& box) const {
    std::vector<std::size_t> numbers;
    each_in(box, [&](std::size_t number) { numbers.push_back(number); });
    return numbers;
}

}  // namespace cueline::scene
