// Finds what is near a place, among things of any size that stay where they are.
#pragma once

#include <functional>

#include "scene/block.h"

namespace cueline::scene {

/// Cheap to copy.
class PlanIndex {
public:
    PlanIndex() = default;
    explicit PlanIndex(std::vector<PlanBox> boxes);

    /// Calls `visit` with the number of each box that meets this one, ascending. It seldom allocates.
    template <class Visit>
    void each_in(const PlanBox& box, Visit visit) const {
        if (tree_) search(box, std::ref(visit));
    }

    /// Their numbers, ascending.
    std::vector<std::size_t> all_in(const PlanBox& box) const;

private:
    struct Tree;
    void search(const PlanBox& box, const std::function<void(std::size_t)>& visit) const;

    std::shared_ptr<const Tree> tree_;
};

}  // namespace cueline::scene
