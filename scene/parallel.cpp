#include "scene/parallel.h"

#include <cstdlib>
#include <thread>

#include "scene/text.h"

namespace cueline::scene {

std::size_t thread_count() {
    constexpr double most_threads = 256;
    const char* asked = std::getenv("CUELINE_THREADS");
    const double count =
        number_in(asked != nullptr ? asked : "").value_or(std::thread::hardware_concurrency());
    return std::size_t(std::clamp(count, 1.0, most_threads));
}

}  // namespace cueline::scene
