#include "scene/parallel.h"

#include <atomic>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "scene/text.h"

namespace cueline::scene {

std::size_t thread_count() {
    constexpr double most_threads = 256;
    static const double cores = std::thread::hardware_concurrency();
    const char* variable = std::getenv("CUELINE_THREADS");
    const std::string_view asked = trimmed(variable != nullptr ? variable : "");
    const std::optional<double> count = number_in(asked);
    static std::atomic_flag has_warned;
    if (!count && !asked.empty() && !has_warned.test_and_set()) {
        std::cerr << "warning: CUELINE_THREADS is \"" << asked
                  << "\", which is not a number; there will be a thread for each core\n";
    }
    return std::size_t(std::clamp(count.value_or(cores), 1.0, most_threads));
}

}  // namespace cueline::scene
