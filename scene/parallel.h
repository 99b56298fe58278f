#pragma once

#include <algorithm>
#include <future>
#include <vector>

#include "scene/memo.h"

namespace cueline::scene {

/// One for each core, unless CUELINE_THREADS in the environment says otherwise. If that is not a number,
/// it is ignored, with one warning on standard error.
std::size_t thread_count();

/// Calls `work` with each number below `count`, on all cores if there are enough to be worth it. No call may
/// touch what another does, so the result is the same on any number of cores.
template <class Work>
void in_parallel(std::size_t count, Work work) {
    // Other threads have no memo, and finding a result again is far quicker than making it.
    const std::size_t least_share = Memo::current() != nullptr ? 128 : 16;
    const std::size_t shares = std::clamp<std::size_t>(count / least_share, 1, thread_count());
    const auto do_share = [&](std::size_t share) {
        for (std::size_t i = share; i < count; i += shares) work(i);
    };
    std::vector<std::future<void>> others;
    for (std::size_t share = 1; share < shares; ++share)
        others.push_back(std::async(std::launch::async, do_share, share));
    do_share(0);
    for (std::future<void>& other : others) other.get();
}

}  // namespace cueline::scene
