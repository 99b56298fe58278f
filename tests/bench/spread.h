// Times of single edits, of which the worst matters as much as the usual.
#pragma once

#include <algorithm>
#include <chrono>

#include <benchmark/benchmark.h>

inline double milliseconds_of(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline void report_spread(benchmark::State& state, std::vector<double>& times,
                          const std::string& prefix = "") {
    std::ranges::sort(times);
    state.counters[prefix + "median_ms"] = times.at(times.size() / 2);
    state.counters[prefix + "worst_ms"] = times.back();
}
