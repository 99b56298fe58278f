#include "director/acting/gate.h"

#include <algorithm>
#include <utility>

#include "scene/easing.h"

namespace cueline::director {
namespace {

// Seconds.
constexpr double shutting = 0.45;
constexpr double shut_after = 0.1;  // the start
constexpr double opening = 0.65;

}  // namespace

void Gate::settle() {
    std::ranges::sort(closed_, {}, &Span::start);
    for (const Span& span : std::exchange(closed_, {})) {
        if (closed_.empty() || span.start > closed_.back().end + shutting + opening) closed_.push_back(span);
        closed_.back().end = std::max(closed_.back().end, span.end);
    }
    // What is closed from the start has nothing to fade from.
    if (!closed_.empty() && closed_[0].start < shutting + opening) closed_[0].start = -1;
}

double Gate::operator()(double time) const {
    const auto next = std::ranges::upper_bound(closed_, time - opening, {}, &Span::end);
    if (next == closed_.end()) return 1;
    return std::max(scene::ease(next->start - time, -shut_after, shutting),
                    scene::ease(time - next->end, 0, opening));
}

bool Gate::is_open_throughout(Span span) const {
    const auto next = std::ranges::upper_bound(closed_, span.start, {}, &Span::end);
    return next == closed_.end() || next->start >= span.end;
}

std::vector<Span> Gate::openings(double end) const {
    std::vector<Span> spans;
    double from = 0;
    for (const Span& span : closed_) {
        if (std::min(span.start, end) > from) spans.push_back({from, std::min(span.start, end)});
        from = span.end;
    }
    if (from < end) spans.push_back({from, end});
    return spans;
}

}  // namespace cueline::director
