#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace cueline::planner {

/// Numbers distinct rows of integers, in the order in which they are first seen. They are stored end to end,
/// since a search keeps millions.
template <class T>
class RowSet {
public:
    using Row = std::span<const T>;

    int size() const { return int(ends_.size()) - 1; }

    /// Valid until the next insertion.
    Row operator[](int number) const {
        return Row(values_).subspan(ends_[number], ends_[number + 1] - ends_[number]);
    }

    /// -1 if it is not there.
    int find(Row row) const { return slots_[slot_for(row)]; }

    /// Its number, and whether it is new.
    std::pair<int, bool> insert(Row row) {
        int& slot = slots_[slot_for(row)];
        if (slot >= 0) return {slot, false};
        slot = size();
        values_.insert(values_.end(), row.begin(), row.end());
        ends_.push_back(values_.size());
        if (2 * ends_.size() > slots_.size()) {
            slots_.assign(2 * slots_.size(), -1);
            for (int i = 0; i < size(); ++i) slots_[slot_for((*this)[i])] = i;
        }
        return {size() - 1, true};
    }

private:
    std::size_t slot_for(Row row) const {
        std::uint64_t hash = row.size();
        for (const T value : row) {
            hash = (hash ^ std::uint64_t(value)) * 0x9E3779B97F4A7C15ULL;
            hash ^= hash >> 29;
        }
        std::size_t slot = hash & (slots_.size() - 1);
        while (slots_[slot] >= 0 && !std::ranges::equal(row, (*this)[slots_[slot]]))
            slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    std::vector<T> values_;
    std::vector<std::size_t> ends_{0};
    std::vector<int> slots_ = std::vector<int>(64, -1);
};

}  // namespace cueline::planner
