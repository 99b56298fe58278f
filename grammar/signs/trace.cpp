#include "grammar/signs/trace.h"

#include <numeric>

namespace cueline::grammar {

double length_of(std::span<const Dot> trace) {
    double length = 0;
    for (std::size_t i = 1; i < trace.size(); ++i) length += std::sqrt(std::norm(trace[i] - trace[i - 1]));
    return length;
}

Trace resampled(std::span<const Dot> trace, std::size_t count) {
    const double spacing = length_of(trace) / double(count - 1);
    Trace even{trace.front()};
    even.reserve(count);
    double ahead = spacing;  // from the start of this segment to the next point
    for (std::size_t i = 1; i < trace.size(); ++i) {
        const Dot segment = trace[i] - trace[i - 1];
        const double length = std::sqrt(std::norm(segment));
        for (; ahead < length && even.size() < count; ahead += spacing)
            even.push_back(trace[i - 1] + segment * (ahead / length));
        ahead -= length;
    }
    even.resize(count, trace.back());
    return even;
}

Trace standardised(Trace trace) {
    const Dot middle = std::reduce(trace.begin(), trace.end()) / double(trace.size());
    double spread = 1e-300;
    for (Dot& point : trace) spread += std::norm(point -= middle);
    const double radius = std::sqrt(spread / double(trace.size()));
    for (Dot& point : trace) point /= radius;
    return trace;
}

}  // namespace cueline::grammar
